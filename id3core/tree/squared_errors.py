"""The squared errors of a regression tree's nodes, on rows that it was not grown on.

Each node keeps the rows' weight W, and their sum S and sum of squares Q about a common centre. A
prediction that lies d from the centre then has the squared error Q − 2·d·S + d²·W.
"""

from typing import NamedTuple

import numpy as np

from id3core.tree.held_out import HeldOutErrors, with_passing
from id3core.tree.nodes import Tree


class TargetSums(NamedTuple):
    """W, S and Q, each by node."""

    weight: np.ndarray
    total: np.ndarray
    squares: np.ndarray
    centre: float

    def squared_errors(self, predictions: np.ndarray) -> np.ndarray:
        distance = predictions - self.centre
        return np.maximum(self.squares - distance * (2 * self.total - distance * self.weight), 0)


class HeldOutTargets(NamedTuple):
    passing: TargetSums
    stopped: TargetSums


def held_out_targets(
    tree: Tree, reached: np.ndarray, targets: np.ndarray, weights: np.ndarray | None
) -> HeldOutTargets:
    centre = float(np.median(targets))
    weights, offsets = np.ones(len(targets)) if weights is None else weights, targets - centre
    by_row = weights, weights * offsets, weights * offsets**2
    stopped = np.column_stack([np.bincount(reached, each, len(tree.nodes)) for each in by_row])
    rows = with_passing(tree, stopped)
    return HeldOutTargets(*(TargetSums._make([*sums.T, centre]) for sums in rows))


def held_out_squared_errors(
    tree: Tree, targets: HeldOutTargets, predictions: np.ndarray
) -> HeldOutErrors:
    """`predictions` is by node."""
    return HeldOutErrors(
        total=targets.passing.weight,
        as_leaf=targets.passing.squared_errors(predictions),
        stopped=targets.stopped.squared_errors(predictions),
        as_parent=targets.passing.squared_errors(predictions[tree.parents()]),
    )
