from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job, settings_of
from id3core.study.findings import Findings
from id3core.study.tables import write_run_tables

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    datasets, protocol = settings_of(snakemake, tuple)
    paths = zip(datasets, snakemake.input.findings, strict=True)
    found = {dataset: read_json(path, Findings) for dataset, path in paths}
    protocol.require_use_of_metric([findings.task for findings in found.values()])
    write_run_tables(Path(snakemake.output.summary).parent, found)
