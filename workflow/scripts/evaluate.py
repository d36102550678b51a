from typing import TYPE_CHECKING

import numpy as np

from id3core.pipeline.job import job, settings_of
from id3core.pipeline.parts import save_part
from id3core.pipeline.settings import EvaluateSettings
from id3core.study.bins_file import read_bins
from id3core.study.curves import Experiment
from id3core.study.protocol import training_sizes
from id3core.table.file import read_table
from id3core.table.splits_file import read_splits

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as versions:
    settings, given = settings_of(snakemake, EvaluateSettings), snakemake.input
    table = read_table(given.table)
    learning = settings.learning.on(table.task)
    splits = read_splits(given.splits, len(table))
    bins = read_bins(given.bins, table) if given.get("bins") else None
    experiment = Experiment(table, learning, settings.grow_on_validation, bins)

    shares = np.array_split(np.arange(1, len(splits.fold) + 1), snakemake.params.n_parts)
    repeats = shares[int(snakemake.wildcards.part) - 1].tolist()
    sizes = training_sizes(splits, settings.steps, settings.sizes)
    outcome = experiment.run(splits, repeats, sizes, snakemake.threads)
    save_part(snakemake.output.part, outcome, versions)
