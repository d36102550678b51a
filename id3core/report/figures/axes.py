"""The scale, the ticks and the words of an axis."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from id3core.export.picture.lettering import text_width
from id3core.report.figures.style import TEXT_SIZE
from id3core.study.metrics import ACCURACY, Metric
from id3core.wording import quantity

ROUND_STEPS = (1, 2, 5, 10)
X_TICKS_PER_INCH = 1.6
# The largest value over the smallest, from which an axis may be logarithmic.
LOG_SPACING_RATIO, LOG_LEAVES_RATIO = 5, 100
TICKS_AT_DECADES_RATIO = 50
WIDEST_LEVEL_TICK = 32  # in points; wider labels are slanted, so that they do not touch


def score_label(metric: Metric) -> str:
    name = "Classification Accuracy" if metric == ACCURACY else _capitalised(metric.words)
    return f"{name} on Test Instances{' (Lower Is Better)' if metric.lower_is_better else ''}"


def brief_score_label(metric: Metric) -> str:
    """For a panel whose neighbours show other metrics."""
    label = f"Test {_capitalised(metric.words)}"
    return f"{label}\n(Lower Is Better)" if metric.lower_is_better else label


def difference_label(metric: Metric) -> str:
    label = f"Difference in {_capitalised(metric.words)}"
    if metric.is_percentage:
        return f"{label} (Percentage Points)"
    return f"{label} (Lower Is Better)" if metric.lower_is_better else label


def leaves_label(is_log: bool) -> str:
    return f"Mean Number of Leaves{' (Log Scale)' if is_log else ''}"


def is_log_spaced(values: Sequence[float]) -> bool:
    """Whether a log axis spreads these rising values more evenly than a linear one."""
    if values[0] <= 0 or values[-1] < LOG_SPACING_RATIO * values[0]:
        return False
    return _widest_gap(np.log(values)) < _widest_gap(np.array(values))


def differ_by_orders(leaves: Sequence[float]) -> bool:
    return bool(leaves) and max(leaves) >= LOG_LEAVES_RATIO * min(leaves)


def set_size_axis(panel: Axes, sizes: Sequence[int]) -> None:
    if is_log_spaced(sizes):
        panel.set_xscale("log")
        _tick_log_counts(panel.xaxis, sizes[-1] / sizes[0])
        return
    most_ticks = 1 + int(X_TICKS_PER_INCH * panel.bbox.width / panel.figure.dpi)
    panel.xaxis.set_major_locator(MaxNLocator(most_ticks, steps=ROUND_STEPS, integer=True))
    panel.xaxis.set_major_formatter(_counts_up_to(sizes[-1]))


def set_category_axis(panel: Axes, names: Sequence[str]) -> None:
    """The categories are at 0, 1, 2 and so on."""
    panel.set_xlim(-0.5, len(names) - 0.5)
    panel.set_xticks(range(len(names)), names)


def set_score_axis(panel: Axes, metric: Metric) -> None:
    low, high = panel.get_ylim()
    margin = (high - low) / 50
    panel.set_ylim(max(low, metric.lowest - margin), min(high, metric.highest + margin))
    panel.yaxis.set_major_locator(MaxNLocator(7, steps=ROUND_STEPS))
    panel.yaxis.set_major_formatter(lambda score, _: _score_tick(score, metric, high - low))


def set_difference_axis(panel: Axes, metric: Metric) -> None:
    scale, (low, high) = 100 if metric.is_percentage else 1, panel.get_ylim()
    panel.yaxis.set_major_locator(MaxNLocator(7, steps=ROUND_STEPS))
    panel.yaxis.set_major_formatter(lambda gap, _: _signed(scale * gap, scale * (high - low)))


def set_target_axes(panel: Axes, low: float, high: float) -> None:
    """Both axes are in the target's units."""
    ticks = MaxNLocator(6, steps=ROUND_STEPS).tick_values(low, high)
    labels = {tick: _tick(tick, high - low) for tick in ticks if low <= tick <= high}
    panel.set(xlim=(low, high), ylim=(low, high))
    are_wide = any(text_width(each, TEXT_SIZE - 1) > WIDEST_LEVEL_TICK for each in labels.values())
    slant: dict = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if are_wide else {}
    panel.set_xticks([*labels], [*labels.values()], **slant)
    panel.set_yticks([*labels], [*labels.values()])


def set_leaves_axis(panel: Axes, leaves: Sequence[float], is_log: bool) -> None:
    if is_log:
        panel.set_yscale("log")
        panel.set_ylim(0.8, 1.5 * max(leaves))  # a tree has at least one
        _tick_log_counts(panel.yaxis, max(leaves))
        return
    most = 1.05 * max(leaves)
    panel.set_ylim(0, most)
    panel.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS, integer=True))
    panel.yaxis.set_major_formatter(_counts_up_to(most))


def _tick_log_counts(axis: Axis, ratio: float) -> None:
    multiples = (1,) if ratio >= TICKS_AT_DECADES_RATIO else (1, 2, 5)
    axis.set_major_locator(LogLocator(subs=multiples, numticks=10))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda count, place: _counts_up_to(count)(count, place))


def _counts_up_to(most: float) -> Callable[[float, float], str]:
    """A tick format with one unit for the whole axis."""
    unit, suffix = (1e6, "M") if most >= 1e6 else (1e3, "k") if most >= 1e4 else (1, "")
    return lambda count, _: f"{count / unit:,g}{suffix}" if count else "0"


def _score_tick(score: float, metric: Metric, span: float) -> str:
    if metric.task == "regression":
        return _tick(score, span)
    return f"{100 * score:.4g}%" if metric.is_percentage else f"{score:.4g}"


def _tick(number: float, span: float) -> str:
    """A number of any size, on an axis of this span. Rounding drops the noise of binary sums."""
    number = round(number, 3 - math.floor(math.log10(span)))
    return f"{'−' if number < 0 else ''}{quantity(abs(number), span / 10)}"


def _signed(number: float, span: float) -> str:
    tick = _tick(number, span)
    return f"+{tick}" if number > 0 and tick != "0" else tick


def _widest_gap(places: np.ndarray) -> float:
    """As a share of the axis."""
    return float(np.diff(places).max() / np.ptp(places))


def _capitalised(words: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in words.split())
