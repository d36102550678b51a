from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job
from id3core.report.figures.plots import plot_learning_curves, plot_tree_sizes

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    titles, output = [title for _, title in settings["titles"]], snakemake.output
    found = [read_json(path) for path in snakemake.input.findings]
    plot_learning_curves(titles, found, output.curves_png, output.curves_svg)
    plot_tree_sizes(titles, found, output.sizes_png, output.sizes_svg)
