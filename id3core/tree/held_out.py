"""How a classification tree's nodes do on rows that it was not grown on."""

from typing import NamedTuple

import numpy as np

from id3core.tree.class_counts import ClassCounts
from id3core.tree.entries import ROW_BITS, weight_of
from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import LEAST_PROBABILITY, Tree
from id3core.tree.tally import StoppedRows, tally


class HeldOutErrors(NamedTuple):
    """For each node, the weight of the held-out rows that pass it, and its errors on…"""

    total: np.ndarray
    as_leaf: np.ndarray  # those rows
    stopped: np.ndarray  # those that stop at it
    as_parent: np.ndarray  # those that pass it, if it predicted as its parent does


class Losses(NamedTuple):
    """By node, with a column for each kind of loss: the sum over the held-out rows that…"""

    as_leaf: np.ndarray  # pass it
    stopped: np.ndarray  # stop at it


@inline
def _cost(relative_costs: np.ndarray, actual: int, node: np.void) -> float:
    if len(relative_costs):
        return relative_costs[actual, node["majority"]]
    return 1.0 if node["majority"] != actual else 0.0


@kernel
def _count_errors(
    nodes: np.ndarray,
    parents: np.ndarray,
    reached: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    relative_costs: np.ndarray,
    errors: HeldOutErrors,
) -> None:
    for row in range(len(reached)):
        node, label, weight = np.int64(reached[row]), labels[row], weight_of(weights, row)
        errors.stopped[node] += weight * _cost(relative_costs, label, nodes[node])
        while True:
            errors.total[node] += weight
            errors.as_leaf[node] += weight * _cost(relative_costs, label, nodes[node])
            if node == 0:
                break
            errors.as_parent[node] += weight * _cost(relative_costs, label, nodes[parents[node]])
            node = parents[node]


def held_out_errors(
    tree: Tree,
    reached: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray | None,
    relative_costs: np.ndarray | None,
) -> HeldOutErrors:
    errors = HeldOutErrors(*np.zeros((4, len(tree.nodes))))
    weights = np.empty(0) if weights is None else np.array(weights, np.float64)
    costs = np.empty((0, 0)) if relative_costs is None else relative_costs
    labels = labels.astype(np.int32)
    _count_errors(tree.nodes, tree.parents, reached, labels, weights, costs, errors)
    return errors


def held_out_rows(
    tree: Tree, reached: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
) -> ClassCounts:
    """The weight of those that pass each node."""
    order = reached.argsort()
    count = np.bincount(reached, minlength=len(tree.nodes)).astype(np.int32)
    entries = labels[order].astype(np.int64) << ROW_BITS | order
    weights = np.empty(0) if weights is None else np.array(weights, np.float64)
    stopped = StoppedRows(entries, count.cumsum(dtype=np.int32) - count, count, weights)
    _, passing = tally(tree.nodes, stopped, tree.counts.n_classes)
    return passing


def log_losses(tree: Tree, passing: ClassCounts, probabilities: np.ndarray) -> Losses:
    """Σ −ln p, where p is what a node gives to a row's class. There are several by cell."""
    of_a_row = -np.log(np.maximum(probabilities, LEAST_PROBABILITY))
    losses = Losses(*np.zeros((2, len(tree.nodes), probabilities.shape[1])))
    _add_by_node(passing.nodes, passing.values, of_a_row, losses.as_leaf)
    _add_by_node(passing.nodes, tree.stopped(passing).values, of_a_row, losses.stopped)
    return losses


@kernel
def _add_by_node(
    nodes: np.ndarray, weights: np.ndarray, of_a_row: np.ndarray, sums: np.ndarray
) -> None:
    for cell, node in enumerate(nodes):
        for column in range(sums.shape[1]):
            sums[node, column] += weights[cell] * of_a_row[cell, column]
