"""The four figures. Each is saved to all of `paths`, as PNG or SVG by their suffixes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from id3core.files import StrPath
from id3core.report.figures.panels import (
    draw_accuracy,
    draw_difference,
    draw_leaves,
    learners_of,
    visible_majority,
)
from id3core.report.figures.sheet import Sheet
from id3core.report.figures.style import MUTED, REFERENCE_LINE, house_style, learner_line

SIZE_LABEL = "Number of Training Instances"
ACCURACY_LABEL = "Classification Accuracy on Test Instances"
DIFFERENCE_LABEL = "Difference in Accuracy (Percentage Points)"
LEAVES_LABEL = "Mean Number of Leaves"

Legend = list[tuple[str, dict[str, Any]]]


def plot_learning_curve(title: str, findings: Mapping, *paths: StrPath) -> None:
    with house_style(title, *learners_of(findings)):
        legend = _accuracy_legend([findings])
        sheet = Sheet(f"Learning curve: {title}", (SIZE_LABEL, ACCURACY_LABEL), legend)
        _fill(sheet, draw_accuracy, [findings], paths)


def plot_difference(title: str, findings: Mapping, *paths: StrPath) -> None:
    (baseline, _), *others = _learner_legend(findings)
    with house_style(title, *learners_of(findings)):
        labels = (SIZE_LABEL, DIFFERENCE_LABEL) if others else ("", "")
        legend = [(f"{name} − {baseline}", look) for name, look in others]
        sheet = Sheet(f"Paired difference: {title}", labels, legend)
        _fill(sheet, draw_difference if others else _draw_no_difference, [findings], paths)


def plot_learning_curves(titles: Sequence[str], found: Sequence[Mapping], *paths: StrPath) -> None:
    with house_style(*titles, *learners_of(found[0])):
        legend = _accuracy_legend(found)
        sheet = Sheet("Learning curves", (SIZE_LABEL, ACCURACY_LABEL), legend, titles)
        _fill(sheet, draw_accuracy, found, paths)


def plot_tree_sizes(titles: Sequence[str], found: Sequence[Mapping], *paths: StrPath) -> None:
    with house_style(*titles, *learners_of(found[0])):
        sheet = Sheet("Tree size", (SIZE_LABEL, LEAVES_LABEL), _learner_legend(found[0]), titles)
        _fill(sheet, draw_leaves, found, paths)


def _fill(
    sheet: Sheet,
    draw: Callable[[Axes, Mapping], None],
    found: Sequence[Mapping],
    paths: Sequence[StrPath],
) -> None:
    for panel, findings in zip(sheet.panels, found, strict=True):
        draw(panel, findings)
    sheet.save(paths)


def _learner_legend(findings: Mapping) -> Legend:
    return [(name, learner_line(position)) for position, name in enumerate(learners_of(findings))]


def _accuracy_legend(found: Sequence[Mapping]) -> Legend:
    shown = any(visible_majority(findings) is not None for findings in found)
    return _learner_legend(found[0]) + ([("majority class", REFERENCE_LINE)] if shown else [])


def _draw_no_difference(panel: Axes, _: Mapping) -> None:
    panel.set_axis_off()
    message = "Only one learner ran, so there is nothing to compare."
    panel.figure.text(0.5, 0.5, message, ha="center", color=MUTED)
