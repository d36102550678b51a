"""Scores by class, for as many classes as a page can hold."""

import heapq
from dataclasses import dataclass

from id3core.study.findings import ClassScores, Metrics

MOST_CLASSES = 26


@dataclass(frozen=True)
class ClassView:
    classes: list[ClassScores]
    confusion: list[list[int]]
    n_left_out: int


def view_classes(metrics: Metrics) -> ClassView:
    """The commonest classes, in class order."""
    classes, confusion = metrics.classes, metrics.confusion
    kept = sorted(heapq.nlargest(MOST_CLASSES, range(len(classes)), lambda i: classes[i].tested))
    return ClassView(
        [classes[index] for index in kept],
        [[confusion[actual][predicted] for predicted in kept] for actual in kept],
        len(classes) - len(kept),
    )
