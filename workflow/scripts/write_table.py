from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import copy_file, read_json
from id3core.pipeline.job import job
from id3core.table.table import load_table
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    table = load_table(snakemake.input.table)
    write_columns(snakemake.output.table, [table.target, *table.attributes], snakemake.threads)
    copy_file(snakemake.input.profile, snakemake.output.profile)
    copy_file(snakemake.input.source, snakemake.output.source)
    for file in read_json(snakemake.input.source)["files"]:
        copy_file(Path(snakemake.input.raw, file["file"]), Path(snakemake.output.raw, file["file"]))
