"""Made-up findings."""

from pathlib import Path

from msgspec.structs import astuple

from id3core.report.page.results import DatasetResults
from id3core.study.findings import CurvePoint, Difference, Findings, Metrics

MARGIN = 0.02


def make_findings(accuracies, sizes=(10, 40, 70, 100), majority=0.5):
    """Flat curves at the accuracies that are given by learner."""
    curve = [
        CurvePoint(learner, size, accuracy, accuracy - MARGIN, accuracy + MARGIN, size / (2 + at))
        for at, (learner, accuracy) in enumerate(accuracies.items())
        for size in sizes
    ]
    baseline, differences = next(iter(accuracies)), []
    for point in curve[len(sizes) :]:
        gap = point.accuracy - accuracies[baseline]
        verdict = "better" if gap > MARGIN else "worse" if gap < -MARGIN else "unclear"
        differences.append(
            Difference(
                point.learner, baseline, point.size, gap, gap - MARGIN, gap + MARGIN, verdict
            )
        )
    metrics = [
        Metrics(*astuple(point), "folds", majority, point.accuracy, classes=[], confusion=[])
        for point in curve
        if point.size == sizes[-1]
    ]
    return Findings(
        curve, differences, metrics, claims=[], notes=[], class_rows={}, repeats=2, folds=5
    )


def make_dataset(accuracies, **options):
    return DatasetResults("d", "D", Path(), make_findings(accuracies, **options), None, [])
