"""Made-up findings, in the form that the workflow writes."""

from pathlib import Path

from id3core.report.page.results import DatasetResults

MARGIN = 0.02


def make_findings(accuracies, sizes=(10, 40, 70, 100), majority=0.5):
    """Flat curves at the accuracies that are given by learner."""
    curve = [
        {"learner": learner, "size": size, "accuracy": accuracy, "leaves": size / (2 + position)}
        | {"low": accuracy - MARGIN, "high": accuracy + MARGIN}
        for position, (learner, accuracy) in enumerate(accuracies.items())
        for size in sizes
    ]
    baseline, differences = next(iter(accuracies)), []
    for point in curve[len(sizes) :]:
        gap = point["accuracy"] - accuracies[baseline]
        verdict = "better" if gap > MARGIN else "worse" if gap < -MARGIN else "unclear"
        differences.append(
            {"learner": point["learner"], "baseline": baseline, "size": point["size"]}
            | {"difference": gap, "low": gap - MARGIN, "high": gap + MARGIN, "verdict": verdict}
        )
    shared = {"scored_on": "folds", "majority_baseline": majority}
    metrics = [point | shared for point in curve if point["size"] == sizes[-1]]
    return {"curve": curve, "differences": differences, "metrics": metrics, "claims": []}


def make_dataset(accuracies, **options):
    return DatasetResults("d", "D", None, Path(), make_findings(accuracies, **options), {}, [])
