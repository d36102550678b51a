"""The figures by training size. Each is saved to all of `paths`, in the format of its suffix."""

from collections.abc import Container, Sequence

from id3core.files import StrPath
from id3core.report.figures.axes import (
    brief_score_label,
    differ_by_orders,
    difference_label,
    leaves_label,
    score_label,
)
from id3core.report.figures.figure import Legend, chart, state
from id3core.report.figures.metrics import metrics_among
from id3core.report.figures.panels import (
    MOST_BANDS,
    draw_difference,
    draw_leaves,
    draw_score,
    finish_difference,
    has_differences_off_scale,
    has_scores_off_scale,
    known_leaves,
    visible_guessing,
)
from id3core.report.figures.style import REFERENCE_LINE, learner_line
from id3core.report.figures.windows import OFF_SCALE_KEY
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
    marks = [OFF_SCALE_KEY] if has_differences_off_scale(findings) else []
    if len(others) <= MOST_BANDS or len(findings.differences) == len(others):
        with chart(paths, title, labels, [*legend, *marks]) as (panel,):
            draw_difference(panel, findings)
            finish_difference(panel, findings)
        return
    with chart(paths, title, labels, marks, [name for name, _ in legend]) as panels:
        for panel in panels[1:]:
            panel.sharey(panels[0])
        for panel, learner in zip(panels, others, strict=True):
            draw_difference(panel, findings, only=learner)
        for panel in panels:  # only now is their shared scale known
            finish_difference(panel, findings)


def plot_tree_sizes(titles: Sequence[str], found: Sequence[Findings], *paths: StrPath) -> None:
    if not (trees := learners_with_leaves(found)):
        state(paths, "No learner has leaves, so there are no tree sizes.")
        return
    is_log = any(differ_by_orders(known_leaves(each.at_full_size.values())) for each in found)
    labels, legend = (SIZE_LABEL, leaves_label(is_log)), learner_legend(found[0], trees)
    shown = [pair for pair in zip(titles, found, strict=True) if known_leaves(pair[1].curve)]
    with chart(paths, "Tree size", labels, legend, [title for title, _ in shown]) as panels:
        for panel, (_, findings) in zip(panels, shown, strict=True):
            draw_leaves(panel, findings, is_log)


def learner_legend(findings: Findings, shown: Container[str]) -> Legend:
    looks = [(name, learner_line(position)) for position, name in enumerate(findings.learners)]
    return [(name, look) for name, look in looks if name in shown]


def learners_with_leaves(found: Sequence[Findings]) -> list[str]:
    """On any dataset, as a learner may be one estimator for classes and another for numbers."""
    return [
        learner
        for learner in found[0].learners
        if known_leaves(findings.at_full_size[learner] for findings in found)
    ]


def _plot_scores(
    title: str, headings: Sequence[str], found: Sequence[Findings], paths: Sequence[StrPath]
) -> None:
    """If the datasets' metrics differ, each panel names its own."""
    legend = [*learner_legend(found[0], found[0].learners)]
    if guessed := metrics_among(each for each in found if visible_guessing(each) is not None):
        guess, *other_guesses = dict.fromkeys(metric.guess for metric in guessed)
        legend.append(("guessing" if other_guesses else guess, REFERENCE_LINE))
    if any(map(has_scores_off_scale, found)):
        legend.append(OFF_SCALE_KEY)
    metric, *other_metrics = metrics_among(found)
    labels = SIZE_LABEL, "" if other_metrics else score_label(metric)
    with chart(paths, title, labels, legend, headings) as panels:
        for panel, findings in zip(panels, found, strict=True):
            draw_score(panel, findings)
            if other_metrics:
                panel.set_ylabel(brief_score_label(METRICS[findings.metric]))
