"""Keep a few wild numbers from flattening a regression's figure.

R² has no floor, an error has no ceiling, and a target may have outliers. So an axis stops at the
edge of a window, and what lies beyond it is marked there.
"""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from id3core.report.figures.metrics import perfect_score
from id3core.report.figures.style import MUTED, OFF_SCALE_MARK
from id3core.study.findings import Findings
from id3core.study.metrics import METRICS

# A target's window has its middle 90%, and three times that span on either side.
MIDDLE, SPANS_BEYOND_MIDDLE = (0.05, 0.95), 3
MARGIN = 0.04  # as a share of the axis
OFF_SCALE_KEY = "beyond the axis", OFF_SCALE_MARK | {"color": MUTED}


class Window(NamedTuple):
    low: float = -math.inf
    high: float = math.inf

    def excludes(self, values: np.ndarray) -> np.ndarray:
        return (values < self.low) | (values > self.high)


def score_window(findings: Findings) -> Window:
    """For R² that is usually down to −1, and for an error up to twice that of guessing."""
    full_size = [point.score for point in findings.at_full_size.values()]
    return _around([findings.guessing, *full_size], _reach(findings))


def difference_window(findings: Findings) -> Window:
    full_size = {gap.learner: gap.difference for gap in findings.differences}
    return _around([0, *full_size.values()], _reach(findings))


def target_window(actual: np.ndarray) -> Window:
    low, high = np.quantile(actual, MIDDLE, method="nearest").tolist()
    return _around([low, high], SPANS_BEYOND_MIDDLE * (high - low))


def _reach(findings: Findings) -> float:
    """From guessing to a perfect score. Scores of classes are shown whole."""
    if findings.task == "classification":
        return math.inf
    return abs(perfect_score(METRICS[findings.metric]) - findings.guessing)


def _around(values: list[float], reach: float) -> Window:
    return Window(min(values) - reach, max(values) + reach) if reach else Window()


def limit_height(panel: Axes, window: Window) -> None:
    """The panel's present limits have margins in step with the wild values, so they are redone."""
    if not window.excludes(np.array(panel.get_ylim())).any():
        return
    sharing = panel.get_shared_y_axes().get_siblings(panel)
    drawn = np.clip([each.dataLim.intervaly for each in sharing], *window)
    margin = MARGIN * (np.ptp(drawn) or window.high - window.low)
    panel.set_ylim(*np.clip([drawn.min() - margin, drawn.max() + margin], *window))


def mark_off_scale(panel: Axes, x: np.ndarray, y: np.ndarray, colour: str) -> None:
    """At these places on the edge of the panel."""
    if len(x):
        panel.plot(x, y, color=colour, clip_on=False, zorder=3, **OFF_SCALE_MARK)
