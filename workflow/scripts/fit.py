from typing import TYPE_CHECKING

from id3core.model.file import save_model
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import FitSettings
from id3core.study.bins_file import read_bins
from id3core.study.curves import Experiment
from id3core.study.learners import trees_among
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings, given = settings_of(snakemake, FitSettings), snakemake.input
    table = read_table(given.table)
    learning = settings.learning.on(table.task)
    bins = read_bins(given.bins, table) if given.get("bins") else None
    experiment = Experiment(table, learning, listed_bins=bins)
    (tree,) = trees_among(learning.learners)
    model = experiment.final_model(tree, settings.validation_fraction, snakemake.threads)
    save_model(model, snakemake.output.model)
