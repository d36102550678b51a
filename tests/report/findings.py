"""Made-up findings."""

from pathlib import Path

import numpy as np
from msgspec.structs import asdict, replace

from id3core.report.page.results import DatasetResults
from id3core.report.page.verdicts import compare_with_baseline
from id3core.study.across import compare_datasets
from id3core.study.findings import (
    CurvePoint,
    Difference,
    Findings,
    Metrics,
    NumericTarget,
    Period,
    Scatter,
)
from id3core.table.distribution import Distribution

MARGIN = 0.02


def make_findings(accuracies, sizes=(10, 40, 70, 100), majority=0.5):
    """Flat curves at the accuracies that are given by learner."""
    curve = [
        CurvePoint(learner, size, score, score, score - MARGIN, score + MARGIN, size / (2 + at))
        for at, (learner, score) in enumerate(accuracies.items())
        for size in sizes
    ]
    baseline, differences = next(iter(accuracies)), []
    for point in curve[len(sizes) :]:
        gap = point.accuracy - accuracies[baseline]
        verdict = "better" if gap > MARGIN else "worse" if gap < -MARGIN else "unclear"
        p = 0.5 if verdict == "unclear" else 1e-6
        differences.append(
            Difference(
                point.learner, baseline, point.size, gap, gap - MARGIN, gap + MARGIN, verdict, p
            )
        )
    metrics = [
        Metrics(
            learner=point.learner,
            scored_on="folds",
            size=point.size,
            accuracy=point.accuracy,
            low=point.low,
            high=point.high,
            majority_baseline=majority,
            balanced_accuracy=point.accuracy,
            auc=point.accuracy,
            log_loss=1 - point.accuracy,
            cost=None,
            guessing={"accuracy": majority},
            training_accuracy=1,
            leaves=point.leaves,
            classes=[],
            confusion=[],
        )
        for point in curve
        if point.size == sizes[-1]
    ]
    return Findings(
        metric="accuracy",
        guessing=majority,
        curve=curve,
        differences=differences,
        metrics=metrics,
        claims=[],
        notes=[],
        class_rows={},
        repeats=2,
        folds=5,
    )


def by_log_loss(findings):
    """The same numbers taken for log losses, so that each verdict is the other way round."""
    opposite = {"better": "worse", "worse": "better", "unclear": "unclear"}
    gaps = [replace(gap, verdict=opposite[gap.verdict]) for gap in findings.differences]
    return replace(findings, metric="log_loss", differences=gaps)


def of_numbers(findings, metric="r2", actual=range(100)):
    """The same scores taken for a regression's. Each learner predicts the actual values."""
    actual = [float(value) for value in actual]
    guessing = {"r2": -0.0001, "rmse": 3.0, "mae": 2.5} | {metric: findings.guessing}
    metrics = [
        Metrics(
            learner=each.learner,
            scored_on="folds",
            size=each.size,
            guessing=guessing,
            leaves=each.leaves,
            scatter=Scatter(len(actual), actual, actual),
            **{"r2": 0.5, "rmse": 2.0, "mae": 1.5} | {metric: each.accuracy},
        )
        for each in findings.metrics
    ]
    target = NumericTarget(**asdict(Distribution.of(np.array(actual))), name="y", rows=len(actual))
    return replace(findings, metric=metric, metrics=metrics, target=target)


def in_time(findings):
    gaps = [
        replace(gap, low=None, high=None, p=None, verdict="unclear") for gap in findings.differences
    ]
    curve = [replace(point, low=None, high=None) for point in findings.curve]
    return replace(findings, curve=curve, differences=gaps, periods=[Period("1", "2", 10, {})])


def with_p(findings, p):
    return replace(findings, differences=[replace(gap, p=p) for gap in findings.differences])


def make_run(*found, outside=()):
    """What is found across datasets named d1, d2 and so on, and the results of each."""
    named = {f"d{number}": findings for number, findings in enumerate(found, 1)}
    run = compare_datasets(named)
    trees = [learner for learner in found[0].learners if learner not in outside]
    return run, [
        DatasetResults(
            name,
            name.upper(),
            Path(),
            each,
            compare_with_baseline(name, each, run),
            trees,
            None,
            [],
        )
        for name, each in named.items()
    ]


def make_dataset(findings, outside=()):
    _, [dataset] = make_run(findings, outside=outside)
    return dataset
