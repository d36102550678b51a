from typing import TYPE_CHECKING

from id3core.model.costs import cost_matrix
from id3core.pipeline.job import job, settings_of
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    cost_matrix(settings_of(snakemake, dict), read_table(snakemake.input.table).target.values)
