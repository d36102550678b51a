from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job
from id3core.report.figures.plots import plot_difference, plot_learning_curve

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    findings, output = read_json(snakemake.input.findings), snakemake.output
    plot_learning_curve(settings["title"], findings, output.png, output.svg)
    plot_difference(settings["title"], findings, output.difference)
