"""All that a study needs of a learner once it has learned, and how our trees provide it."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from id3core.model.model import Model
from id3core.table.table import Table

MOST_PROBABILITIES = 20_000_000  # rows × classes; each is held for every learner and repeat


def has_room_for_probabilities(table: Table) -> bool:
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
    classes: np.ndarray  # positions among the target's values
    probabilities: np.ndarray | None  # by row and class


class Fitted(Protocol):
    @property
    def class_rows(self) -> np.ndarray:
        """How many rows of each class it learned from."""

    @property
    def training_accuracy(self) -> float: ...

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
    def class_rows(self) -> np.ndarray:
        return self.model.tree.counts[0]

    @property
    def training_accuracy(self) -> float:
        """From the nodes' counts. A node predicts for those of its rows that reach no child."""
        tree = self.model.tree
        nodes, majority = np.arange(len(tree.nodes)), tree.nodes["majority"]
        in_majority = tree.counts[nodes, majority].sum()
        passed_on = tree.counts[nodes[1:], majority[tree.parents()[1:]]].sum()
        return int(in_majority - passed_on) / int(self.class_rows.sum())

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
