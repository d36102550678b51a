"""Write the findings as small tables, and as the study's trace."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from id3core.files import StrPath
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


def write_rows(path: StrPath, headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """None is an empty cell."""
    columns = []
    for at, heading in enumerate(headings):
        cells = ["" if row[at] is None else row[at] for row in rows]
        columns.append(Column.categorical(heading, np.arange(len(cells)), cells))
    write_columns(path, columns)


def write_by_dataset(
    path: StrPath,
    headings: Sequence[str],
    datasets: Sequence[str],
    records: Iterable[Sequence[object]],
) -> None:
    """These fields of each dataset's records."""
    rows = [
        (dataset, *(getattr(record, heading) for heading in headings))
        for dataset, own in zip(datasets, records, strict=True)
        for record in own
    ]
    write_rows(path, ("dataset", *headings), rows)


def write_classes(path: StrPath, findings: Findings) -> None:
    rows = [
        (metrics.learner, metrics.scored_on, each.label, each.tested, each.recall, each.precision)
        for metrics in findings.metrics
        for each in metrics.classes
    ]
    write_rows(path, ("learner", "scored_on", "class", "tested", "recall", "precision"), rows)


def write_confusion(path: StrPath, findings: Findings) -> None:
    rows = [
        (metrics.learner, metrics.scored_on, actual.label, predicted.label, count)
        for metrics in findings.metrics
        for actual, counts in zip(metrics.classes, metrics.confusion, strict=True)
        for predicted, count in zip(metrics.classes, counts, strict=True)
        if count
    ]
    write_rows(path, ("learner", "scored_on", "actual", "predicted", "count"), rows)


def trace(findings: Findings) -> str:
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
