from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job, settings_of
from id3core.study.findings import Findings
from id3core.study.tables import write_run_tables

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    paths = zip(settings_of(snakemake, list), snakemake.input.findings, strict=True)
    found = {dataset: read_json(path, Findings) for dataset, path in paths}
    write_run_tables(Path(snakemake.output.summary).parent, found)
