from typing import TYPE_CHECKING

from id3core.model.fit import compile_kernels
from id3core.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    compile_kernels()
