from typing import TYPE_CHECKING

from id3core.export import export
from id3core.files import write_text
from id3core.model.file import load_model
from id3core.pipeline.job import job

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    model = load_model(snakemake.input.model)
    write_text(snakemake.output.rules, export(model, "rules"))
    write_text(snakemake.output.picture, export(model, "svg"))
