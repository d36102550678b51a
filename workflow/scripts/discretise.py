from typing import TYPE_CHECKING

from id3core.model.options import Options
from id3core.pipeline.job import job, settings_of
from id3core.study.discretised import Bin, discretise
from id3core.study.tables import write_rows
from id3core.table.table import load_table
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    columns, bins = discretise(load_table(snakemake.input.table), settings_of(snakemake, Options))
    write_columns(snakemake.output.discretised, columns)
    write_rows(snakemake.output.bins, Bin._fields, bins)
