"""All that a study needs of a learner once it has learned, and how our trees provide it."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from id3core.model.model import Model
from id3core.table.table import Table

MOST_PROBABILITIES = 20_000_000  # rows × classes; each is held for every learner and repeat


def has_room_for_probabilities(table: Table) -> bool:
    if table.is_regression:
        return False
    n_classes = len(table.target.values)
    return n_classes == 2 or len(table) * n_classes <= MOST_PROBABILITIES


def classes_of_leaves(model: Model) -> list[int]:
    """The positions of the classes that some leaf predicts, the commonest in training first."""
    nodes, rows = model.tree.nodes, model.tree.counts[0]
    predicted = np.unique(nodes["majority"][nodes["n_children"] == 0])
    return sorted(predicted.tolist(), key=rows.item, reverse=True)


def classes_for_rules(model: Model, most: int) -> list[int]:
    """Those whose rules to show. Of two, even one that no leaf predicts, as a tree may rank it."""
    predicted = classes_of_leaves(model)
    return [predicted[0], 1 - predicted[0]] if len(model.classes) == 2 else predicted[:most]


class Predictions(NamedTuple):
    values: np.ndarray  # positions among the target's classes, or numbers
    probabilities: np.ndarray | None  # by row and class


class Fitted(Protocol):
    @property
    def n_rows(self) -> int:
        """How many rows it learned from."""

    @property
    def class_rows(self) -> np.ndarray:
        """Their number by class. A numeric target counts as one class."""

    @property
    def target_mean(self) -> float:
        """Their mean, if the target is numeric; otherwise NaN."""

    @property
    def training_score(self) -> float:
        """Its accuracy on those rows, or its R²."""

    @property
    def leaves(self) -> int | None: ...

    @property
    def depth(self) -> int | None: ...

    def predict(self, table: Table, with_probabilities: bool) -> Predictions: ...


@dataclass(frozen=True)
class FittedTree:
    model: Model
    threads: int = 1

    @property
    def n_rows(self) -> int:
        return int(self.class_rows.sum())

    @property
    def class_rows(self) -> np.ndarray:
        return self.model.tree.counts[0]

    @property
    def target_mean(self) -> float:
        moments = self.model.tree.moments
        return math.nan if moments is None else moments["mean"].item(0)

    @property
    def training_score(self) -> float:
        """From the nodes' records. A node predicts for those of its rows that reach no child."""
        return (_training_r2 if self.model.is_regression else _training_accuracy)(self.model)

    @property
    def leaves(self) -> int:
        return self.model.tree.n_leaves

    @property
    def depth(self) -> int:
        return self.model.tree.depth

    def predict(self, table: Table, with_probabilities: bool) -> Predictions:
        reached = self.model.reach(table.attributes, len(table), self.threads)
        probabilities = self.model.probabilities(reached) if with_probabilities else None
        return Predictions(self.model.predictions(reached), probabilities)


def _training_accuracy(model: Model) -> float:
    """Every point of a curve needs this, and `Tree.stopped` would search for each cell's parent."""
    tree = model.tree
    counts, majority = tree.counts, tree.nodes["majority"]
    in_majority = counts.of_class(majority).sum()
    passed_on = counts.of_class(majority[tree.parents])[1:].sum()
    return float((in_majority - passed_on) / counts.totals[0])


def _training_r2(model: Model) -> float:
    """n rows that are all predicted as p have the squared error n · (variance + (mean − p)²)."""
    tree = model.tree
    assert tree.moments is not None
    rows, mean, variance = tree.counts.totals, tree.moments["mean"], tree.moments["variance"]
    if not variance[0]:
        return math.nan
    parents, predicted = tree.parents, model.predictions(np.arange(len(rows)))

    def over_children(values: np.ndarray) -> np.ndarray:
        return np.bincount(parents[1:], values[1:], len(rows))

    as_leaf = rows * (variance + (mean - predicted) ** 2)
    passed_on = over_children(rows * (variance + (mean - predicted[parents]) ** 2))
    keeps_rows = rows > over_children(rows)
    squared_error = np.maximum(as_leaf - passed_on, 0)[keeps_rows].sum()
    return float(1 - squared_error / (rows[0] * variance[0]))
