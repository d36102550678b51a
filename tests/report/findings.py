"""Made-up findings."""

from pathlib import Path

from id3core.report.page.results import DatasetResults
from id3core.study.findings import CurvePoint, Difference, Findings, Metrics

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


def make_dataset(accuracies, **options):
    return DatasetResults("d", "D", Path(), make_findings(accuracies, **options), None, [])
