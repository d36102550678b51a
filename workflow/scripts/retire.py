from pathlib import Path
from typing import TYPE_CHECKING

from id3core.pipeline.job import job, settings_of
from id3core.pipeline.stale import retire

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    retire(Path(snakemake.output[0]).parent, settings_of(snakemake, list))
