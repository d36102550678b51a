from typing import TYPE_CHECKING

from id3core.model.options import Options
from id3core.pipeline.job import job
from id3core.study.discretised import BIN_FIELDS, discretise
from id3core.study.records import write_records
from id3core.table.table import load_table
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    options = Options(numeric=settings["numeric"], bins=settings["bins"])
    columns, bins = discretise(load_table(snakemake.input.table), options)
    write_columns(snakemake.output.discretised, columns, snakemake.threads)
    write_records(snakemake.output.bins, BIN_FIELDS, bins)
