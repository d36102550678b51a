from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job, settings_of
from id3core.report.figures.plots import plot_learning_curves, plot_tree_sizes
from id3core.study.findings import Findings

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    titles, output = settings_of(snakemake, list), snakemake.output
    found = [read_json(path, Findings) for path in snakemake.input.findings]
    plot_learning_curves(titles, found, output.curves_png, output.curves_svg)
    plot_tree_sizes(titles, found, output.sizes_png, output.sizes_svg)
