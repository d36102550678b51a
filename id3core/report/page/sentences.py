"""The findings in words. Every verdict here follows from the numbers of the run."""

from collections import Counter
from collections.abc import Mapping, Sequence

from id3core.data.wording import counted
from id3core.report.page.numbers import amount, points, points_interval, share, share_interval
from id3core.report.page.results import DatasetResults

# A tree barely beats the majority class if it gains less than this much accuracy, and also avoids
# less than this share of the errors. Either alone would misjudge very easy or very hard tables.
SMALL_GAIN, FEW_ERRORS_AVOIDED = 0.05, 0.2

EFFECTS = {"better": "helps", "worse": "hurts", "unclear": "makes no clear difference"}
RELATIONS = {
    "better": "better than",
    "worse": "worse than",
    "unclear": "not clearly different from",
}


def effects(datasets: Sequence[DatasetResults]) -> dict[str, dict[str, list[DatasetResults]]]:
    """By learner other than the baseline, and then by verdict, the datasets with that verdict."""
    return {
        learner: {
            verdict: [each for each in datasets if each.comparisons[learner]["verdict"] == verdict]
            for verdict in EFFECTS
        }
        for learner in datasets[0].comparisons
    }


def across_datasets(learner: str, baseline: str, by_verdict: Mapping[str, Sequence]) -> str:
    total = sum(map(len, by_verdict.values()))
    counts = {EFFECTS[verdict]: len(found) for verdict, found in by_verdict.items() if found}
    parts = [f"{effect} on {count}" for effect, count in counts.items()]
    if len(parts) == 1:
        extent = "both" if total == 2 else f"all {total}"
        return f"Against {baseline}, {learner} {next(iter(counts))} on {extent} datasets."
    return f"Against {baseline}, {learner} {_joined(parts)} of the {total} datasets."


def accuracy(dataset: DatasetResults) -> str:
    metrics = dataset.metrics()
    best = max(metrics.values(), key=lambda record: record["accuracy"])
    subject = "The highest accuracy is" if len(metrics) > 1 else "The accuracy is"
    return (
        f"{subject} {share(best['accuracy'])} (95% interval {share_interval(best)}), by "
        f"{best['learner']}. Always guessing the majority class gets "
        f"{share(best['majority_baseline'])}."
    )


def weak_learners(dataset: DatasetResults) -> list[str]:
    """A sentence for each way in which some trees gain little or nothing over guessing."""
    by_weakness: dict[tuple[str, str], list[str]] = {}
    for learner, record in dataset.metrics().items():
        if weakness := _weakness(record):
            by_weakness.setdefault(weakness, []).append(f"{learner} ({share(record['accuracy'])})")
    return [
        f"{_joined(names)} {singular if len(names) == 1 else plural} the majority baseline."
        for (singular, plural), names in by_weakness.items()
    ]


def _weakness(record: Mapping) -> tuple[str, str] | None:
    majority = record["majority_baseline"]
    gain = record["accuracy"] - majority
    if gain <= 0:
        return "does not beat", "do not beat"
    if gain < min(SMALL_GAIN, FEW_ERRORS_AVOIDED * (1 - majority)):
        return "barely beats", "barely beat"
    if record["low"] <= majority:
        return "does not clearly beat", "do not clearly beat"
    return None


def comparison(dataset: DatasetResults, learner: str) -> str:
    point, metrics = dataset.comparisons[learner], dataset.metrics()
    own, other = (amount(metrics[name]["leaves"]) for name in (learner, point["baseline"]))
    sentence = (
        f"{learner} is {RELATIONS[point['verdict']]} {point['baseline']}: "
        f"{points(point['difference'])} points ({points_interval(point)}), "
        f"with {own} {'leaf' if own == '1' else 'leaves'} against {other}."
    )
    smaller = [p for p in dataset.findings["differences"] if p["learner"] == learner][:-1]
    verdicts = Counter(each["verdict"] for each in smaller)
    if clear := [f"{kind} at {verdicts[kind]}" for kind in ("better", "worse") if verdicts[kind]]:
        sizes = counted(len(smaller), "smaller training size")
        sentence += f" It is {_joined(clear)} of the {sizes}."
    return sentence


def on_test_file(dataset: DatasetResults) -> str | None:
    if not (metrics := dataset.metrics("test_source")):
        return None
    scores = [f"{learner} gets {share(record['accuracy'])}" for learner, record in metrics.items()]
    majority = share(next(iter(metrics.values()))["majority_baseline"])
    rows = counted(dataset.profile["test_rows"], "row")
    return f"On the test file's {rows}, {_joined(scores)}; the majority class gets {majority}."


def claims_tally(datasets: Sequence[DatasetResults]) -> str | None:
    verdicts = Counter(claim["verdict"] for each in datasets for claim in each.findings["claims"])
    if not verdicts:
        return None
    parts = [
        f"{count} {'is' if count == 1 else 'are'} {verdict}"
        for verdict, count in sorted(verdicts.items(), reverse=True)
    ]
    return f"Of {counted(verdicts.total(), 'published claim')}, {_joined(parts)}."


def _joined(parts: Sequence[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last
