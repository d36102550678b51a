from typing import TYPE_CHECKING

from id3core.files import copy_file
from id3core.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    for source, destination in zip(snakemake.input, snakemake.output, strict=True):
        copy_file(source, destination)
