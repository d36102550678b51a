"""The tables, each a `tabular` with the caption that is true of it."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from id3core.files import write_text
from id3core.report.page.numbers import amount
from id3core.report.paper.latex import Row, escaped, stacked, tabular, wrapped
from id3core.report.paper.study import Study, has_intervals
from id3core.study.across import ALPHA
from id3core.study.findings import Findings, Pair
from id3core.study.metrics import Metric
from id3core.wording import counted, percent

MOST_COLUMNS = 6  # of learners; further ones go in a block below
TITLE_WIDTH, NAME_WIDTH = 120, 62  # in points
# Weka's marks. They take no width, so that the digits stay in line.
MARKS = {"better": r"\rlap{$\,\circ$}", "worse": r"\rlap{$\,\bullet$}", "unclear": ""}
MARKS_MEAN = rf"$\circ$ is better and $\bullet$ is worse at $p < {ALPHA}$"

Line = tuple[str, Mapping[str, str]]  # a row's heading, and its cells by learner


class Table(NamedTuple):
    name: str
    caption: str
    body: str

    @property
    def file(self) -> str:
        return f"tables/{self.name}.tex"


def write_tables(folder: Path, study: Study) -> list[Table]:
    """Those that have something to show."""
    makers = _datasets, _scores, _tree_sizes, _ranks, _pairs
    tables = [table for make in makers if (table := make(study))]
    for table in tables:
        write_text(folder / table.file, table.body)
    return tables


def _datasets(study: Study) -> Table:
    rows = []
    for name, findings in study.found.items():
        counts = findings.class_rows.values()
        largest = escaped(percent(max(counts) / sum(counts)))
        numbers = f"{sum(counts):,}", f"{len(counts):,}", largest, f"{findings.curve[-1].size:,}"
        folds = f"{findings.repeats} $\\times$ {findings.folds} folds"
        tested_on = f"{findings.folds} periods" if findings.periods else folds
        rows.append((wrapped(study.titles[name], 1.3 * TITLE_WIDTH), *numbers, tested_on))
    header = "Dataset", "Rows", "Classes", "Largest class", "Full size", "Tested on"
    caption = "The datasets. The full size is the largest training set."
    return Table("datasets", caption, tabular("lrrrrr", [header], rows))


def _scores(study: Study) -> Table:
    metric, (baseline, *others) = study.metric, study.learners
    lines = _by_dataset(study, lambda name: _score_cells(study, name))
    ranks = {learner: f"{rank:.2f}" for learner, rank in study.run.mean_ranks.items()}
    unit = " in percent" if metric.is_percentage else ""
    caption = f"Mean test {metric.words}{unit} at full size"
    caption += ", where lower is better." if metric.lower_is_better else "."
    if any(map(has_intervals, study.found.values())):
        caption += r" Below it is the 95\% interval, by Nadeau and Bengio's corrected $t$."
    if others:
        caption += " The best of each dataset, as rounded, is bold."
    if any(effect.p_holm is not None for effect in study.run.effects):
        caption += (
            f" Against {escaped(baseline)}, {MARKS_MEAN}, with Holm's adjustment over all "
            "datasets and learners."
        )
    if any(findings.periods for findings in study.found.values()):
        caption += " A dataset in time order has no intervals and no tests."
    footer = [("Mean rank", ranks)] if others else []
    return Table("scores", caption, _by_learner("Dataset", study.learners, lines, footer))


def _score_cells(study: Study, dataset: str) -> dict[str, str]:
    metric, points = study.metric, study.found[dataset].at_full_size
    best_of = min if metric.lower_is_better else max
    best = _score(best_of(point.score for point in points.values()), metric)
    marks = {
        each.learner: MARKS[each.verdict] for each in study.run.effects if each.dataset == dataset
    }
    cells = {}
    for learner, point in points.items():
        score = _score(point.score, metric)
        if score == best and len(points) > 1:
            score = rf"\textbf{{{score}}}"
        lines = [score + marks.get(learner, "")]
        if point.low is not None and point.high is not None:
            lines.append(rf"\scriptsize {_score(point.low, metric)}--{_score(point.high, metric)}")
        cells[learner] = stacked(lines)
    return cells


def _tree_sizes(study: Study) -> Table | None:
    lines = _by_dataset(study, lambda name: _leaves_cells(study.found[name]))
    if not (learners := list(lines[0][1])):
        return None
    caption = "Mean number of leaves at full size. An ensemble's are those of all its trees."
    return Table("tree_sizes", caption, _by_learner("Dataset", learners, lines, align="r"))


def _leaves_cells(findings: Findings) -> dict[str, str]:
    points = findings.at_full_size.values()
    return {point.learner: amount(point.leaves) for point in points if point.leaves is not None}


def _ranks(study: Study) -> Table | None:
    run = study.run
    if len(run.mean_ranks) == 1:
        return None
    rows = [
        (wrapped(name, 2 * TITLE_WIDTH), f"{rank:.2f}") for name, rank in run.mean_ranks.items()
    ]
    tests: list[Row] = []
    if run.friedman:
        tests = [
            (rf"Friedman's $\chi^2_{{{len(rows) - 1}}}$", f"{run.friedman.statistic:.2f}"),
            ("$p$", _p_value(run.friedman.p)),
            (
                rf"Nemenyi's critical difference, $\alpha = {ALPHA}$",
                f"{run.friedman.critical_difference:.2f}",
            ),
        ]
    caption = (
        f"Mean rank by {study.metric.words} on {counted(len(run.datasets), 'dataset')}. The best "
        f"rank is 1, and ties share their places. {escaped(run.limits)}"
    )
    return Table("ranks", caption.strip(), tabular("lr", [("Learner", "Mean rank")], rows, tests))


def _pairs(study: Study) -> Table | None:
    if not study.run.pairs:
        return None
    ranked, lines = list(study.run.mean_ranks), []
    for learner in ranked:
        own = (pair for pair in study.run.pairs if pair.learner == learner)
        lines.append((wrapped(learner, TITLE_WIDTH), {each.other: _pair(each) for each in own}))
    caption = (
        "The wins, ties and losses of each row's learner against each column's, across the "
        "datasets. Below them is $p$ by Wilcoxon's signed-rank test, with Holm's adjustment over "
        f"all pairs: {MARKS_MEAN}. {escaped(study.run.limits)}"
    )
    return Table("pairs", caption.strip(), _by_learner("Learner", ranked[1:], lines))


def _pair(pair: Pair) -> str:
    record = f"{pair.wins}/{pair.ties}/{pair.losses}{MARKS[pair.verdict]}"
    return stacked([record, rf"\scriptsize {_p_value(pair.p_holm)}"])


def _by_dataset(study: Study, cells: Callable[[str], Mapping[str, str]]) -> list[Line]:
    return [(wrapped(title, TITLE_WIDTH), cells(name)) for name, title in study.titles.items()]


def _by_learner(
    corner: str, learners: Sequence[str], *sections: Sequence[Line], align: str = "c"
) -> str:
    """A column for each learner, in blocks that are narrow enough for a page."""
    n_blocks = math.ceil(len(learners) / MOST_COLUMNS)
    n_columns = math.ceil(len(learners) / n_blocks)
    parts: list[list[Row]] = []
    for start in range(0, len(learners), n_columns):
        block = learners[start : start + n_columns]
        parts.append([(corner, *(wrapped(name, NAME_WIDTH, align, "b") for name in block))])
        for lines in sections:
            rows = [(head, *(cells.get(name, "") for name in block)) for head, cells in lines]
            parts.append([row for row in rows if any(row[1:])])
    return tabular("l" + align * n_columns, *parts)


def _score(score: float, metric: Metric) -> str:
    return f"{100 * score:.1f}" if metric.is_percentage else f"{score:.3f}"


def _p_value(p: float) -> str:
    return "$<0.001$" if p < 0.001 else f"{p:.3f}"
