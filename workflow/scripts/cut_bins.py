from typing import TYPE_CHECKING

from id3core.model.options import Options
from id3core.pipeline.job import job, settings_of
from id3core.study.bins_file import Bin, list_bins
from id3core.study.tables import write_rows
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    table = read_table(snakemake.input.table)
    write_rows(
        snakemake.output.bins, Bin._fields, list_bins(table, settings_of(snakemake, Options))
    )
