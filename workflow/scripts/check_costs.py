from typing import TYPE_CHECKING

from id3core.model.costs import cost_matrix
from id3core.pipeline.job import job, settings_of
from id3core.project.config import refuse_costs_of_numbers
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    costs, table = settings_of(snakemake, dict), read_table(snakemake.input.table)
    refuse_costs_of_numbers(costs, table.task)
    cost_matrix(costs, table.target.values)
