"""Write the findings as small tables, and as the study's trace."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from id3core.files import StrPath, write_json, write_text
from id3core.study.findings import Findings
from id3core.table.table import Column
from id3core.table.write import write_columns

SUMMARY = ("learner", "size", "accuracy", "low", "high", "leaves")
COMPARISON = ("learner", "baseline", "size", "difference", "low", "high", "verdict")
METRICS = (
    "learner",
    "scored_on",
    "size",
    "accuracy",
    "low",
    "high",
    "majority_baseline",
    "balanced_accuracy",
    "leaves",
)
CLAIMS = ("claim", "measured", "verdict")
# Each table's file and columns, and the field of the findings that has its lines.
RUN_TABLES = (
    ("summary.csv", SUMMARY, "curve"),
    ("comparison.csv", COMPARISON, "differences"),
    ("metrics.csv", METRICS, "metrics"),
    ("claims.csv", CLAIMS, "claims"),
)


def write_rows(path: StrPath, headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """None is an empty cell."""
    columns = []
    for at, heading in enumerate(headings):
        cells = ["" if row[at] is None else row[at] for row in rows]
        columns.append(Column.categorical(heading, np.arange(len(cells)), cells))
    write_columns(path, columns)


def write_run_tables(results: Path, found: Mapping[str, Findings]) -> None:
    """`found` is by dataset."""
    for name, headings, field in RUN_TABLES:
        rows = [
            (dataset, *(getattr(record, heading) for heading in headings))
            for dataset, findings in found.items()
            for record in getattr(findings, field)
        ]
        write_rows(results / name, ("dataset", *headings), rows)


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
                lines.append(f"Classification Accuracy for {name} Tree: {point.accuracy}")
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)
