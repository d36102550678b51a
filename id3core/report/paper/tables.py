"""The tables, each a `tabular` with the caption that is true of it."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from id3core.files import write_text
from id3core.report.figures.metrics import either, metrics_for, tasks_among
from id3core.report.page import numbers
from id3core.report.page.ranks import PAIR_TESTS
from id3core.report.paper.latex import Row, escaped, stacked, tabular, wrapped
from id3core.report.paper.study import Study, has_intervals
from id3core.study.across import ALPHA
from id3core.study.findings import Findings, Pair
from id3core.study.metrics import GUESSING_THE_MEAN, METRICS, Metric
from id3core.wording import counted, percent, quantity

MOST_COLUMNS = 6  # of learners; further ones go in a block below
TITLE_WIDTH, NAME_WIDTH = 120, 62  # in points
# Weka's marks. They take no width, so that the digits stay in line.
MARKS = {"better": r"\rlap{$\,\circ$}", "worse": r"\rlap{$\,\bullet$}", "unclear": ""}
MARKS_MEAN = rf"$\circ$ is better and $\bullet$ is worse at $p < {ALPHA}$"
TARGET_HEADINGS = {"classification": ("Classes", "Largest class"), "regression": ("Mean", "SD")}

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
    makers = _datasets, _scores, _regression_scores, _tree_sizes, _ranks, _pairs
    tables = [table for make in makers if (table := make(study))]
    for table in tables:
        write_text(folder / table.file, table.body)
    return tables


def _datasets(study: Study) -> Table:
    tasks, sections = tasks_among(study.found.values()), []
    for task in tasks:
        header: Row = "Dataset", "Rows", *TARGET_HEADINGS[task], "Full size", "Tested on"
        names = [name for name, findings in study.found.items() if findings.task == task]
        sections += [
            [header],
            [_dataset_row(study.titles[name], study.found[name]) for name in names],
        ]
    caption = "The datasets. The full size is the largest training set."
    if "regression" in tasks:
        caption += " The mean and the standard deviation (SD) are the target's."
    return Table("datasets", caption, tabular("lrrrrr", *sections))


def _dataset_row(title: str, findings: Findings) -> Row:
    folds = f"{findings.repeats} $\\times$ {findings.folds} folds"
    return (
        wrapped(title, 1.3 * TITLE_WIDTH),
        f"{findings.n_rows:,}",
        *map(escaped, _target_cells(findings)),
        f"{findings.curve[-1].size:,}",
        f"{findings.folds} periods" if findings.periods else folds,
    )


def _target_cells(findings: Findings) -> tuple[str, str]:
    if findings.target:
        mean, sd = findings.target.mean, findings.target.sd
        return f"{'−' if mean < 0 else ''}{quantity(abs(mean), sd)}", quantity(sd)
    counts = findings.class_rows.values()
    return f"{len(counts):,}", percent(max(counts) / sum(counts))


def _scores(study: Study) -> Table:
    baseline, *others = study.learners
    lines = [(_scores_heading(study, name), _score_cells(study, name)) for name in study.titles]
    ranks = {learner: f"{rank:.2f}" for learner, rank in study.run.mean_ranks.items()}
    caption = _what_scores_are(study.metrics)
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


def _what_scores_are(metrics: Sequence[Metric]) -> str:
    names = [
        escaped(each.words) + (" in percent" if each.is_percentage else "") for each in metrics
    ]
    caption = f"Mean test {escaped(' or '.join(names))} at full size"
    if not (falling := [metric for metric in metrics if metric.lower_is_better]):
        return f"{caption}."
    which = "lower" if falling == metrics else f"a lower {either(falling)}"
    return f"{caption}, where {which} is better."


def _scores_heading(study: Study, dataset: str) -> str:
    """It names the dataset's metric, if others have another."""
    metric = METRICS[study.found[dataset].metric]
    label = f" ({metric.words})" if len(study.metrics) > 1 else ""
    return wrapped(study.titles[dataset] + label, TITLE_WIDTH)


def _score_cells(study: Study, dataset: str) -> dict[str, str]:
    metric, points = METRICS[study.found[dataset].metric], study.found[dataset].at_full_size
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
            link = " to " if metric.lowest < 0 else "--"  # a dash would run into a minus sign
            interval = link.join(_score(end, metric) for end in (point.low, point.high))
            lines.append(rf"\scriptsize {interval}")
        cells[learner] = stacked(lines)
    return cells


def _regression_scores(study: Study) -> Table | None:
    sections = [
        [
            (wrapped(f"{title}: {metric.words}", TITLE_WIDTH), _metric_cells(findings, metric))
            for metric in metrics_for("regression")
        ]
        for title, findings in zip(study.titles.values(), study.found.values(), strict=True)
        if findings.task == "regression"
    ]
    if not sections:
        return None
    caption = escaped(
        "Mean test R², RMSE and MAE at full size, beside always guessing the training rows' mean. "
        "RMSE and MAE are in the target's units, and lower is better."
    )
    body = _by_learner("Dataset", [*study.learners, GUESSING_THE_MEAN], *sections, align="r")
    return Table("regression_scores", caption, body)


def _metric_cells(findings: Findings, metric: Metric) -> dict[str, str]:
    records = findings.metrics_on("folds")
    scores = {record.learner: getattr(record, metric.name) for record in records}
    scores[GUESSING_THE_MEAN] = records[0].guessing.get(metric.name)
    return {name: escaped(numbers.score(score, metric)) for name, score in scores.items()}


def _tree_sizes(study: Study) -> Table | None:
    lines = _by_dataset(study, lambda name: _leaves_cells(study.found[name]))
    learners = [name for name in study.learners if any(name in cells for _, cells in lines)]
    if not learners:
        return None
    caption = "Mean number of leaves at full size. An ensemble's are those of all its trees."
    return Table("tree_sizes", caption, _by_learner("Dataset", learners, lines, align="r"))


def _leaves_cells(findings: Findings) -> dict[str, str]:
    points = findings.at_full_size.values()
    return {
        point.learner: numbers.amount(point.leaves) for point in points if point.leaves is not None
    }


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
        f"Mean rank by {study.metric_words} on {counted(len(run.datasets), 'dataset')}. The best "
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
    test = PAIR_TESTS[study.run.pair_test]
    caption = (
        "The wins, ties and losses of each row's learner against each column's, across the "
        f"datasets. Below them is $p$ by {test}, with Holm's adjustment over "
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
    return f"{100 * score:.1f}" if metric.is_percentage else escaped(numbers.score(score, metric))


def _p_value(p: float) -> str:
    return "$<0.001$" if p < 0.001 else f"{p:.3f}"
