"""From one dataset's scores to its findings."""

from collections.abc import Iterable, Sequence

import numpy as np

from id3core.files import StrPath
from id3core.model.file import load_model
from id3core.study.claims import judge
from id3core.study.findings import Findings, Metrics
from id3core.study.metrics import cross_validated, on_test_file
from id3core.study.scores import Outcome
from id3core.study.settings import Claim
from id3core.study.statistics import curve_points, differences
from id3core.table.file import read_table
from id3core.table.splits import Splits, cautions
from id3core.table.table import Table

ONE_REPEAT = (
    "With one repeat the intervals are too narrow at small sizes, so only the full size gets a "
    "verdict."
)


def score_final_trees(
    test_file: StrPath, learners: Iterable[str], model_files: Iterable[StrPath], threads: int
) -> list[Metrics]:
    test = read_table(test_file)
    return [
        on_test_file(learner, load_model(path), test, threads)
        for learner, path in zip(learners, model_files, strict=True)
    ]


def summarise(
    table: Table,
    splits: Splits,
    outcome: Outcome,
    claims: Sequence[Claim],
    tested: Sequence[Metrics] = (),
) -> Findings:
    curve, (baseline, *others) = curve_points(outcome), outcome.learners
    classes = table.target.values
    class_rows = np.bincount(table.target.data, minlength=len(classes))
    return Findings(
        curve,
        differences=[point for name in others for point in differences(outcome, name, baseline)],
        metrics=[*cross_validated(outcome, splits, table.target), *tested],
        claims=[judge(claim, outcome, curve) for claim in claims],
        notes=cautions(table, splits.n_folds) + ([ONE_REPEAT] if len(splits.fold) == 1 else []),
        class_rows=dict(zip(map(str, classes), class_rows.tolist(), strict=True)),
        repeats=len(splits.fold),
        folds=splits.n_folds,
    )
