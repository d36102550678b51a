"""Write the findings as small tables, and as the study's trace."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import asdict

from id3core.files import StrPath, write_json, write_text
from id3core.study.across import compare_datasets
from id3core.study.findings import CurvePoint, Findings, Pair, RunFindings
from id3core.table.table import Column
from id3core.table.write import write_columns

SUMMARY = ("learner", "size", "accuracy", "low", "high", "leaves", "metric", "score")
COMPARISON = (
    *("learner", "baseline", "size", "difference", "low", "high", "verdict"),
    *("metric", "p", "p_holm", "verdict_holm"),
)
METRICS = (
    *("learner", "scored_on", "size", "accuracy", "low", "high", "majority_baseline"),
    *("balanced_accuracy", "leaves", "auc", "log_loss", "training_accuracy", "cost"),
    *("r2", "rmse", "mae", "training_r2"),
    *("mean_baseline_r2", "mean_baseline_rmse", "mean_baseline_mae"),
)
CLAIMS = ("claim", "measured", "verdict")
RANKS = (
    *("learner", "mean_rank", "metric", "datasets"),
    *("friedman_statistic", "friedman_p", "critical_difference"),
)

Line = dict[str, Any]  # by heading


def write_rows(path: StrPath, headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """None is an empty cell."""
    columns = []
    for at, heading in enumerate(headings):
        cells = ["" if row[at] is None else row[at] for row in rows]
        columns.append(Column.categorical(heading, np.arange(len(cells)), cells))
    write_columns(path, columns)


def write_run_tables(results: Path, found: Mapping[str, Findings]) -> None:
    """`found` is by dataset."""
    across = compare_datasets(found)
    write_json(results / "findings.json", across)

    def lines(field: str) -> list[Line]:
        return [
            {"dataset": dataset, "metric": findings.metric, **asdict(record)}
            for dataset, findings in found.items()
            for record in getattr(findings, field)
        ]

    def write(name: str, headings: Sequence[str], lines: Sequence[Line]) -> None:
        write_rows(results / name, headings, [[*map(line.get, headings)] for line in lines])

    write("summary.csv", ("dataset", *SUMMARY), lines("curve"))
    write("comparison.csv", ("dataset", *COMPARISON), _with_effects(lines("differences"), across))
    write("metrics.csv", ("dataset", *METRICS), [*map(_with_mean_baseline, lines("metrics"))])
    write("claims.csv", ("dataset", *CLAIMS), lines("claims"))
    write("ranks.csv", RANKS, _ranks(across))
    write("pairs.csv", Pair.__struct_fields__, [*map(asdict, across.pairs)])


def _with_mean_baseline(line: Line) -> Line:
    return line | {f"mean_baseline_{name}": score for name, score in line["guessing"].items()}


def _with_effects(lines: list[Line], across: RunFindings) -> list[Line]:
    at_full_size = {(line["dataset"], line["learner"]): line for line in lines}
    for effect in across.effects:
        line = at_full_size[effect.dataset, effect.learner]
        line.update(p_holm=effect.p_holm, verdict_holm=effect.verdict)
    return lines


def _ranks(across: RunFindings) -> list[Line]:
    shared: dict[str, Any] = {"metric": across.metric, "datasets": len(across.datasets)}
    if friedman := across.friedman:
        shared["friedman_statistic"], shared["friedman_p"] = friedman.statistic, friedman.p
        shared["critical_difference"] = friedman.critical_difference
    ranks = across.mean_ranks.items()
    return [{"learner": learner, "mean_rank": rank, **shared} for learner, rank in ranks]


def write_findings(folder: Path, findings: Findings) -> None:
    write_json(folder / "findings.json", findings)
    _write_classes(folder / "classes.csv", findings)
    _write_confusion(folder / "confusion.csv", findings)
    write_text(folder / "trace.txt", _trace(findings))


def _write_classes(path: StrPath, findings: Findings) -> None:
    rows = [
        (metrics.learner, metrics.scored_on, each.label, each.tested, each.recall, each.precision)
        for metrics in findings.metrics
        for each in metrics.classes
    ]
    write_rows(path, ("learner", "scored_on", "class", "tested", "recall", "precision"), rows)


def _write_confusion(path: StrPath, findings: Findings) -> None:
    rows = [
        (metrics.learner, metrics.scored_on, actual.label, predicted.label, count)
        for metrics in findings.metrics
        for actual, counts in zip(metrics.classes, metrics.confusion, strict=True)
        for predicted, count in zip(metrics.classes, counts, strict=True)
        if count
    ]
    write_rows(path, ("learner", "scored_on", "actual", "predicted", "count"), rows)


def _trace(findings: Findings) -> str:
    """The study's trace: for each size, its line and then one for each learner, last first."""
    blocks = []
    for size in sorted({point.size for point in findings.curve}):
        lines = [f"Number of Training Instances: {size}"]
        for point in reversed(findings.curve):
            if point.size == size:
                name = point.learner[0].upper() + point.learner[1:]
                kind = "Learner" if point.leaves is None else "Tree"
                measure, value = _traced(findings, point)
                lines.append(f"{measure} for {name} {kind}: {value}")
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def _traced(findings: Findings, point: CurvePoint) -> tuple[str, float]:
    if point.accuracy is None:
        return findings.metric.upper(), point.score
    return "Classification Accuracy", point.accuracy
