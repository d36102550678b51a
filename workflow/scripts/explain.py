from typing import TYPE_CHECKING

from id3core.export import export
from id3core.files import write_text
from id3core.model.file import load_model
from id3core.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    for index, model in enumerate(map(load_model, snakemake.input.models)):
        write_text(snakemake.output.rules[index], export(model, "rules"))
        write_text(snakemake.output.pictures[index], export(model, "svg"))
