"""The ROC and calibration curves of a dataset with two classes."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from id3core.files import StrPath
from id3core.report.figures.axes import ROUND_STEPS
from id3core.report.figures.figure import chart, state
from id3core.report.figures.plots import learner_legend
from id3core.report.figures.style import REFERENCE_LINE, learner_line
from id3core.study.findings import Findings
from id3core.wording import quoted

ROC_MARKER_SPACING = 0.25  # as a share of the panel's diagonal
MOST_CALIBRATION_CURVES = 4  # in one panel, since they cross a lot
SMALLEST_MARKER, LARGEST_MARKER = 10, 130  # areas, in square points

Curves = Mapping[str, Sequence[tuple[float, float]]]  # by learner


def roc_curves(findings: Findings) -> Curves:
    """There are none if no fold tests both classes."""
    return {each.learner: each.roc for each in findings.probability_curves if each.roc}


def plot_roc(title: str, findings: Findings, *paths: StrPath) -> None:
    if not (curves := roc_curves(findings)):
        state(paths, _why_none(findings, "ROC"))
        return
    positive = quoted(findings.probability_curves[0].positive)
    labels = f"False Positive Rate, with {positive} as Positive", "True Positive Rate"
    legend = [*learner_legend(findings, curves), ("guessing", REFERENCE_LINE)]
    with chart(paths, f"ROC curve: {title}", labels, legend) as (panel,):
        _draw_unit_square(panel)
        for turn, (learner, points) in enumerate(curves.items(), 1):
            look = learner_line(findings.learners.index(learner), among=len(curves))
            first_marker = ROC_MARKER_SPACING * turn / len(curves)
            false_rates, true_rates = zip(*points, strict=True)
            panel.plot(
                false_rates, true_rates, markevery=(first_marker, ROC_MARKER_SPACING), **look
            )


def plot_calibration(title: str, findings: Findings, *paths: StrPath) -> None:
    """A marker grows with the rows in its bin, since a tree leaves most bins nearly empty."""
    if not (curves := {each.learner: each.calibration for each in findings.probability_curves}):
        state(paths, _why_none(findings, "calibration"))
        return
    positive = quoted(findings.probability_curves[0].positive)
    labels = f"Predicted Probability of {positive} (Larger Markers Hold More Rows)", "Actual Share"
    shares_a_panel = len(curves) <= MOST_CALIBRATION_CURVES
    named = learner_legend(findings, curves) if shares_a_panel else []
    legend = [*named, ("perfectly calibrated", REFERENCE_LINE)]
    headings = [""] if shares_a_panel else list(curves)
    with chart(paths, f"Calibration: {title}", labels, legend, headings) as panels:
        for panel in panels:
            _draw_unit_square(panel)
        for turn, (learner, bins) in enumerate(curves.items()):
            panel = panels[0 if shares_a_panel else turn]
            look = learner_line(findings.learners.index(learner))
            marker, n_rows = look.pop("marker"), sum(each.rows for each in bins)
            predicted, actual = [each.predicted for each in bins], [each.actual for each in bins]
            areas = [SMALLEST_MARKER + LARGEST_MARKER * each.rows / n_rows for each in bins]
            panel.plot(predicted, actual, linewidth=1.1, **look)
            panel.scatter(predicted, actual, areas, look["color"], marker=marker, linewidths=0)


def _draw_unit_square(panel: Axes) -> None:
    panel.plot([0, 1], [0, 1], **REFERENCE_LINE)
    panel.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
    panel.locator_params(steps=ROUND_STEPS)


def _why_none(findings: Findings, kind: str) -> str:
    if findings.task == "regression":
        return f"There is no {kind} curve, since this dataset's target is a number."
    if (n_classes := len(findings.class_rows)) != 2:
        return f"There is no {kind} curve: it takes two classes, and this dataset has {n_classes}."
    if findings.probability_curves:
        return f"There is no {kind} curve, since no fold tests both classes."
    return f"There is no {kind} curve, since no learner's probabilities were recorded."
