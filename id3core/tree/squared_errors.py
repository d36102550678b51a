"""The squared errors of a regression tree's nodes, on rows that it was not grown on.

Each node keeps the rows' weight W, and their sum S and sum of squares Q about its own training
mean. A prediction that lies d from that mean has the squared error Q − 2·d·S + d²·W. Sums about one
centre for all nodes would cancel in those that lie far from it.
"""

from typing import NamedTuple

import numpy as np

from id3core.tree.held_out import HeldOutErrors
from id3core.tree.jit import kernel
from id3core.tree.nodes import Tree


class TargetSums(NamedTuple):
    """By node."""

    centre: np.ndarray
    weight: np.ndarray
    total: np.ndarray
    squares: np.ndarray

    def squared_errors(self, predictions: np.ndarray) -> np.ndarray:
        """`predictions` is by node, or has a row like that for each of several models."""
        distance = predictions - self.centre
        return np.maximum(self.squares - distance * (2 * self.total - distance * self.weight), 0)


class HeldOutTargets(NamedTuple):
    passing: TargetSums
    stopped: TargetSums


@kernel
def _add_to_ancestors(parents: np.ndarray, sums: TargetSums) -> None:
    for node in range(len(parents) - 1, 0, -1):
        parent, weight, total = parents[node], sums.weight[node], sums.total[node]
        shift = sums.centre[node] - sums.centre[parent]
        sums.weight[parent] += weight
        sums.total[parent] += total + shift * weight
        sums.squares[parent] += sums.squares[node] + shift * (2 * total + shift * weight)


def held_out_targets(
    tree: Tree, reached: np.ndarray, targets: np.ndarray, weights: np.ndarray | None
) -> HeldOutTargets:
    assert tree.moments is not None
    centre = tree.moments["mean"]
    weights = np.ones(len(targets)) if weights is None else weights
    offsets = targets - centre[reached]
    by_row = weights, weights * offsets, weights * offsets**2
    stopped = TargetSums(centre, *(np.bincount(reached, each, len(centre)) for each in by_row))
    passing = TargetSums._make(each.copy() for each in stopped)
    _add_to_ancestors(tree.parents, passing)
    return HeldOutTargets(passing, stopped)


def held_out_squared_errors(
    tree: Tree, targets: HeldOutTargets, predictions: np.ndarray
) -> HeldOutErrors:
    """`predictions` is by node."""
    return HeldOutErrors(
        total=targets.passing.weight,
        as_leaf=targets.passing.squared_errors(predictions),
        stopped=targets.stopped.squared_errors(predictions),
        as_parent=targets.passing.squared_errors(predictions[tree.parents]),
    )
