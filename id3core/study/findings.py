"""Everything that a run found about one dataset, as the data behind its tables and figures."""

from collections.abc import Mapping, Sequence

import numpy as np

from id3core.files import StrPath
from id3core.study.claims import judge
from id3core.study.metrics import cross_validated
from id3core.study.protocol import cautions, count_folds
from id3core.study.records import Outcome, Record, write_records
from id3core.study.statistics import curve_points, differences
from id3core.table.table import Table


def find(
    table: Table,
    splits: np.ndarray,
    outcome: Outcome,
    learners: Sequence[str],
    claims: Sequence[Mapping],
) -> Record:
    curve, notes = curve_points(outcome, learners), cautions(table, count_folds(splits))
    if len(splits) == 1:
        notes.append(
            "With one repeat the intervals are too narrow at small sizes, so only the full size "
            "gets a verdict."
        )
    return {
        "curve": curve,
        "differences": differences(outcome, learners, learners[0]),
        "metrics": cross_validated(outcome, splits, table.target, learners),
        "claims": [judge(claim, outcome, curve) for claim in claims],
        "notes": notes,
    }


def write_classes(path: StrPath, findings: Record) -> None:
    rows = [metrics | each for metrics in findings["metrics"] for each in metrics["classes"]]
    write_records(path, ("learner", "scored_on", "class", "tested", "recall", "precision"), rows)


def write_confusion(path: StrPath, findings: Record) -> None:
    rows = [
        metrics | {"actual": actual["class"], "predicted": predicted["class"], "count": count}
        for metrics in findings["metrics"]
        for actual, counts in zip(metrics["classes"], metrics["confusion"], strict=True)
        for predicted, count in zip(metrics["classes"], counts, strict=True)
        if count
    ]
    write_records(path, ("learner", "scored_on", "actual", "predicted", "count"), rows)
