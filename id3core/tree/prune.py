"""Pruning. A rule states what each node would cost, and one pass finds the cheapest tree.

Each rule returns its `Decisions`: an action for every node, and the two costs that it compared.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from id3core.tree.compact import compact, renumber_steps
from id3core.tree.decisions import PESSIMISTIC_MARGIN, Decisions
from id3core.tree.entries import weight_of
from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import COLLAPSE, KEEP, REMOVE, Tree

# Costs are sums of row weights; closer than this, they are equal.
EQUAL_COSTS = 1e-7
_NONE = np.empty(0)


class TrainingErrors(NamedTuple):
    """For each node, the weight of its training rows, and of its mistakes on them."""

    weight: np.ndarray
    wrong: np.ndarray


class HeldOutErrors(NamedTuple):
    """For each node, the weight of the held-out rows that…"""

    total: np.ndarray  # pass it
    as_leaf: np.ndarray  # pass it and are not of its majority
    stopped: np.ndarray  # stop at it and are not of its majority
    as_parent: np.ndarray  # pass it and are not of its parent's majority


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
        node, weight = np.int64(reached[row]), weight_of(weights, row)
        errors.stopped[node] += weight * _cost(relative_costs, labels[row], nodes[node])
        while True:
            errors.total[node] += weight
            errors.as_leaf[node] += weight * _cost(relative_costs, labels[row], nodes[node])
            if node == 0:
                break
            errors.as_parent[node] += weight * _cost(
                relative_costs, labels[row], nodes[parents[node]]
            )
            node = parents[node]


def held_out_errors(
    tree: Tree,
    reached: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray | None,
    relative_costs: np.ndarray | None,
) -> HeldOutErrors:
    errors = HeldOutErrors(*np.zeros((4, len(tree.nodes))))
    weights = _NONE if weights is None else np.array(weights, np.float64)
    costs = np.empty((0, 0)) if relative_costs is None else relative_costs
    labels = labels.astype(np.int32)
    _count_errors(tree.nodes, tree.parents(), reached, labels, weights, costs, errors)
    return errors


@kernel
def _cheapest(
    nodes: np.ndarray,
    as_leaf: np.ndarray,
    stopped: np.ndarray,
    pruning: int,
    margin: float,
    cost: np.ndarray,
    actions: np.ndarray,
    if_kept: np.ndarray,
    if_pruned: np.ndarray,
) -> None:
    """Bottom-up. A subtree stays if it beats its leaf, or its removal, by more than `margin`."""
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        total = stopped[index] if node["n_children"] else as_leaf[index]
        for child in range(node["first_child"], node["first_child"] + node["n_children"]):
            total += cost[child]
        actions[index], if_kept[index] = KEEP, total
        can_be_pruned = index > 0 if pruning == REMOVE else node["n_children"] > 0
        if can_be_pruned and if_pruned[index] < total + margin:
            actions[index], total = pruning, if_pruned[index]
        cost[index] = total


def cheapest_actions(
    tree: Tree,
    as_leaf: np.ndarray,
    margin: float,
    stopped: np.ndarray | None = None,
    removed: np.ndarray | None = None,
) -> Decisions:
    """The actions that give the cheapest tree, from what each node would cost as a leaf.

    Given what each would cost if `removed`, branches are removed instead of becoming leaves.
    """
    size = len(tree.nodes)
    stopped = np.zeros(size) if stopped is None else stopped
    pruning, if_pruned = (COLLAPSE, as_leaf) if removed is None else (REMOVE, removed)
    decisions = Decisions(np.empty(size, np.uint8), np.empty(size), if_pruned)
    _cheapest(tree.nodes, as_leaf, stopped, pruning, margin, np.empty(size), *decisions)
    return decisions


def reduced_error(tree: Tree, errors: HeldOutErrors) -> Decisions:
    return cheapest_actions(tree, errors.as_leaf, -EQUAL_COSTS, errors.stopped)


def reduced_error_smallest(tree: Tree, errors: HeldOutErrors) -> Decisions:
    return cheapest_actions(tree, errors.as_leaf, EQUAL_COSTS, errors.stopped)


def reduced_error_branch(tree: Tree, errors: HeldOutErrors) -> Decisions:
    return cheapest_actions(tree, errors.as_leaf, -EQUAL_COSTS, errors.stopped, errors.as_parent)


def training_errors(tree: Tree, relative_costs: np.ndarray | None) -> TrainingErrors:
    weight, predicted = tree.mass.sum(axis=1, dtype=np.float64), tree.nodes["majority"]
    if relative_costs is not None:
        return TrainingErrors(weight, (tree.mass * relative_costs.T[predicted]).sum(axis=1))
    right = tree.mass[np.arange(len(weight)), predicted]
    return TrainingErrors(weight, weight - right)


def estimated_errors(weight: np.ndarray, errors: np.ndarray, confidence: float) -> np.ndarray:
    """C4.5's upper confidence limit on the errors of a leaf.

    It is Wilson's limit with a continuity correction, except with no errors, where the binomial's
    own limit is simple, and for a fraction of one error, which is interpolated.
    """
    z = NormalDist().inv_cdf(1 - confidence)
    rate = np.minimum((np.maximum(errors, 1) + 0.5) / weight, 1)
    # The usual formula, multiplied through by the weight so that a tiny one cannot overflow it.
    root = np.sqrt(rate * (1 - rate) * weight + z * z / 4)
    wilson = weight * (rate * weight + z * z / 2 + z * root) / (weight + z * z)
    flawless = weight * (1 - confidence ** (1 / weight))
    return flawless + np.minimum(errors, 1) * (wilson - flawless)


def pessimistic(tree: Tree, errors: TrainingErrors, confidence: float) -> Decisions:
    return cheapest_actions(
        tree,
        estimated_errors(errors.weight, errors.wrong, confidence),
        PESSIMISTIC_MARGIN + EQUAL_COSTS,
    )


def cost_complexity(tree: Tree, errors: TrainingErrors, alpha: float) -> Decisions:
    """The smallest subtree that minimises error rate + alpha × leaves."""
    return cheapest_actions(tree, errors.wrong + alpha * errors.weight[0], EQUAL_COSTS)


@kernel
def _score(
    nodes: np.ndarray, actions: np.ndarray, errors: HeldOutErrors, alive: np.ndarray
) -> tuple[float, int]:
    wrong, n_leaves = 0.0, 0
    alive[0] = True
    for index in range(len(nodes)):
        node = nodes[index]
        if alive[index] and (node["n_children"] == 0 or actions[index] == COLLAPSE):
            wrong += errors.as_leaf[index]
            n_leaves += 1
        elif alive[index]:
            wrong += errors.stopped[index]
            alive[node["first_child"] : node["first_child"] + node["n_children"]] = True
    return wrong, n_leaves


def score_actions(tree: Tree, actions: np.ndarray, errors: HeldOutErrors) -> tuple[float, int]:
    """The held-out errors and the leaves of the pruned tree, without building it."""
    return _score(tree.nodes, actions, errors, np.zeros(len(actions), np.bool_))


def apply_actions(tree: Tree, actions: np.ndarray) -> Tree:
    nodes, links, origin = compact(tree.nodes, tree.links, actions)
    weights = None if tree.weights is None else tree.weights[origin]
    steps = renumber_steps(tree.steps, origin, nodes)
    branches = tree.branches and renumber_steps(tree.branches, origin, nodes)
    defaults = None if tree.default_branches is None else tree.default_branches[origin]
    return Tree(nodes, links, tree.counts[origin], weights, steps, branches, defaults)


@kernel
def _count_leaves(nodes: np.ndarray, actions: np.ndarray, leaves: np.ndarray) -> None:
    for index in range(len(nodes) - 1, -1, -1):
        node, below = nodes[index], 0
        for child in range(node["first_child"], node["first_child"] + node["n_children"]):
            if actions[child] != REMOVE:
                below += leaves[child] if actions[child] == KEEP else 1
        leaves[index] = max(below, 1)


def leaves_if_kept(tree: Tree, actions: np.ndarray) -> np.ndarray:
    """The leaves of each node's subtree, once the actions below the node are taken."""
    leaves = np.empty(len(actions), np.intp)
    _count_leaves(tree.nodes, actions, leaves)
    return leaves


def top_of(tree: Tree, most_links: int) -> Tree:
    """The first nodes, under the same numbers and without steps, as far as `most_links` allows."""
    bare = Tree(tree.nodes, tree.links, tree.counts, tree.weights)
    if len(tree.links) <= most_links:
        return bare
    fits = tree.nodes["first_link"] + tree.nodes["n_links"] <= most_links
    return apply_actions(bare, np.where(fits, np.uint8(KEEP), np.uint8(COLLAPSE)))
