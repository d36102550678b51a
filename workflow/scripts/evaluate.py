from typing import TYPE_CHECKING

from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import EvaluateSettings
from id3core.study.curves import Experiment
from id3core.study.protocol import training_sizes
from id3core.study.scores import save_outcome
from id3core.table.splits import load_splits
from id3core.table.table import load_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings = settings_of(snakemake, EvaluateSettings)
    table, splits = load_table(snakemake.input.table), load_splits(snakemake.input.splits)
    experiment = Experiment(table, settings.learning, settings.grow_on_validation)
    repeats = range(int(snakemake.wildcards.first), int(snakemake.wildcards.last) + 1)
    outcome = experiment.run(
        splits, repeats, training_sizes(splits, settings.steps), snakemake.threads
    )
    save_outcome(snakemake.output.outcome, outcome)
