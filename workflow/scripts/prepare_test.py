from pathlib import Path
from typing import TYPE_CHECKING

from id3core.ingest.prepare.raw import prepare_raw, write_test_table
from id3core.ingest.settings import ReadSettings
from id3core.pipeline.job import job, settings_of

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    folder, settings = Path(snakemake.input.source).parent, settings_of(snakemake, ReadSettings)
    write_test_table(snakemake.output.test, prepare_raw(folder, settings, snakemake.threads))
