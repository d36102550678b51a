from typing import TYPE_CHECKING

from id3core.pipeline.job import job
from id3core.study.curves import Experiment
from id3core.study.protocol import training_sizes
from id3core.study.records import save_outcome
from id3core.table.table import load_arrays, load_table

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
