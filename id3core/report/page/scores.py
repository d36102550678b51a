"""The tables of scores: by metric, by training size and by period."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from id3core.model.option_values import Costs
from id3core.report.figures.metrics import metrics_for
from id3core.report.page import numbers
from id3core.report.page.results import DatasetResults
from id3core.report.page.trees import TreeView
from id3core.study.findings import CurvePoint, Difference, Metrics, ScoredOn
from id3core.study.metrics import COST, METRICS, R2, Metric
from id3core.wording import counted, listed, percent

MOST_SIZES = 30


class Cell(NamedTuple):
    value: str
    interval: str = ""


class ScoreTable(NamedTuple):
    title: str
    rows: dict[str, dict[str, Cell]]  # by learner and then heading; the last row is the guess
    headings: list[str]
    note: str


def score_tables(dataset: DatasetResults, trees: Mapping[str, TreeView]) -> list[ScoreTable]:
    final_leaves = {learner: tree.n_leaves for learner, tree in trees.items()}
    sources: list[ScoredOn] = ["folds", "test_source"] if dataset.has_test_file else ["folds"]
    return [_table(dataset, scored_on, final_leaves) for scored_on in sources]


def _table(
    dataset: DatasetResults, scored_on: ScoredOn, final_leaves: Mapping[str, int]
) -> ScoreTable:
    records = dataset.findings.metrics_on(scored_on)
    rows = {each.learner: _row(dataset, each, final_leaves.get(each.learner)) for each in records}
    headings = [
        heading
        for heading in rows[dataset.baseline]
        if any(row[heading].value != numbers.DASH for row in rows.values())
    ]
    guessed = _guessed(records[0])
    # The cheapest class need not be the commonest, so neither could name the whole row.
    guess = "guessing" if COST.name in records[0].guessing else dataset.metric.guess
    rows[guess] = {name: guessed.get(name, Cell("")) for name in headings}
    note = _note(dataset) if scored_on == "folds" else ""
    return ScoreTable(_title(dataset, records[0]), rows, headings, note)


def _row(dataset: DatasetResults, record: Metrics, final_leaves: int | None) -> dict[str, Cell]:
    chosen = dataset.metric
    row = {
        numbers.heading(metric): Cell(numbers.score(getattr(record, metric.name), metric))
        for metric in (chosen, *metrics_for(chosen.task))
    }
    row["Training accuracy"] = Cell(percent(record.training_accuracy))
    row[f"Training {R2.words}"] = Cell(numbers.score(record.training_r2, R2))
    if record.scored_on == "test_source":
        return row | {"Leaves": Cell(numbers.amount(record.leaves))}
    # For balanced accuracy, the folds' mean thus takes the place of the pooled value.
    point = dataset.findings.at_full_size[record.learner]
    return row | {
        numbers.heading(chosen): _score_cell(point, chosen),
        "Leaves of the final tree": Cell(numbers.amount(final_leaves)),
        "Mean leaves in the folds": Cell(numbers.amount(record.leaves)),
    }


def _guessed(record: Metrics) -> dict[str, Cell]:
    return {
        numbers.heading(METRICS[name]): Cell(numbers.score(score, METRICS[name]))
        for name, score in record.guessing.items()
    }


def _title(dataset: DatasetResults, record: Metrics) -> str:
    rows = counted(record.size, "training row")
    if record.scored_on == "test_source":
        return "Final models on the test file"
    if dataset.is_in_time:
        return f"Mean scores over {dataset.findings.folds} periods, at up to {rows}"
    return f"Cross-validated scores at {rows}"


def _note(dataset: DatasetResults) -> str:
    sentences = []
    if target := dataset.findings.target:
        sentences.append(f"RMSE and MAE are in the units of “{target.name}”, and lower is better.")
    if dataset.costs:
        sentences.append(_prices(dataset.costs))
        sentences.append(
            "Guessing takes the cheapest class for cost, and the commonest for accuracy."
        )
    if dataset.trees:
        sentences.append(
            "The final tree is the one shown below. It learns from the whole table, so its size "
            "can differ from the mean of the trees that were scored."
        )
    points = dataset.findings.at_full_size.values()
    if any(point.leaves and point.learner not in dataset.trees for point in points):
        sentences.append("An ensemble's leaves are the total of its trees.")
    return " ".join(sentences)


def _prices(costs: Costs) -> str:
    prices = [
        f"“{actual}” for “{predicted}” costs {cost:,g}"
        for actual, by_prediction in costs.items()
        for predicted, cost in by_prediction.items()
        if actual != predicted
    ]
    return (
        f"Mistaking {listed(prices)}, and any other mistake 1."
        if prices
        else "Every mistake costs 1."
    )


class CurveTables(NamedTuple):
    rows: dict[str, dict[int, list[Cell]]]  # by learner and size: the score, and any difference
    n_sizes: int
    step: int  # one size in this many is shown, counting down from the full size


def curve_tables(dataset: DatasetResults) -> CurveTables:
    n_sizes = len(dataset.curve(dataset.baseline))
    step = math.ceil(n_sizes / MOST_SIZES)
    rows = {}
    for learner in dataset.findings.learners:
        shown = dataset.curve(learner)[(n_sizes - 1) % step :: step]
        by_size = {point.size: [_score_cell(point, dataset.metric)] for point in shown}
        for gap in dataset.differences(learner):
            if gap.size in by_size:
                by_size[gap.size].append(gap_cell(gap, dataset.metric))
        rows[learner] = by_size
    return CurveTables(rows, n_sizes, step)


def _score_cell(point: CurvePoint, metric: Metric) -> Cell:
    return Cell(numbers.score(point.score, metric), numbers.score_interval(point, metric))


def gap_cell(gap: Difference, metric: Metric) -> Cell:
    return Cell(numbers.gap(gap.difference, metric), numbers.gap_interval(gap, metric))
