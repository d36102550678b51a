"""The figures that have something to show, each with the caption that is true of it."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from id3core.report.figures import plots
from id3core.report.figures.metrics import tasks_among
from id3core.report.figures.panels import shows_intervals, visible_guessing
from id3core.report.figures.predicted import plot_predicted
from id3core.report.figures.probabilities import plot_calibration, plot_roc, roc_curves
from id3core.report.figures.ranks import plot_critical_difference
from id3core.report.figures.sweeps import plot_sweep
from id3core.report.page.figures import dots_shown
from id3core.report.paper.latex import escaped
from id3core.report.paper.study import Study, has_intervals
from id3core.study.across import ALPHA
from id3core.study.findings import Findings, Friedman
from id3core.study.learners import Sweep
from id3core.study.metrics import METRICS

INTERVALS = r" Bands or bars are 95\% intervals."
GUESSES = {
    "classification": "from the classes' shares alone",
    "regression": "the training rows' mean",
}
TIME_ORDER = (
    " In time order there are no intervals, and the last size stands for all the rows before "
    "each test period."
)


class Picture(NamedTuple):
    name: str
    caption: str
    plot: Callable[[Path], None]

    @property
    def file(self) -> str:
        r"""\includegraphics trips over spaces, dots and more. A digest keeps such names apart."""
        plain = re.sub(r"[^A-Za-z0-9_-]+", "-", self.name)
        if plain != self.name:
            plain = f"{plain.rstrip('-')}-{hashlib.sha256(self.name.encode()).hexdigest()[:6]}"
        return f"figures/{plain}.pdf"


def write_figures(folder: Path, study: Study, sweeps: Sequence[Sweep]) -> list[Picture]:
    pictures = list(_of_the_run(study, sweeps))
    for name, findings in study.found.items():
        pictures += _of_a_dataset(name, study.titles[name], findings)
    for picture in pictures:
        picture.plot(folder / picture.file)
    return pictures


def _of_the_run(study: Study, sweeps: Sequence[Sweep]) -> Iterator[Picture]:
    titles, found = list(study.titles.values()), list(study.found.values())
    yield Picture(
        "learning_curves",
        f"Mean test {study.metric_words} by training size.{_curve_notes(found)}",
        partial(plots.plot_learning_curves, titles, found),
    )
    if plots.learners_with_leaves(found):
        caption = "Mean number of leaves by training size."
        yield Picture("tree_sizes", caption, partial(plots.plot_tree_sizes, titles, found))
    if friedman := study.run.friedman:
        yield Picture(
            "critical_difference",
            f"Mean rank by {study.metric_words} on {len(found)} datasets. The best rank is 1. "
            + _bars_mean(friedman),
            partial(plot_critical_difference, study.run),
        )
    for sweep in sweeps:
        has_leaves = not sweep.values.keys().isdisjoint(plots.learners_with_leaves(found))
        shown = study.metric_words + (" and number of leaves" if has_leaves else "")
        bars = r" Bars are 95\% intervals." if any(map(has_intervals, found)) else ""
        yield Picture(
            f"sweep-{sweep.name}",
            f"The sweep {escaped(sweep.name)}: mean test {shown} at full size, by "
            f"{escaped(sweep.option)}.{bars}",
            partial(plot_sweep, sweep, titles, found),
        )


def _of_a_dataset(name: str, title: str, findings: Findings) -> Iterator[Picture]:
    def picture(kind: str, plot: Callable[..., None], caption: str) -> Picture:
        whole = f"{escaped(title)}: {caption}"
        return Picture(f"{kind}-{name}", whole, partial(plot, title, findings))

    words, (baseline, *others) = escaped(METRICS[findings.metric].words), findings.learners
    caption = f"mean test {words} by training size.{_curve_notes([findings])}"
    yield picture("learning_curve", plots.plot_learning_curve, caption)
    if others:
        caption = f"each learner's {words} less that of {escaped(baseline)}, paired by fold."
        if has_intervals(findings):
            caption += f"{INTERVALS} They are not adjusted for the number of comparisons."
        yield picture("difference", plots.plot_difference, caption)
    if findings.target:
        caption = f"predicted against actual {escaped(findings.target.name)}."
        yield picture("predicted", plot_predicted, f"{caption} {dots_shown(findings)}")
    if roc_curves(findings):
        yield picture("roc", plot_roc, "the mean of the test folds' ROC curves at full size.")
    if findings.probability_curves:
        positive = escaped(findings.probability_curves[0].positive)
        caption = (
            f"the share of test rows that are {positive}, in bins of the probability that they "
            "were given at full size."
        )
        yield picture("calibration", plot_calibration, caption)


def _curve_notes(found: Sequence[Findings]) -> str:
    notes = ""
    if any(has_intervals(each) and _draws_intervals(each) for each in found):
        notes += INTERVALS
    if tasks := tasks_among(each for each in found if visible_guessing(each) is not None):
        guesses = ", or ".join(GUESSES[task] for task in tasks)
        notes += f" The grey dotted line is the score of guessing {guesses}."
    if any(each.periods for each in found):
        notes += TIME_ORDER
    return notes


def _draws_intervals(findings: Findings) -> bool:
    return shows_intervals(len(findings.learners), len({point.size for point in findings.curve}))


def _bars_mean(friedman: Friedman) -> str:
    if friedman.p >= ALPHA:
        return rf"One bar joins all, as Friedman's test finds no difference at $\alpha = {ALPHA}$."
    return (
        "A bar joins learners that are within Nemenyi's critical difference (CD) of each other, "
        rf"at $\alpha = {ALPHA}$."
    )
