"""The four figures. Each is saved to all of `paths`, as PNG or SVG by their suffixes."""

from collections.abc import Sequence

from id3core.files import StrPath
from id3core.report.figures.figure import Legend, new_figure, save
from id3core.report.figures.panels import (
    draw_accuracy,
    draw_difference,
    draw_leaves,
    visible_majority,
)
from id3core.report.figures.style import MUTED, REFERENCE_LINE, house_style, learner_line
from id3core.study.findings import Findings

SIZE_LABEL = "Number of Training Instances"
ACCURACY_LABELS = (SIZE_LABEL, "Classification Accuracy on Test Instances")
DIFFERENCE_LABELS = (SIZE_LABEL, "Difference in Accuracy (Percentage Points)")
LEAVES_LABELS = (SIZE_LABEL, "Mean Number of Leaves")


def plot_learning_curve(title: str, findings: Findings, *paths: StrPath) -> None:
    with house_style(title, *findings.learners):
        legend = _accuracy_legend([findings])
        figure, (panel,) = new_figure(f"Learning curve: {title}", ACCURACY_LABELS, legend)
        draw_accuracy(panel, findings)
        save(figure, paths)


def plot_difference(title: str, findings: Findings, *paths: StrPath) -> None:
    (baseline, _), *others = _learner_legend(findings)
    with house_style(title, *findings.learners):
        labels = DIFFERENCE_LABELS if others else ("", "")
        legend = [(f"{name} − {baseline}", look) for name, look in others]
        figure, (panel,) = new_figure(f"Paired difference: {title}", labels, legend)
        if others:
            draw_difference(panel, findings)
        else:
            panel.set_axis_off()
            message = "Only one learner ran, so there is nothing to compare."
            panel.text(0.5, 0.5, message, ha="center", color=MUTED)
        save(figure, paths)


def plot_learning_curves(titles: Sequence[str], found: Sequence[Findings], *paths: StrPath) -> None:
    with house_style(*titles, *found[0].learners):
        figure, panels = new_figure(
            "Learning curves", ACCURACY_LABELS, _accuracy_legend(found), titles
        )
        for panel, findings in zip(panels, found, strict=True):
            draw_accuracy(panel, findings)
        save(figure, paths)


def plot_tree_sizes(titles: Sequence[str], found: Sequence[Findings], *paths: StrPath) -> None:
    with house_style(*titles, *found[0].learners):
        figure, panels = new_figure("Tree size", LEAVES_LABELS, _learner_legend(found[0]), titles)
        for panel, findings in zip(panels, found, strict=True):
            draw_leaves(panel, findings)
        save(figure, paths)


def _learner_legend(findings: Findings) -> Legend:
    return [(name, learner_line(position)) for position, name in enumerate(findings.learners)]


def _accuracy_legend(found: Sequence[Findings]) -> Legend:
    if any(visible_majority(findings) is not None for findings in found):
        return [*_learner_legend(found[0]), ("majority class", REFERENCE_LINE)]
    return _learner_legend(found[0])
