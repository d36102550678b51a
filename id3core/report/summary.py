"""A run's result in about a screenful, for the terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from id3core.files import read_json
from id3core.provenance import edited_files
from id3core.report.figures.metrics import either, metrics_among, metrics_for
from id3core.report.page import advice, numbers, ranks, verdicts
from id3core.report.page.verdicts import STANDINGS, Standing
from id3core.study.findings import Findings, RunFindings
from id3core.study.metrics import Metric
from id3core.study.settings import StudySettings
from id3core.wording import aligned, counted, listed

MOST_LINES = 26  # of a table with every learner; a longer one gives way to a line a dataset
MOST_RANKS = 5
WIDTH = 100
IN_BRIEF: dict[Standing, str] = {**STANDINGS, "unclear": "unclear"}

Found = Mapping[str, Findings]  # by dataset
Row = tuple[str, ...]


def run_summary(results: Path, datasets: Iterable[str]) -> str:
    run = read_json(results / "findings.json", RunFindings)
    folders = {name: results / "datasets" / name for name in datasets}
    found = {name: read_json(each / "findings.json", Findings) for name, each in folders.items()}
    edits = [
        f"{folder / name} was edited by hand. Delete it to have it made again."
        for folder in (*folders.values(), results)
        for name in edited_files(folder)
    ]
    lines = [*summary_lines(found, run), *_advice(found, folders), *edits]
    return "\n".join([*lines, f"The page: {results / 'report.html'}"])


def _advice(found: Found, folders: Mapping[str, Path]) -> list[str]:
    weak = []
    for name, findings in found.items():
        settings = read_json(folders[name] / "settings.json", StudySettings)
        if advice.needs_better_learner(findings, settings.learners):
            weak.append(name)
    remedy = f"add the learner `{advice.ACCURATE}`"
    line = f"No learner clearly beats guessing on {listed(weak)}: {remedy}."
    return [line] if weak else []


def summary_lines(found: Found, run: RunFindings) -> list[str]:
    """Each metric has a table of its own."""
    by_metric = {
        metric: {
            name: findings for name, findings in found.items() if findings.metric == metric.name
        }
        for metric in metrics_among(found.values())
    }
    tables = [list(_every_learner(own, metric, run)) for metric, own in by_metric.items()]
    if sum(map(len, tables)) > MOST_LINES and len(found) > 1:
        tables = [list(_best_learners(own, metric, run)) for metric, own in by_metric.items()]
    notes = [line for note in _notes(found, run) for line in textwrap.wrap(note, WIDTH)]
    return [*(line for rows in tables for line in (*aligned(rows), "")), *notes]


def _every_learner(found: Found, metric: Metric, run: RunFindings) -> Iterator[Row]:
    others = _shown_beside(metric)
    headings = metric.words, "95% interval", *(each.words for each in others), "leaves"
    yield "", *headings, _against_baseline(found)
    for name, findings in found.items():
        yield name, *[""] * len(headings), ""
        against = {
            learner: f"{STANDINGS[each.standing]} "
            f"({numbers.gap_with_unit(each.gap.difference, metric)})"
            for learner, each in verdicts.compare_with_baseline(name, findings, run).items()
        }
        records = {record.learner: record for record in findings.metrics_on("folds")}
        for learner, point in findings.at_full_size.items():
            yield (
                f"  {learner}",
                numbers.score(point.score, metric),
                numbers.score_interval(point, metric) or numbers.DASH,
                *(numbers.score(getattr(records[learner], each.name), each) for each in others),
                numbers.amount(point.leaves),
                against.get(learner, ""),
            )
        guessing = findings.metrics[0].guessing
        guessed = [numbers.score(guessing.get(each.name), each) for each in others]
        yield f"  {metric.guess}", numbers.score(findings.guessing, metric), "", *guessed, "", ""


def _shown_beside(metric: Metric) -> list[Metric]:
    """R² alone hides the size of the errors, and their size alone hides how good that is."""
    if metric.task == "classification":
        return []
    return [each for each in metrics_for(metric.task) if each != metric]


def _best_learners(found: Found, metric: Metric, run: RunFindings) -> Iterator[Row]:
    yield "", "best mean", metric.words, "leaves", "guessing", _against_baseline(found)
    for name, findings in found.items():
        best, *tied = verdicts.best_learners(findings)
        comparisons = verdicts.compare_with_baseline(name, findings, run).values()
        counts = Counter(each.standing for each in comparisons)
        yield (
            name,
            f"{best.learner} ({counted(len(tied), 'tie')})" if tied else best.learner,
            numbers.score(best.score, metric),
            numbers.amount(best.leaves),
            numbers.score(findings.guessing, metric),
            ", ".join(f"{counts[each]} {word}" for each, word in IN_BRIEF.items() if counts[each]),
        )


def _against_baseline(found: Found) -> str:
    baseline, *others = next(iter(found.values())).learners
    return f"against {baseline}" if others else ""


def _notes(found: Found, run: RunFindings) -> Iterator[str]:
    if falling := [each for each in metrics_among(found.values()) if each.lower_is_better]:
        yield f"A lower {either(falling)} is better."
    if (n_tests := verdicts.count_tests(run)) > 1:
        yield f"The verdicts allow for {n_tests:,} comparisons, by Holm's correction."
    if in_time := [name for name, findings in found.items() if findings.periods]:
        yield f"In time order, and so without intervals or tests: {listed(in_time)}."
    if run.pairs:
        yield f"Mean ranks: {ranks.mean_ranks(run, MOST_RANKS)}."
        if run.friedman:
            yield ranks.friedman(run.friedman)
        yield ranks.tally_of_pairs(run)
        yield run.limits
    if tally := verdicts.tally_of_claims(found.values()):
        yield tally
