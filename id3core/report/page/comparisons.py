"""Each learner against the baseline, in words. A verdict is always one after Holm's correction."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from id3core.report.figures.metrics import either
from id3core.report.page import numbers
from id3core.report.page.results import DatasetResults
from id3core.report.page.verdicts import Comparison, Standing, count_tests
from id3core.study.findings import RunFindings
from id3core.study.metrics import Metric
from id3core.wording import counted, joined

EFFECTS: dict[Standing, str] = {
    "better": "Helps",
    "worse": "Hurts",
    "unclear": "No clear difference",
    "untested": "Not tested",
}
# What a learner is, and the word that joins that to the baseline.
RELATIONS: dict[Standing, tuple[str, str]] = {
    "better": ("better", "than"),
    "worse": ("worse", "than"),
    "unclear": ("not clearly different", "from"),
    "untested": ("not tested", "against"),
}


def effects(datasets: Sequence[DatasetResults]) -> dict[str, dict[Standing, list[DatasetResults]]]:
    """By learner and then standing, the datasets with that standing. Empty if none was tested."""
    found = {each.standing for each in _all_comparisons(datasets)}
    if found <= {"untested"}:
        return {}
    shown = [standing for standing in EFFECTS if standing != "untested" or standing in found]
    return {
        learner: {
            standing: [each for each in datasets if each.comparisons[learner].standing == standing]
            for standing in shown
        }
        for learner in datasets[0].comparisons
    }


def how_to_read_gaps(metrics: Sequence[Metric]) -> str:
    """The end of a sentence on the table of effects. Gaps in several metrics name their units."""
    falling = [metric for metric in metrics if metric.lower_is_better]
    if len(metrics) > 1:
        return f"; in {either(falling)}, below zero is better" if falling else ""
    if falling:
        return ", so below zero is better"
    return ", in percentage points" if metrics[0].is_percentage else ""


def leads(datasets: Sequence[DatasetResults]) -> list[str]:
    """A sentence for each of a few learners, or one for many."""
    first = datasets[0]
    if not effects(datasets):
        return []
    if first.has_many_learners:
        return [_tally(datasets)]
    if len(datasets) == 1:
        return []
    return [
        f"The {first.called(learner)} is {_extent(by_standing)} datasets."
        for learner, by_standing in effects(datasets).items()
    ]


def _all_comparisons(datasets: Iterable[DatasetResults]) -> list[Comparison]:
    return [each for dataset in datasets for each in dataset.comparisons.values()]


def _tally(datasets: Sequence[DatasetResults]) -> str:
    counts = Counter(each.standing for each in _all_comparisons(datasets))
    parts = [
        f"{words} in {counts[standing]}"
        for standing, (words, _) in RELATIONS.items()
        if counts[standing]
    ]
    return f"The other learners are {joined(parts)} of the {counts.total():,} cases."


def _extent(by_standing: Mapping[Standing, Sequence]) -> str:
    counts = {standing: len(found) for standing, found in by_standing.items() if found}
    total = sum(counts.values())
    if len(counts) > 1:
        parts = [f"{RELATIONS[standing][0]} on {count}" for standing, count in counts.items()]
        return f"{joined(parts)} of the {total}"
    (standing,) = counts
    if standing in ("better", "worse"):
        extent = "both" if total == 2 else f"all {total}"
    else:  # "not on all" would leave room for some
        extent = f"{'either' if total == 2 else 'any'} of the {total}"
    return f"{RELATIONS[standing][0]} on {extent}"


def correction(run: RunFindings, datasets: Sequence[DatasetResults]) -> str:
    """What the verdicts allow for, and why some are missing."""
    n_tests, sentences = count_tests(run), []
    if n_tests == 1:
        sentences.append("Only one comparison is tested, so its verdict needs no correction.")
    elif n_tests:
        sentences.append(
            f"The verdicts allow for the {n_tests:,} comparisons tested in this run, by Holm's "
            "correction."
        )
    if n_overturned := sum(each.is_clear_only_alone for each in _all_comparisons(datasets)):
        sentences.append(
            f"The intervals do not, so {counted(n_overturned, 'difference is', 'differences are')} "
            "not clear in spite of an interval that leaves out zero."
        )
    if in_time := [dataset.title for dataset in datasets if dataset.is_in_time]:
        sentences.append(
            f"No difference is tested on {joined(in_time)}: no test is valid under time order."
        )
    return " ".join(sentences)


def on_dataset(dataset: DatasetResults, n_datasets: int) -> list[str]:
    """Many learners on several datasets are left to the tables."""
    if not dataset.has_many_learners:
        return [in_full(dataset, learner) for learner in dataset.comparisons]
    return [" ".join(in_brief(dataset))] if n_datasets == 1 else []


def in_full(dataset: DatasetResults, learner: str) -> str:
    comparison = dataset.comparisons[learner]
    gap = numbers.gap_with_unit(comparison.gap.difference, dataset.metric)
    if interval := numbers.gap_interval(comparison.gap, dataset.metric):
        gap += f" ({interval})"
    relation, sizes = _relation(dataset, comparison.standing), _sizes(dataset, learner)
    sentences = [f"The {dataset.called(learner)} is {relation}: {gap}{sizes}."]
    if comparison.is_clear_only_alone and comparison.p_holm is not None:
        sentences.append(
            "That interval leaves out zero, but after Holm's correction "
            f"{numbers.p_statement(comparison.p_holm)}."
        )
    if hints := _hints_at_smaller_sizes(dataset, learner):
        sentences.append(hints)
    return " ".join(sentences)


def in_brief(dataset: DatasetResults) -> list[str]:
    """A sentence for each standing."""
    sentences = []
    for standing in RELATIONS:
        names = [name for name, each in dataset.comparisons.items() if each.standing == standing]
        if names:
            verb = "is" if len(names) == 1 else "are"
            sentences.append(f"The {dataset.called(*names)} {verb} {_relation(dataset, standing)}.")
    return sentences


def _relation(dataset: DatasetResults, standing: Standing) -> str:
    words, link = RELATIONS[standing]
    return f"{words} {link} the {dataset.called(dataset.baseline)}"


def _sizes(dataset: DatasetResults, learner: str) -> str:
    own, other = (dataset.metrics(name).leaves for name in (learner, dataset.baseline))
    if own is None or other is None:
        return ""
    return f", with a mean of {numbers.leaves(own)} against {numbers.amount(other)}"


def _hints_at_smaller_sizes(dataset: DatasetResults, learner: str) -> str | None:
    smaller = dataset.differences(learner)[:-1]
    counts: Counter[str] = Counter(each.verdict for each in smaller)
    hints = [
        f"{verdict} at {counts[verdict]}" for verdict in ("better", "worse") if counts[verdict]
    ]
    if not hints:
        return None
    sizes = counted(len(smaller), "smaller training size")
    return f"Without correction, it looks {joined(hints)} of the {sizes}."
