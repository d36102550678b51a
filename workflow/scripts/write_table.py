from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import copy_file, read_json
from id3core.ingest.fetch.download import Fetched
from id3core.pipeline.job import job
from id3core.table.table import load_table
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    write_columns(snakemake.output.table, load_table(snakemake.input.table).columns)
    copy_file(snakemake.input.profile, snakemake.output.profile)
    copy_file(snakemake.input.source, snakemake.output.source)
    for fetched in read_json(snakemake.input.source, Fetched).files:
        copy_file(Path(snakemake.input.raw, fetched.file), Path(snakemake.output.raw, fetched.file))
