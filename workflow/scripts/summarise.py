from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import read_json, write_json
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.logs import log
from id3core.pipeline.settings import SummariseSettings
from id3core.study.findings import Metrics
from id3core.study.score_files import read_outcome
from id3core.study.summarise import summarise
from id3core.study.tables import write_findings
from id3core.table.file import read_table
from id3core.table.splits_file import read_splits

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    given = snakemake.input
    table = read_table(given.table)
    settings = settings_of(snakemake, SummariseSettings).on(table.task)
    splits = read_splits(given.splits, len(table))
    outcome = read_outcome(given.scores, given.predictions, settings.names, splits, table)
    tested = [read_json(path, Metrics) for path in given.test_scores]

    findings = summarise(table, splits, outcome, settings, tested)
    for note in findings.notes:
        log.warning("%s", note)
    write_findings(Path(snakemake.output.findings).parent, findings)
    write_json(snakemake.output.settings, settings)
