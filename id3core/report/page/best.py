"""The best learner on each dataset, and those that do little better than guessing."""

from collections.abc import Sequence
from typing import NamedTuple

from id3core.report.figures.metrics import either, metrics_among, perfect_score
from id3core.report.page import numbers
from id3core.report.page.results import DatasetResults
from id3core.report.page.verdicts import best_learners, clearly_beats_guessing
from id3core.study.findings import CurvePoint, Findings
from id3core.study.metrics import ACCURACY, COST, METRICS, R2, RMSE, Metric
from id3core.wording import counted, joined, listed

# A learner barely beats guessing if it gains less than this much, and also less than this share
# of what there was to gain. Either alone would misjudge very easy or very hard tables.
# An error in the target's units is first divided by that of guessing.
SMALL_GAIN, SMALL_SHARE = 0.05, 0.2
MOST_TIES_NAMED = 3


class Best(NamedTuple):
    point: CurvePoint
    size: str
    ties: str


def best_of(dataset: DatasetResults) -> Best:
    first, *others = best_learners(dataset.findings)
    tied = [f"{each.learner} ({_size(each)})" if each.leaves else each.learner for each in others]
    return Best(first, _size(first), f"tied with {listed(tied, MOST_TIES_NAMED)}" if tied else "")


def _size(point: CurvePoint) -> str:
    return "" if point.leaves is None else numbers.leaves(point.leaves)


def explanation(datasets: Sequence[DatasetResults]) -> str:
    """How to read the table of the best."""
    metrics, sentences = metrics_among(dataset.findings for dataset in datasets), []
    if datasets[0].comparisons:
        extremes = [
            f"the {'lowest' if metric.lower_is_better else 'highest'} mean {metric.words}"
            for metric in metrics
        ]
        sentences.append(
            f"The best has {' or '.join(extremes)} at the full training size; "
            "its lead over the others may be chance."
        )
    elif falling := [metric for metric in metrics if metric.lower_is_better]:
        sentences.append(f"A lower {either(falling)} is better.")
    if metrics != [ACCURACY]:
        sentences += dict.fromkeys(map(_what_guessing_is, metrics))
    if R2 in metrics:
        sentences.append("R² is 1 for exact predictions, and near 0 for the mean.")
    if sized := [(dataset, best) for dataset in datasets if (best := best_of(dataset)).size]:
        are_trees = all(best.point.learner in dataset.trees for dataset, best in sized)
        in_ensembles = "" if are_trees else ", and an ensemble's are its total"
        sentences.append(f"Leaves are means over the folds{in_ensembles}.")
    if not all(dataset.is_in_time for dataset in datasets):
        sentences.append("Intervals are 95%.")
    return " ".join(sentences)


def _what_guessing_is(metric: Metric) -> str:
    if metric.task == "regression":
        return "Guessing the mean gives every row the mean target of the training rows."
    if metric == COST:
        return "The cheapest guess gives every row the one class that costs least."
    if metric == ACCURACY:
        return "Guessing a class gives every row the commonest one."
    return "Guessing gives every row the class shares of the training rows."


def weak_learners(dataset: DatasetResults) -> list[str]:
    """A sentence for each way in which some learners gain little or nothing over guessing."""
    metric = dataset.metric
    by_weakness: dict[tuple[str, str], list[str]] = {}
    for learner, point in dataset.findings.at_full_size.items():
        if weakness := _weakness(point, dataset.findings):
            by_weakness.setdefault(weakness, []).append(learner)
    names_of_guess = {ACCURACY: "the majority baseline", COST: "the cheapest guess"}
    guessing = names_of_guess.get(metric, f"{metric.guess} in {metric.words}")
    return [
        f"The {dataset.called(*names)} {singular if len(names) == 1 else plural} {guessing}."
        for (singular, plural), names in by_weakness.items()
    ]


def _weakness(point: CurvePoint, findings: Findings) -> tuple[str, str] | None:
    metric, guessing = METRICS[findings.metric], findings.guessing

    def gain(score: float) -> float:
        return metric.merit(score) - metric.merit(guessing)

    small_gain = SMALL_GAIN * guessing if metric.is_in_target_units else SMALL_GAIN
    if gain(point.score) <= 0:
        return "does not beat", "do not beat"
    if not clearly_beats_guessing(point, findings):
        return "does not clearly beat", "do not clearly beat"
    if gain(point.score) < min(small_gain, SMALL_SHARE * gain(perfect_score(metric))):
        return "barely beats", "barely beat"
    return None


def on_test_file(dataset: DatasetResults) -> str:
    """Of many learners, it names those chosen without a look at the test file."""
    metric, records = dataset.metric, dataset.findings.metrics_on("test_source")
    if getattr(records[0], metric.name) is None:  # a target that never varies has no AUC or R²
        metric = RMSE if dataset.is_regression else ACCURACY
    scores = [
        f"the {dataset.called(each.learner)} gets "
        + numbers.score(getattr(each, metric.name), metric)
        for each in records
        if each.learner in dataset.printed
    ]
    rows = counted(dataset.profile.test_rows or 0, "row")
    guessed = numbers.score(records[0].guessing.get(metric.name), metric)
    if metric == ACCURACY:
        return f"On the test file's {rows}, {joined(scores)}; the majority class gets {guessed}."
    beside = f"; {metric.guess} gets {guessed}" if dataset.is_regression else ""
    return f"In {metric.words} on the test file's {rows}, {joined(scores)}{beside}."
