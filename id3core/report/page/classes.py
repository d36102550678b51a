"""Scores by class, for as many classes as a page can hold."""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass

MOST_CLASSES = 26


@dataclass(frozen=True)
class ClassView:
    classes: list[Mapping]  # each with its name, tested rows, recall and precision
    confusion: list[list[int]]
    n_left_out: int


def view_classes(metrics: Mapping) -> ClassView:
    """The commonest classes, in class order."""
    classes, confusion = metrics["classes"], metrics["confusion"]
    kept = sorted(heapq.nlargest(MOST_CLASSES, range(len(classes)), lambda i: classes[i]["tested"]))
    return ClassView(
        [classes[index] for index in kept],
        [[confusion[actual][predicted] for predicted in kept] for actual in kept],
        len(classes) - len(kept),
    )
