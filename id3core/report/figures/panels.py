"""What one panel shows of one dataset's findings."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes

from id3core.report.figures import axes
from id3core.report.figures.style import MUTED, REFERENCE_LINE, learner_line
from id3core.report.figures.windows import (
    Window,
    difference_window,
    limit_height,
    mark_off_scale,
    score_window,
)
from id3core.study.findings import CurvePoint, Difference, Findings
from id3core.study.metrics import METRICS

FEWEST_SIZES_FOR_A_CURVE = 4
MOST_BANDS = 4  # in one panel; more would hide each other and the curves


def visible_guessing(findings: Findings) -> float | None:
    """The score of guessing, unless it is so much worse than the curves as to flatten them."""
    ends = [(point.low, point.score, point.high) for point in findings.curve]
    drawn = [score for scores in ends for score in scores if score is not None]
    if METRICS[findings.metric].lower_is_better:
        return findings.guessing if findings.guessing <= max(drawn) else None
    return findings.guessing if findings.guessing >= min(drawn) else None


def has_scores_off_scale(findings: Findings) -> bool:
    return bool(score_window(findings).excludes(column(findings.curve, "score")).any())


def has_differences_off_scale(findings: Findings) -> bool:
    gaps = column(findings.differences, "difference")
    return bool(difference_window(findings).excludes(gaps).any())


def shows_intervals(n_lines: int, n_sizes: int) -> bool:
    return n_lines <= MOST_BANDS or n_sizes < FEWEST_SIZES_FOR_A_CURVE


def known_leaves(points: Iterable[CurvePoint]) -> list[float]:
    return [point.leaves for point in points if point.leaves is not None]


def column(points: Sequence[CurvePoint | Difference], field: str) -> np.ndarray:
    """None becomes NaN, which matplotlib leaves out."""
    return np.array([getattr(point, field) for point in points], float)


def draw_score(panel: Axes, findings: Findings) -> None:
    window = score_window(findings)
    _draw_learners(panel, findings.curve, "score", findings.learners, window)
    if (guessing := visible_guessing(findings)) is not None:
        panel.axhline(guessing, **REFERENCE_LINE)
    limit_height(panel, window)
    axes.set_score_axis(panel, METRICS[findings.metric])


def draw_difference(panel: Axes, findings: Findings, only: str | None = None) -> None:
    panel.axhline(0, color=MUTED, linewidth=1)
    gaps = [gap for gap in findings.differences if only in (None, gap.learner)]
    _draw_learners(panel, gaps, "difference", findings.learners, difference_window(findings))


def finish_difference(panel: Axes, findings: Findings) -> None:
    limit_height(panel, difference_window(findings))
    axes.set_difference_axis(panel, METRICS[findings.metric])


def draw_leaves(panel: Axes, findings: Findings, is_log: bool = False) -> None:
    points = [point for point in findings.curve if point.leaves is not None]
    _draw_learners(panel, points, "leaves", findings.learners, Window(), intervals=False)
    axes.set_leaves_axis(panel, known_leaves(points), is_log)


def _draw_learners(
    panel: Axes,
    points: Sequence[CurvePoint | Difference],
    field: str,
    learners: Sequence[str],
    window: Window,
    intervals: bool = True,
) -> None:
    """A learner's place in `learners` gives it the same look in every figure."""
    lines = [name for name in learners if any(point.learner == name for point in points)]
    sizes = sorted({point.size for point in points})
    side_by_side = len(sizes) < FEWEST_SIZES_FOR_A_CURVE
    intervals = intervals and shows_intervals(len(lines), len(sizes))
    for turn, learner in enumerate(lines):
        look = learner_line(learners.index(learner), among=len(lines))
        line = [point for point in points if point.learner == learner]
        values, lows, highs = (column(line, name) for name in (field, "low", "high"))
        if side_by_side:
            shift = (turn - (len(lines) - 1) / 2) / (len(lines) + 4)
            places = np.arange(len(sizes)) + shift
            look["linestyle"] = "none"
            look.setdefault("markersize", 7)
            panel.plot(places, values, **look)
            if intervals:
                panel.vlines(places, lows, highs, color=look["color"], linewidth=1.2)
        else:
            # Markers take turns, so that curves which coincide can all be seen.
            spacing = min(max(len(lines), len(sizes) // 10), max(2, len(sizes) // 4))
            places = np.array(sizes)
            panel.plot(sizes, values, markevery=(turn % spacing, spacing), **look)
            if intervals:
                opacity = min(0.16, 0.4 / len(lines))
                panel.fill_between(sizes, lows, highs, color=look["color"], alpha=opacity, lw=0)
        is_beyond = window.excludes(values)
        mark_off_scale(panel, places[is_beyond], values[is_beyond].clip(*window), look["color"])
    if side_by_side:
        axes.set_category_axis(panel, [f"{size:,}" for size in sizes])
    else:
        axes.set_size_axis(panel, sizes)
