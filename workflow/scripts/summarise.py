from typing import TYPE_CHECKING

from id3core.files import read_json, write_json, write_text
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import SummariseSettings
from id3core.study import tables
from id3core.study.findings import Metrics
from id3core.study.scores import load_outcome, prediction_columns, score_columns
from id3core.study.summarise import summarise
from id3core.table.splits import load_splits
from id3core.table.table import load_table
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings, given, output = (
        settings_of(snakemake, SummariseSettings),
        snakemake.input,
        snakemake.output,
    )
    table, splits = load_table(given.table), load_splits(given.splits)
    outcome, on_test_file = load_outcome(given.outcomes), read_json(given.tested, list[Metrics])
    write_columns(output.scores, score_columns(outcome))
    write_columns(output.predictions, prediction_columns(outcome, splits, table.target))

    findings = summarise(table, splits, outcome, on_test_file, settings.claims)
    write_json(output.findings, findings)
    tables.write_classes(output.classes, findings)
    tables.write_confusion(output.confusion, findings)
    write_text(output.trace, tables.trace(findings))
    write_json(output.settings, settings.study)
