from typing import TYPE_CHECKING

from id3core.pipeline.job import job
from id3core.study.bins_file import discretise, read_bins
from id3core.table.file import read_table
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    table = read_table(snakemake.input.table)
    columns = discretise(table, read_bins(snakemake.input.bins, table))
    write_columns(snakemake.output.discretised, columns)
