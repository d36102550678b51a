"""How a tree's nodes do on rows that it was not grown on, and so how any pruning of it does."""

import math
from typing import NamedTuple

import numpy as np

from id3core.tree.entries import weight_of
from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import COLLAPSE, LEAST_PROBABILITY, Tree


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


class HeldOutRows(NamedTuple):
    """By node and class, the weight of the held-out rows that…"""

    passing: np.ndarray  # pass it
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
    _count_errors(tree.nodes, tree.parents(), reached, labels, weights, costs, errors)
    return errors


@kernel
def _add_to_ancestors(parents: np.ndarray, rows: np.ndarray) -> None:
    for node in range(len(parents) - 1, 0, -1):
        for label in range(rows.shape[1]):
            rows[parents[node], label] += rows[node, label]


def held_out_rows(
    tree: Tree, reached: np.ndarray, labels: np.ndarray, weights: np.ndarray | None
) -> HeldOutRows:
    cells = np.ravel_multi_index((reached, labels), tree.counts.shape)
    stopped = np.bincount(cells, weights, tree.counts.size).astype(np.float64)
    stopped = stopped.reshape(tree.counts.shape)
    passing = stopped.copy()
    _add_to_ancestors(tree.parents(), passing)
    return HeldOutRows(passing, stopped)


@kernel
def add_log_losses(
    rows: HeldOutRows, probabilities: np.ndarray, losses: Losses, column: int
) -> None:
    """Add −ln p for each row, where p is the probability that a node gives to the row's class."""
    for node in range(len(probabilities)):
        for label in range(probabilities.shape[1]):
            if rows.passing[node, label] > 0:
                loss = -math.log(max(probabilities[node, label], LEAST_PROBABILITY))
                losses.as_leaf[node, column] += loss * rows.passing[node, label]
                losses.stopped[node, column] += loss * rows.stopped[node, label]


@kernel
def _score(
    nodes: np.ndarray, actions: np.ndarray, losses: Losses, alive: np.ndarray, totals: np.ndarray
) -> int:
    n_leaves = 0
    alive[0] = True
    for index in range(len(nodes)):
        if not alive[index]:
            continue
        node = nodes[index]
        is_leaf = node["n_children"] == 0 or actions[index] == COLLAPSE
        own = losses.as_leaf if is_leaf else losses.stopped
        for column in range(len(totals)):
            totals[column] += own[index, column]
        n_leaves += is_leaf
        alive[node["first_child"] : node["first_child"] + node["n_children"]] = not is_leaf
    return n_leaves


def score_actions(tree: Tree, actions: np.ndarray, losses: Losses) -> tuple[np.ndarray, int]:
    """The losses and the leaves of the pruned tree, without building it."""
    totals = np.zeros(losses.as_leaf.shape[1])
    return totals, _score(tree.nodes, actions, losses, np.zeros(len(actions), np.bool_), totals)
