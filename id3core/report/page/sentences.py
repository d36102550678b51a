"""The findings in words. Every verdict here follows from the numbers of the run."""

from collections import Counter
from collections.abc import Mapping, Sequence

from id3core.report.page.numbers import amount, points, points_interval, share, share_interval
from id3core.report.page.results import DatasetResults
from id3core.wording import counted

# A tree barely beats the majority class if it gains less than this much accuracy, and also avoids
# less than this share of the errors. Either alone would misjudge very easy or very hard tables.
SMALL_GAIN, FEW_ERRORS_AVOIDED = 0.05, 0.2

EFFECTS = {"better": "helps", "worse": "hurts", "unclear": "makes no clear difference"}
STANDINGS = {"better": "better", "worse": "worse", "unclear": "not clearly different"}


def effects(datasets: Sequence[DatasetResults]) -> dict[str, dict[str, list[DatasetResults]]]:
    """By learner other than the baseline, and then by verdict, the datasets with that verdict."""
    return {
        learner: {
            verdict: [each for each in datasets if each.comparisons[learner]["verdict"] == verdict]
            for verdict in EFFECTS
        }
        for learner in datasets[0].comparisons
    }


def across_datasets(learner: str, by_verdict: Mapping[str, Sequence]) -> str:
    total = sum(map(len, by_verdict.values()))
    counts = {STANDINGS[verdict]: len(found) for verdict, found in by_verdict.items() if found}
    if len(counts) == 1:
        extent = "both" if total == 2 else f"all {total}"
        if by_verdict.get("unclear"):  # "not on all" would leave room for some
            extent = f"{'either' if total == 2 else 'any'} of the {total}"
        return f"The {learner} tree is {next(iter(counts))} on {extent} datasets."
    parts = [f"{standing} on {count}" for standing, count in counts.items()]
    return f"The {learner} tree is {_joined(parts)} of the {total} datasets."


def accuracy(dataset: DatasetResults) -> str:
    records = dataset.metrics().values()
    best = max(records, key=lambda record: record["accuracy"])
    level = [record["accuracy"] == best["accuracy"] for record in records]
    verb = "scores" if all(level) else f"scores {'joint ' * (sum(level) > 1)}highest, with"
    return (
        f"The {best['learner']} tree {verb} {share(best['accuracy'])} accuracy (95% interval "
        f"{share_interval(best)}). Always guessing the majority class gets "
        f"{share(best['majority_baseline'])}."
    )


def weak_learners(dataset: DatasetResults) -> list[str]:
    """A sentence for each way in which some trees gain little or nothing over guessing."""
    by_weakness: dict[tuple[str, str], list[str]] = {}
    for learner, record in dataset.metrics().items():
        if weakness := _weakness(record):
            by_weakness.setdefault(weakness, []).append(learner)
    return [
        f"The {_trees(names, *verbs)} the majority baseline."
        for verbs, names in by_weakness.items()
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
        f"The {learner} tree is {_relation(point['verdict'], point['baseline'])}: "
        f"{points(point['difference'])} points ({points_interval(point)}), "
        f"with {own} {'leaf' if own == '1' else 'leaves'} against {other}."
    )
    smaller = [p for p in dataset.findings["differences"] if p["learner"] == learner][:-1]
    verdicts = Counter(each["verdict"] for each in smaller)
    if clear := [f"{kind} at {verdicts[kind]}" for kind in ("better", "worse") if verdicts[kind]]:
        sizes = counted(len(smaller), "smaller training size")
        sentence += f" It is {_joined(clear)} of the {sizes}."
    return sentence


def comparisons_in_brief(dataset: DatasetResults) -> list[str]:
    """A sentence for each verdict, for runs with too many learners to take one by one."""
    by_verdict: dict[str, list[str]] = {verdict: [] for verdict in STANDINGS}
    for learner, point in dataset.comparisons.items():
        by_verdict[point["verdict"]].append(f"{learner} ({points(point['difference'])})")
    baseline = next(iter(dataset.metrics()))
    return [
        f"The {_trees(learners, 'is', 'are')} {_relation(verdict, baseline)}."
        for verdict, learners in by_verdict.items()
        if learners
    ]


def _relation(verdict: str, baseline: str) -> str:
    return f"{STANDINGS[verdict]} {'from' if verdict == 'unclear' else 'than'} the {baseline} tree"


def on_test_file(dataset: DatasetResults) -> str | None:
    if not (metrics := dataset.metrics("test_source")):
        return None
    scores = [
        f"the {learner} tree gets {share(record['accuracy'])}"
        for learner, record in metrics.items()
    ]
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


def _trees(names: Sequence[str], singular: str, plural: str) -> str:
    return f"{_joined(names)} {f'tree {singular}' if len(names) == 1 else f'trees {plural}'}"


def _joined(parts: Sequence[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last
