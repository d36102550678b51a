"""What one panel shows of one dataset's findings."""

from collections.abc import Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from id3core.report.figures.style import MUTED, REFERENCE_LINE, learner_line
from id3core.study.findings import CurvePoint, Difference, Findings

ROUND_STEPS = (1, 2, 5, 10)
FEWEST_SIZES_FOR_A_CURVE = 4
X_TICKS_PER_INCH = 1.6


def visible_majority(findings: Findings) -> float | None:
    """The majority baseline, unless it is so far below the curves that it would flatten them."""
    majority = findings.metrics[0].majority_baseline
    return majority if majority >= min(point.low for point in findings.curve) else None


def draw_accuracy(panel: Axes, findings: Findings) -> None:
    _draw_learners(panel, findings.curve, "accuracy", findings.learners)
    if (majority := visible_majority(findings)) is not None:
        panel.axhline(majority, **REFERENCE_LINE)
    low, high = panel.get_ylim()
    margin = (high - low) / 50
    panel.set_ylim(max(low, -margin), min(high, 1 + margin))
    panel.yaxis.set_major_locator(MaxNLocator(7, steps=ROUND_STEPS))
    panel.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.4g}%")


def draw_difference(panel: Axes, findings: Findings) -> None:
    panel.axhline(0, color=MUTED, linewidth=1)
    _draw_learners(panel, findings.differences, "difference", findings.learners)
    panel.yaxis.set_major_locator(MaxNLocator(7, steps=ROUND_STEPS))
    panel.yaxis.set_major_formatter(_signed_points)


def draw_leaves(panel: Axes, findings: Findings) -> None:
    _draw_learners(panel, findings.curve, "leaves", findings.learners, intervals=False)
    most = 1.05 * max(point.leaves for point in findings.curve)
    panel.set_ylim(0, most)
    panel.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS, integer=True))
    panel.yaxis.set_major_formatter(_counts_up_to(most))


def _draw_learners(
    panel: Axes,
    points: Sequence[CurvePoint | Difference],
    field: str,
    learners: Sequence[str],
    intervals: bool = True,
) -> None:
    """A learner's place in `learners` gives it the same look in every figure."""
    lines = [name for name in learners if any(point.learner == name for point in points)]
    sizes = sorted({point.size for point in points})
    side_by_side = len(sizes) < FEWEST_SIZES_FOR_A_CURVE
    for turn, learner in enumerate(lines):
        look = learner_line(learners.index(learner))
        line = [point for point in points if point.learner == learner]
        values = [getattr(point, field) for point in line]
        lows, highs = [point.low for point in line], [point.high for point in line]
        if side_by_side:
            shift = (turn - (len(lines) - 1) / 2) / (len(lines) + 4)
            places = [place + shift for place in range(len(sizes))]
            look["linestyle"] = "none"
            panel.plot(places, values, markersize=7, **look)
            if intervals:
                panel.vlines(places, lows, highs, color=look["color"], linewidth=1.2)
        else:
            # Markers take turns, so that curves which coincide can all be seen.
            spacing = min(max(len(lines), len(sizes) // 10), max(2, len(sizes) // 4))
            panel.plot(sizes, values, markevery=(turn % spacing, spacing), **look)
            if intervals:
                opacity = min(0.16, 0.4 / len(lines))
                panel.fill_between(sizes, lows, highs, color=look["color"], alpha=opacity, lw=0)
    if side_by_side:
        panel.set_xlim(-0.5, len(sizes) - 0.5)
        panel.set_xticks(range(len(sizes)), [f"{size:,}" for size in sizes])
    else:
        most_ticks = 1 + int(X_TICKS_PER_INCH * panel.bbox.width / panel.figure.dpi)
        panel.xaxis.set_major_locator(MaxNLocator(most_ticks, steps=ROUND_STEPS, integer=True))
        panel.xaxis.set_major_formatter(_counts_up_to(sizes[-1]))


def _counts_up_to(most: float) -> Callable[[float, float], str]:
    """A tick format with one unit for the whole axis."""
    unit, suffix = (1e6, "M") if most >= 1e6 else (1e3, "k") if most >= 1e4 else (1, "")
    return lambda count, _: f"{count / unit:,g}{suffix}" if count else "0"


def _signed_points(difference: float, _: float) -> str:
    points = round(100 * difference, 6)
    return f"{points:+g}".replace("-", "−") if points else "0"
