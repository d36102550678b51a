from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job, settings_of
from id3core.report.figures.plots import plot_difference, plot_learning_curve
from id3core.report.figures.predicted import plot_predicted
from id3core.report.figures.probabilities import plot_calibration, plot_roc
from id3core.study.findings import Findings

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    title, output = settings_of(snakemake, str), snakemake.output
    findings = read_json(snakemake.input.findings, Findings)
    plot_learning_curve(title, findings, output.png, output.svg)
    plot_difference(title, findings, output.difference)
    plot_roc(title, findings, output.roc)
    plot_calibration(title, findings, output.calibration)
    plot_predicted(title, findings, output.predicted)
