from typing import TYPE_CHECKING

from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import SplitSettings
from id3core.table.file import read_table
from id3core.table.splits import make_splits
from id3core.table.splits_file import write_splits

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings, table = settings_of(snakemake, SplitSettings), read_table(snakemake.input.table)
    splits = make_splits(
        table,
        settings.seed,
        settings.validation_fraction,
        settings.folds,
        settings.repeats,
        settings.samples,
    )
    write_splits(snakemake.output.splits, splits)
