from typing import TYPE_CHECKING

from id3core.pipeline.job import job, log, settings_of
from id3core.pipeline.settings import SplitSettings
from id3core.table.splits import cautions, make_splits, split_columns
from id3core.table.table import load_table, save_arrays
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings, table = settings_of(snakemake, SplitSettings), load_table(snakemake.input.table)
    splits = make_splits(
        table, settings.seed, settings.validation_fraction, settings.folds, settings.repeats
    )
    for caution in cautions(table, settings.folds):
        log.warning("%s", caution)
    write_columns(snakemake.output.listing, split_columns(splits))
    save_arrays(snakemake.output.splits, fold=splits.fold, order=splits.order)
