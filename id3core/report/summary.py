"""A run's result in about a screenful, for the terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from id3core.files import read_json
from id3core.provenance import edited_files
from id3core.report.page import advice, numbers, ranks, verdicts
from id3core.report.page.verdicts import STANDINGS, Standing
from id3core.study.findings import Findings, RunFindings
from id3core.study.metrics import METRICS
from id3core.study.settings import StudySettings
from id3core.wording import aligned, counted, listed

MOST_LINES = 26  # of a table with every learner; a longer one gives way to a line a dataset
MOST_RANKS = 5
WIDTH = 100
IN_BRIEF: dict[Standing, str] = {**STANDINGS, "unclear": "unclear"}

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


def _advice(found: Mapping[str, Findings], folders: Mapping[str, Path]) -> list[str]:
    settings = read_json(next(iter(folders.values())) / "settings.json", StudySettings)
    weak = [name for name in found if advice.needs_better_learner(found[name], settings.learners)]
    remedy = f"add the learner `{advice.ACCURATE}`"
    line = f"No learner clearly beats guessing on {listed(weak)}: {remedy}."
    return [line] if weak else []


def summary_lines(found: Mapping[str, Findings], run: RunFindings) -> list[str]:
    """`found` is by dataset."""
    rows = list(_every_learner(found, run))
    if len(rows) > MOST_LINES and len(found) > 1:
        rows = list(_best_learners(found, run))
    notes = [line for note in _notes(found, run) for line in textwrap.wrap(note, WIDTH)]
    return [*aligned(rows), "", *notes]


def _every_learner(found: Mapping[str, Findings], run: RunFindings) -> Iterator[Row]:
    metric = METRICS[run.metric]
    yield "", metric.words, "95% interval", "leaves", _against_baseline(found)
    for name, findings in found.items():
        yield name, "", "", "", ""
        against = {
            learner: f"{STANDINGS[each.standing]} "
            f"({numbers.gap_with_unit(each.gap.difference, metric)})"
            for learner, each in verdicts.compare_with_baseline(name, findings, run).items()
        }
        for learner, point in findings.at_full_size.items():
            yield (
                f"  {learner}",
                numbers.score(point.score, metric),
                numbers.score_interval(point, metric) or numbers.DASH,
                numbers.amount(point.leaves),
                against.get(learner, ""),
            )
        yield f"  {metric.guess}", numbers.score(findings.guessing, metric), "", "", ""


def _best_learners(found: Mapping[str, Findings], run: RunFindings) -> Iterator[Row]:
    metric = METRICS[run.metric]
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


def _against_baseline(found: Mapping[str, Findings]) -> str:
    baseline, *others = next(iter(found.values())).learners
    return f"against {baseline}" if others else ""


def _notes(found: Mapping[str, Findings], run: RunFindings) -> Iterator[str]:
    if METRICS[run.metric].lower_is_better:
        yield f"A lower {METRICS[run.metric].words} is better."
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
