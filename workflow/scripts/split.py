from typing import TYPE_CHECKING

from id3core.pipeline.job import job, log
from id3core.study.protocol import cautions, make_splits, split_columns
from id3core.table.table import load_table, save_arrays
from id3core.table.write import write_columns

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    table, folds = load_table(snakemake.input.table), settings["folds"]
    splits = make_splits(
        table, settings["seed"], settings["validation_fraction"], folds, settings["repeats"]
    )
    for caution in cautions(table, folds):
        log.warning("%s", caution)
    write_columns(snakemake.output.listing, split_columns(splits), snakemake.threads)
    save_arrays(snakemake.output.splits, {"splits": splits})
