"""The findings in words. Every verdict here follows from the numbers of the run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from id3core.report.page.numbers import amount, percent_interval, points_interval
from id3core.report.page.results import DatasetResults
from id3core.report.summary import tally_of_claims
from id3core.study.findings import Metrics
from id3core.wording import counted, joined, percent, points

# A tree barely beats the majority class if it gains less than this much accuracy, and also avoids
# less than this share of the errors. Either alone would misjudge very easy or very hard tables.
SMALL_GAIN, FEW_ERRORS_AVOIDED = 0.05, 0.2

EFFECTS = {"better": "helps", "worse": "hurts", "unclear": "makes no clear difference"}
STANDINGS = {"better": "better", "worse": "worse", "unclear": "not clearly different"}


def effects(datasets: Sequence[DatasetResults]) -> dict[str, dict[str, list[DatasetResults]]]:
    """By learner other than the baseline, and then by verdict, the datasets with that verdict."""
    return {
        learner: {
            verdict: [each for each in datasets if each.comparison(learner).verdict == verdict]
            for verdict in EFFECTS
        }
        for learner in datasets[0].findings.learners[1:]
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
    return f"The {learner} tree is {joined(parts)} of the {total} datasets."


def accuracy(dataset: DatasetResults) -> str:
    records, best = dataset.findings.metrics_on("folds"), dataset.most_accurate
    level = [record.accuracy == best.accuracy for record in records]
    verb = "scores" if all(level) else f"scores {'joint ' * (sum(level) > 1)}highest, with"
    return (
        f"The {best.learner} tree {verb} {percent(best.accuracy)} accuracy (95% interval "
        f"{percent_interval(best)}). Always guessing the majority class gets "
        f"{percent(best.majority_baseline)}."
    )


def weak_learners(dataset: DatasetResults) -> list[str]:
    """A sentence for each way in which some trees gain little or nothing over guessing."""
    by_weakness: dict[tuple[str, str], list[str]] = {}
    for record in dataset.findings.metrics_on("folds"):
        if weakness := _weakness(record):
            by_weakness.setdefault(weakness, []).append(record.learner)
    return [
        f"The {_trees(names, *verbs)} the majority baseline."
        for verbs, names in by_weakness.items()
    ]


def _weakness(record: Metrics) -> tuple[str, str] | None:
    majority = record.majority_baseline
    gain = record.accuracy - majority
    if gain <= 0:
        return "does not beat", "do not beat"
    if record.low is not None and record.low <= majority:
        return "does not clearly beat", "do not clearly beat"
    if gain < min(SMALL_GAIN, FEW_ERRORS_AVOIDED * (1 - majority)):
        return "barely beats", "barely beat"
    return None


def comparison(dataset: DatasetResults, learner: str) -> str:
    *smaller, point = dataset.differences(learner)
    own, other = (amount(dataset.metrics(name).leaves) for name in (learner, point.baseline))
    sentence = (
        f"The {learner} tree is {_relation(point.verdict, point.baseline)}: "
        f"{points(point.difference)} points ({points_interval(point)}), "
        f"with a mean of {own} {'leaf' if own == '1' else 'leaves'} against {other}."
    )
    verdicts: Counter[str] = Counter(each.verdict for each in smaller)
    if clear := [f"{kind} at {verdicts[kind]}" for kind in ("better", "worse") if verdicts[kind]]:
        sizes = counted(len(smaller), "smaller training size")
        sentence += f" It is {joined(clear)} of the {sizes}."
    return sentence


def comparisons_in_brief(dataset: DatasetResults) -> list[str]:
    """A sentence for each verdict, for runs with too many learners to take one by one."""
    by_verdict: dict[str, list[str]] = {verdict: [] for verdict in STANDINGS}
    baseline, *others = dataset.findings.learners
    for learner in others:
        point = dataset.comparison(learner)
        by_verdict[point.verdict].append(f"{learner} ({points(point.difference)})")
    return [
        f"The {_trees(learners, 'is', 'are')} {_relation(verdict, baseline)}."
        for verdict, learners in by_verdict.items()
        if learners
    ]


def _relation(verdict: str, baseline: str) -> str:
    return f"{STANDINGS[verdict]} {'from' if verdict == 'unclear' else 'than'} the {baseline} tree"


def on_test_file(dataset: DatasetResults) -> str | None:
    if not (metrics := dataset.findings.metrics_on("test_source")):
        return None
    scores = [f"the {each.learner} tree gets {percent(each.accuracy)}" for each in metrics]
    majority = percent(metrics[0].majority_baseline)
    rows = counted(dataset.profile.test_rows or 0, "row")
    return f"On the test file's {rows}, {joined(scores)}; the majority class gets {majority}."


def claims_tally(datasets: Sequence[DatasetResults]) -> str | None:
    return tally_of_claims(dataset.findings for dataset in datasets)


def cross_validation(datasets: Sequence[DatasetResults]) -> str:
    """A dataset with splits of its own may differ from the rest."""
    titles: dict[str, list[str]] = {}
    for each in datasets:
        design = f"{counted(each.findings.repeats, 'repeat')} of {each.findings.folds}-fold"
        titles.setdefault(f"{design} cross-validation", []).append(each.title)
    if len(titles) == 1:
        return next(iter(titles))
    return joined([f"{design} ({joined(own)})" for design, own in titles.items()])


def edits(dataset: DatasetResults) -> list[str]:
    meanings = {
        "table": "The results follow from the edited rows, while the notes on the columns "
        "describe the source.",
        "bins": "Trees that use the whole table's bins have its edges.",
        "splits": "Its folds take the place of the seeded ones that the method describes.",
    }
    otherwise = "What follows from it cannot be trusted."
    return [
        f"{name} was edited by hand. "
        + (otherwise if name.endswith(".json") else meanings.get(Path(name).stem, otherwise))
        for name in dataset.edited
    ]


def claims_sources(datasets: Sequence[DatasetResults]) -> list[str]:
    """A sentence for each publication whose claims are checked."""
    titles: dict[str | None, list[str]] = {}
    for dataset in datasets:
        if dataset.findings.claims:
            titles.setdefault(dataset.claims_from, []).append(dataset.title)
    return [
        f"The page checks claims about {joined(own)} "
        + (
            f"that were published in {source.rstrip('.')}."
            if source
            else "whose source is not given."
        )
        for source, own in titles.items()
    ]


def _trees(names: Sequence[str], singular: str, plural: str) -> str:
    return f"{joined(names)} {f'tree {singular}' if len(names) == 1 else f'trees {plural}'}"
