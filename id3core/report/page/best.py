"""The best learner on each dataset, and those that do little better than guessing."""

from collections.abc import Sequence
from typing import NamedTuple

from id3core.report.page import numbers
from id3core.report.page.results import DatasetResults
from id3core.report.page.verdicts import best_learners, clearly_beats_guessing
from id3core.study.findings import CurvePoint, Findings
from id3core.study.metrics import ACCURACY, COST, METRICS
from id3core.wording import counted, joined, listed

# A learner barely beats guessing if it gains less than this much, and also less than this share
# of what there was to gain. Either alone would misjudge very easy or very hard tables.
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
    first, sentences = datasets[0], []
    if first.comparisons:
        extreme = "lowest" if first.metric.lower_is_better else "highest"
        sentences.append(
            f"The best has the {extreme} mean {first.metric.words} at the full training size; "
            "its lead over the others may be chance."
        )
    elif first.metric.lower_is_better:
        sentences.append(f"A lower {first.metric.words} is better.")
    if first.metric == COST:
        sentences.append("The cheapest guess gives every row the one class that costs least.")
    elif first.metric != ACCURACY:
        sentences.append("Guessing gives every row the class shares of the training rows.")
    sized = {best.point.learner for best in map(best_of, datasets) if best.size}
    if sized:
        in_ensembles = "" if sized <= set(first.trees) else ", and an ensemble's are its total"
        sentences.append(f"Leaves are means over the folds{in_ensembles}.")
    if not all(dataset.is_in_time for dataset in datasets):
        sentences.append("Intervals are 95%.")
    return " ".join(sentences)


def weak_learners(dataset: DatasetResults) -> list[str]:
    """A sentence for each way in which some learners gain little or nothing over guessing."""
    metric = dataset.metric
    by_weakness: dict[tuple[str, str], list[str]] = {}
    for learner, point in dataset.findings.at_full_size.items():
        if weakness := _weakness(point, dataset.findings):
            by_weakness.setdefault(weakness, []).append(learner)
    names_of_guess = {ACCURACY: "the majority baseline", COST: "the cheapest guess"}
    guessing = names_of_guess.get(metric, f"guessing in {metric.words}")
    return [
        f"The {dataset.called(*names)} {singular if len(names) == 1 else plural} {guessing}."
        for (singular, plural), names in by_weakness.items()
    ]


def _weakness(point: CurvePoint, findings: Findings) -> tuple[str, str] | None:
    metric, guessing = METRICS[findings.metric], findings.guessing

    def gain(score: float) -> float:
        return metric.merit(score) - metric.merit(guessing)

    perfect = 0 if metric.lower_is_better else metric.highest
    if gain(point.score) <= 0:
        return "does not beat", "do not beat"
    if not clearly_beats_guessing(point, findings):
        return "does not clearly beat", "do not clearly beat"
    if gain(point.score) < min(SMALL_GAIN, SMALL_SHARE * gain(perfect)):
        return "barely beats", "barely beat"
    return None


def on_test_file(dataset: DatasetResults) -> str:
    """Of many learners, it names those chosen without a look at the test file."""
    metric, records = dataset.metric, dataset.findings.metrics_on("test_source")
    if getattr(records[0], metric.name) is None:  # a file with one class has no AUC
        metric = ACCURACY
    scores = [
        f"the {dataset.called(each.learner)} gets "
        + numbers.score(getattr(each, metric.name), metric)
        for each in records
        if each.learner in dataset.printed
    ]
    rows = counted(dataset.profile.test_rows or 0, "row")
    if metric != ACCURACY:
        return f"In {metric.words} on the test file's {rows}, {joined(scores)}."
    majority = numbers.score(records[0].majority_baseline, metric)
    return f"On the test file's {rows}, {joined(scores)}; the majority class gets {majority}."
