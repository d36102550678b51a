"""The full-size score and tree size against a swept option, with a line for each dataset."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from matplotlib.transforms import ScaledTranslation

from id3core.export.picture.lettering import text_width
from id3core.files import StrPath
from id3core.report.figures import axes
from id3core.report.figures.figure import POINTS_PER_INCH, chart
from id3core.report.figures.panels import column, known_leaves
from id3core.report.figures.style import TEXT_SIZE, learner_line
from id3core.study.findings import CurvePoint, Findings
from id3core.study.learners import Sweep
from id3core.study.metrics import METRICS

# In points. Datasets are set a little apart, so that their intervals do not hide each other.
DATASET_SHIFT, WIDEST_SHIFT = 3, 16
ROOM_FOR_TICKS = 150

Lines = Mapping[int, Sequence[CurvePoint]]  # by the dataset's position, and then by value


def plot_sweep(
    sweep: Sweep, titles: Sequence[str], found: Sequence[Findings], *paths: StrPath
) -> None:
    learners = list(sweep.values)
    if all(map(_is_number, sweep.values.values())):
        learners.sort(key=sweep.values.__getitem__)
    values = [sweep.values[learner] for learner in learners]
    lines = {
        position: [findings.at_full_size[learner] for learner in learners]
        for position, findings in enumerate(found)
    }
    leaves = known_leaves(point for line in lines.values() for point in line)
    scales = _by_scale(found)
    shared_label = axes.score_label(METRICS[found[0].metric]) if len(scales) == 1 else ""
    legend = [(title, learner_line(position)) for position, title in enumerate(titles)]
    title, labels = f"Sweep: {sweep.name}", (sweep.option, shared_label)
    headings = _headings(scales, titles) + [""] * bool(leaves)
    with chart(paths, title, labels, legend, headings, _names(values)) as panels:
        for panel, positions in zip(panels, scales, strict=False):
            metric = METRICS[found[positions[0]].metric]
            _draw_datasets(panel, values, {each: lines[each] for each in positions}, "score")
            axes.set_score_axis(panel, metric)
            if not shared_label:
                panel.set_ylabel(axes.brief_score_label(metric))
        if leaves:
            is_log = axes.differ_by_orders(leaves)
            _draw_datasets(panels[-1], values, lines, "leaves")
            axes.set_leaves_axis(panels[-1], leaves, is_log)
            panels[-1].set_ylabel(axes.leaves_label(is_log))


def _by_scale(found: Sequence[Findings]) -> list[list[int]]:
    """The positions of the datasets whose scores can share an axis."""
    scales: dict[str | int, list[int]] = {}
    for position, findings in enumerate(found):
        has_own_scale = METRICS[findings.metric].is_in_target_units
        scales.setdefault(position if has_own_scale else findings.metric, []).append(position)
    return list(scales.values())


def _headings(scales: Sequence[Sequence[int]], titles: Sequence[str]) -> list[str]:
    """Among several panels of scores, one that shows a single dataset is named after it."""
    if len(scales) == 1:
        return [""]
    return [titles[positions[0]] if len(positions) == 1 else "" for positions in scales]


def _draw_datasets(panel: Axes, values: Sequence[Any], lines: Lines, field: str) -> None:
    places = _set_option_axis(panel, values)
    step = min(DATASET_SHIFT, WIDEST_SHIFT / len(lines)) / POINTS_PER_INCH
    for turn, (position, line) in enumerate(lines.items()):
        look = learner_line(position, among=len(lines))
        if not _are_amounts(values):
            look["linestyle"] = "none"
        drawn: list = [*panel.plot(places, column(line, field), **look)]
        if field == "score":
            lows, highs = column(line, "low"), column(line, "high")
            drawn.append(panel.vlines(places, lows, highs, color=look["color"], linewidth=1))
        shift = step * (turn - (len(lines) - 1) / 2)
        for artist in drawn:
            artist.set_transform(
                panel.transData + ScaledTranslation(shift, 0, panel.figure.dpi_scale_trans)
            )


def _set_option_axis(panel: Axes, values: Sequence[Any]) -> Sequence[float]:
    """Returns the place of each value."""
    names = _names(values)
    if sum(text_width(f"{name} ", TEXT_SIZE - 1) for name in names) > ROOM_FOR_TICKS:
        panel.tick_params("x", labelrotation=90)
    if not all(map(_is_number, values)):
        axes.set_category_axis(panel, names)
        return range(len(values))
    panel.set_xmargin(0.08)
    if axes.is_log_spaced(values):
        panel.set_xscale("log")
        panel.xaxis.set_minor_locator(NullLocator())
        panel.set_xticks(values, names)
    else:
        panel.locator_params("x", nbins=6, integer=all(value % 1 == 0 for value in values))
    return values


def _names(values: Sequence[Any]) -> list[str]:
    absent = "no limit" if _are_amounts(values) else "none"
    return [absent if value is None else str(value) for value in values]


def _are_amounts(values: Sequence[Any]) -> bool:
    return all(value is None or _is_number(value) for value in values)


def _is_number(value: Any) -> bool:
    """Infinity has no place on an axis, and so is a category."""
    return type(value) in (int, float) and math.isfinite(value)
