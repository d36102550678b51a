from typing import TYPE_CHECKING

from id3core.model.encoder import fit_attributes
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.logs import log
from id3core.pipeline.settings import CheckSettings
from id3core.study.bins_file import read_bins
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings, path = settings_of(snakemake, CheckSettings), snakemake.input.bins
    table = read_table(snakemake.input.table)
    if read_bins(path, table) == fit_attributes(table, settings.bins):
        log.warning('%s moves no edge. They are read from "above" and "up_to".', path)
    elif not settings.bins_are_used:
        log.warning(
            "No tree uses the edges in %s. That takes `bins_from: all_rows`, and a learner with "
            "quantile or uniform bins.",
            path,
        )
