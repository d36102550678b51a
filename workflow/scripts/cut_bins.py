from typing import TYPE_CHECKING

from id3core.model.options import Options
from id3core.pipeline.job import job, settings_of
from id3core.study.bins_file import write_bins
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    table = read_table(snakemake.input.table)
    write_bins(snakemake.output.bins, table, settings_of(snakemake, Options))
