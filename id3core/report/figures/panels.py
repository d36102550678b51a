"""What one panel shows of one dataset's findings."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from id3core.report.figures.style import REFERENCE_LINE, learner_line

ROUND_STEPS = (1, 2, 5, 10)


def learners_of(findings: Mapping) -> list[str]:
    return list(dict.fromkeys(point["learner"] for point in findings["curve"]))


def visible_majority(findings: Mapping) -> float | None:
    """The majority baseline, unless it is so far below the curves that it would flatten them."""
    majority = findings["metrics"][0]["majority_baseline"]
    return majority if majority >= min(point["low"] for point in findings["curve"]) else None


def draw_accuracy(panel: Axes, findings: Mapping) -> None:
    _draw_learners(panel, findings["curve"], "accuracy", learners_of(findings))
    if (majority := visible_majority(findings)) is not None:
        panel.axhline(majority, **REFERENCE_LINE)
    low, high = panel.get_ylim()
    margin = (high - low) / 50
    panel.set_ylim(max(low, -margin), min(high, 1 + margin))
    panel.yaxis.set_major_locator(MaxNLocator(7, steps=ROUND_STEPS))
    panel.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.4g}%")


def draw_difference(panel: Axes, findings: Mapping) -> None:
    panel.axhline(0, **REFERENCE_LINE | {"linestyle": "-"})
    _draw_learners(panel, findings["differences"], "difference", learners_of(findings))
    panel.yaxis.set_major_locator(MaxNLocator(7, steps=ROUND_STEPS))
    panel.yaxis.set_major_formatter(_signed_points)


def draw_leaves(panel: Axes, findings: Mapping) -> None:
    _draw_learners(panel, findings["curve"], "leaves", learners_of(findings), intervals=False)
    panel.set_ylim(0, 1.05 * max(point["leaves"] for point in findings["curve"]))
    panel.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS, integer=True))
    panel.yaxis.set_major_formatter(_count)


def _draw_learners(
    panel: Axes,
    points: Sequence[Mapping],
    field: str,
    learners: Sequence[str],
    intervals: bool = True,
) -> None:
    """A learner's place in `learners` gives it the same look in every figure."""
    sizes = sorted({point["size"] for point in points})
    drawn = [name for name in learners if any(point["learner"] == name for point in points)]
    for turn, learner in enumerate(drawn):
        own, look = (
            [p for p in points if p["learner"] == learner],
            learner_line(learners.index(learner)),
        )
        values, lows, highs = ([point[key] for point in own] for key in (field, "low", "high"))
        if len(sizes) == 1:  # no curve and no band: points side by side, each with a bar
            x = sizes[0] + (turn - (len(drawn) - 1) / 2) / (len(drawn) + 3)
            panel.plot([x], values, markersize=8, **look)
            if intervals:
                panel.plot([x, x], [*lows, *highs], color=look["color"])
            continue
        # Markers take turns, so that curves which coincide can all be seen.
        spacing = max(1, min(max(len(drawn), len(sizes) // 10), len(sizes) // 4))
        panel.plot(sizes, values, markevery=(turn % spacing, spacing), **look)
        if intervals:
            opacity = min(0.16, 0.5 / len(drawn))
            panel.fill_between(sizes, lows, highs, color=look["color"], alpha=opacity, linewidth=0)
    _mark_sizes(panel, sizes)


def _mark_sizes(panel: Axes, sizes: Sequence[int]) -> None:
    if len(sizes) == 1:
        panel.set_xlim(sizes[0] - 0.5, sizes[0] + 0.5)
        panel.set_xticks(sizes)
    else:
        most = int(panel.get_position().width * panel.figure.bbox.width / panel.figure.dpi * 1.6)
        panel.xaxis.set_major_locator(MaxNLocator(most + 1, steps=ROUND_STEPS, integer=True))
    panel.xaxis.set_major_formatter(_count)


def _count(number: float, _: int) -> str:
    for unit, suffix, start in ((1e6, "M", 1e6), (1e3, "k", 1e4)):
        if number >= start:
            return f"{number / unit:g}{suffix}"
    return f"{number:,.0f}"


def _signed_points(difference: float, _: int) -> str:
    points = round(100 * difference, 6)
    return f"{points:+g}".replace("-", "−") if points else "0"
