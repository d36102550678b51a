from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job, settings_of
from id3core.report.figures.plots import plot_learning_curves, plot_tree_sizes
from id3core.report.figures.ranks import plot_critical_difference
from id3core.report.figures.sweeps import plot_sweep
from id3core.study.findings import Findings, RunFindings

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    (titles, sweeps), output = settings_of(snakemake, tuple), snakemake.output
    found = [read_json(path, Findings) for path in snakemake.input.findings]
    plot_learning_curves(titles, found, output.curves_png, output.curves_svg)
    plot_tree_sizes(titles, found, output.sizes_png, output.sizes_svg)
    plot_critical_difference(read_json(snakemake.input.across, RunFindings), output.ranks)
    for sweep, png, svg in zip(sweeps, output.sweeps_png, output.sweeps_svg, strict=True):
        plot_sweep(sweep, titles, found, png, svg)
