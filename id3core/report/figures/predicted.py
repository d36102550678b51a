"""Predicted against actual, with a panel for each learner of a regression dataset."""

import numpy as np
from matplotlib.axes import Axes

from id3core.files import StrPath
from id3core.report.figures.axes import set_target_axes
from id3core.report.figures.figure import chart, state
from id3core.report.figures.style import REFERENCE_LINE, learner_line
from id3core.report.figures.windows import (
    MARGIN,
    OFF_SCALE_KEY,
    Window,
    mark_off_scale,
    target_window,
)
from id3core.study.findings import Findings, Metrics
from id3core.wording import quoted

DOT_AREA = 11  # in square points
# The more dots there are, the fainter each is, so that a crowd of them shows as darker.
FAINTEST, BOLDEST, MOST_BOLD_DOTS = 0.25, 0.8, 150


def plot_predicted(title: str, findings: Findings, *paths: StrPath) -> None:
    if findings.target is None:
        state(paths, "This dataset has classes, so its confusion matrix shows the predictions.")
        return
    points = [_points(each) for each in findings.metrics]
    window = _shared_window(points)
    legend = [("exactly right", REFERENCE_LINE)]
    if any(window.excludes(each).any() for each in points):
        legend.append(OFF_SCALE_KEY)
    labels = f"Actual Value of {quoted(findings.target.name)}", "Predicted Value"
    headings = [*map(_heading, findings.metrics)]
    with chart(paths, f"Predicted against actual: {title}", labels, legend, headings) as panels:
        for panel, record, own in zip(panels, findings.metrics, points, strict=True):
            colour = learner_line(findings.learners.index(record.learner))["color"]
            _draw_points(panel, own, window, colour)


def _heading(record: Metrics) -> str:
    return record.learner + (", on the test file" if record.scored_on == "test_source" else "")


def _points(record: Metrics) -> np.ndarray:
    """The actual values, and below them the predicted ones."""
    assert record.scatter is not None
    return np.array([record.scatter.actual, record.scatter.predicted])


def _shared_window(points: list[np.ndarray]) -> Window:
    """Both axes of every panel have the same ends, so that the diagonal is where they agree."""
    windows = [target_window(actual) for actual, _ in points]
    usual = Window(min(each.low for each in windows), max(each.high for each in windows))
    values = np.concatenate(points, axis=None)
    kept = values[~usual.excludes(values)]
    low, high = kept.min(), kept.max()
    margin = MARGIN * ((high - low) or abs(low) or 1)
    return Window(low - margin, high + margin)


def _draw_points(panel: Axes, points: np.ndarray, window: Window, colour: str) -> None:
    is_beyond = window.excludes(points).any(axis=0)
    actual, predicted = points.clip(*window)
    opacity = np.clip(MOST_BOLD_DOTS / len(actual), FAINTEST, BOLDEST)
    panel.plot(window, window, **REFERENCE_LINE)
    panel.scatter(
        actual[~is_beyond],
        predicted[~is_beyond],
        DOT_AREA,
        colour,
        alpha=opacity,
        linewidths=0,
        rasterized=True,  # as shapes, the dots would be most of the page's bytes
    )
    mark_off_scale(panel, actual[is_beyond], predicted[is_beyond], colour)
    set_target_axes(panel, *window)
