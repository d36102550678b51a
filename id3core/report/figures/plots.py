"""The figures by training size. Each is saved to all of `paths`, in the format of its suffix."""

from collections.abc import Container, Sequence

from id3core.files import StrPath
from id3core.report.figures.axes import (
    differ_by_orders,
    difference_label,
    leaves_label,
    score_label,
)
from id3core.report.figures.figure import Legend, chart, state
from id3core.report.figures.panels import (
    MOST_BANDS,
    draw_difference,
    draw_leaves,
    draw_score,
    known_leaves,
    visible_guessing,
)
from id3core.report.figures.style import REFERENCE_LINE, learner_line
from id3core.study.findings import Findings
from id3core.study.metrics import METRICS

SIZE_LABEL = "Number of Training Instances"


def plot_learning_curve(title: str, findings: Findings, *paths: StrPath) -> None:
    _plot_scores(f"Learning curve: {title}", [""], [findings], paths)


def plot_learning_curves(titles: Sequence[str], found: Sequence[Findings], *paths: StrPath) -> None:
    _plot_scores("Learning curves", titles, found, paths)


def plot_difference(title: str, findings: Findings, *paths: StrPath) -> None:
    """The intervals are the point here, so learners that are many get a panel each."""
    baseline, *others = findings.learners
    if not others:
        state(paths, "Only one learner ran, so there is nothing to compare.")
        return
    title = f"Paired difference: {title}"
    labels = SIZE_LABEL, difference_label(METRICS[findings.metric])
    legend = [(f"{name} − {baseline}", look) for name, look in learner_legend(findings, others)]
    if len(others) <= MOST_BANDS or len(findings.differences) == len(others):
        with chart(paths, title, labels, legend) as (panel,):
            draw_difference(panel, findings)
        return
    with chart(paths, title, labels, [], [name for name, _ in legend]) as panels:
        for panel in panels[1:]:
            panel.sharey(panels[0])
        for panel, learner in zip(panels, others, strict=True):
            draw_difference(panel, findings, only=learner)


def plot_tree_sizes(titles: Sequence[str], found: Sequence[Findings], *paths: StrPath) -> None:
    if not (trees := learners_with_leaves(found[0])):
        state(paths, "No learner has leaves, so there are no tree sizes.")
        return
    is_log = any(differ_by_orders(known_leaves(each.at_full_size.values())) for each in found)
    labels, legend = (SIZE_LABEL, leaves_label(is_log)), learner_legend(found[0], trees)
    with chart(paths, "Tree size", labels, legend, titles) as panels:
        for panel, findings in zip(panels, found, strict=True):
            draw_leaves(panel, findings, is_log)


def learner_legend(findings: Findings, shown: Container[str]) -> Legend:
    looks = [(name, learner_line(position)) for position, name in enumerate(findings.learners)]
    return [(name, look) for name, look in looks if name in shown]


def learners_with_leaves(findings: Findings) -> list[str]:
    return [name for name, point in findings.at_full_size.items() if point.leaves is not None]


def _plot_scores(
    title: str, headings: Sequence[str], found: Sequence[Findings], paths: Sequence[StrPath]
) -> None:
    metric, legend = METRICS[found[0].metric], learner_legend(found[0], found[0].learners)
    if any(visible_guessing(findings) is not None for findings in found):
        legend = [*legend, (metric.guess, REFERENCE_LINE)]
    with chart(paths, title, (SIZE_LABEL, score_label(metric)), legend, headings) as panels:
        for panel, findings in zip(panels, found, strict=True):
            draw_score(panel, findings)
