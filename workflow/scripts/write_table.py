from typing import TYPE_CHECKING

from id3core.data.table import load_table
from id3core.data.write import write_columns
from id3core.files import read_json, write_json
from id3core.project.job import job

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    table = load_table(snakemake.input.table)
    write_columns(snakemake.output.table, [table.target, *table.attributes], snakemake.threads)
    write_json(snakemake.output.profile, read_json(snakemake.input.profile))
