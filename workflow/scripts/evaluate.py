from typing import TYPE_CHECKING

from id3core.data.table import load_arrays, load_table
from id3core.experiment.curves import Experiment
from id3core.experiment.protocol import training_sizes
from id3core.experiment.records import save_outcome
from id3core.project.job import job

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    experiment = Experiment.of(load_table(snakemake.input.table), settings)
    splits = load_arrays(snakemake.input.splits)["splits"]
    repeats = range(int(snakemake.wildcards.first), int(snakemake.wildcards.last) + 1)
    sizes = training_sizes(splits, settings["steps"])
    save_outcome(
        snakemake.output.outcome, experiment.run(splits, repeats, sizes, snakemake.threads)
    )
