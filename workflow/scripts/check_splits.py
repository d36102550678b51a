from typing import TYPE_CHECKING

from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import CheckSettings
from id3core.table.file import read_table
from id3core.table.splits_file import check_own_splits, read_splits

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    table, path = read_table(snakemake.input.table), snakemake.input.splits
    needs_validation_rows = settings_of(snakemake, CheckSettings).needs_validation_rows
    check_own_splits(path, read_splits(path, len(table)), table, needs_validation_rows)
