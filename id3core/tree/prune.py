"""Pruning. A rule states what each node would cost, and one pass finds the cheapest tree.

Each rule returns its `Decisions`: an action for every node, and the two costs that it compared.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from id3core.tree.class_counts import ClassCounts
from id3core.tree.compact import compact, renumber_steps
from id3core.tree.decisions import PESSIMISTIC_MARGIN, Decisions
from id3core.tree.entries import weight_of
from id3core.tree.held_out import HeldOutErrors
from id3core.tree.impurity import x_log_x
from id3core.tree.jit import kernel
from id3core.tree.nodes import COLLAPSE, KEEP, REMOVE, Tree

# Costs are sums of row weights; closer than this, they are equal.
EQUAL_COSTS = 1e-7


class TrainingErrors(NamedTuple):
    """For each node, the weight of its training rows, and their errors, of whichever kind."""

    weight: np.ndarray
    wrong: np.ndarray


@kernel
def _cheapest(
    nodes: np.ndarray,
    as_leaf: np.ndarray,
    stopped: np.ndarray,
    pruning: int,
    margin: float,
    units: np.ndarray,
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
        if can_be_pruned and if_pruned[index] < total + margin * weight_of(units, index):
            actions[index], total = pruning, if_pruned[index]
        cost[index] = total


def units_of_margin(tree: Tree, pruning: int) -> np.ndarray:
    """By node, the variance at the test in question, so that an outlier elsewhere makes no ties."""
    if tree.moments is None:
        return np.empty(0)
    variance = np.ascontiguousarray(tree.moments["variance"])
    return variance[tree.parents] if pruning == REMOVE else variance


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
    units = units_of_margin(tree, pruning)
    _cheapest(tree.nodes, as_leaf, stopped, pruning, margin, units, np.empty(size), *decisions)
    return decisions


def reduced_error(tree: Tree, errors: HeldOutErrors) -> Decisions:
    return cheapest_actions(tree, errors.as_leaf, -EQUAL_COSTS, errors.stopped)


def reduced_error_smallest(tree: Tree, errors: HeldOutErrors) -> Decisions:
    return cheapest_actions(tree, errors.as_leaf, EQUAL_COSTS, errors.stopped)


def reduced_error_branch(tree: Tree, errors: HeldOutErrors) -> Decisions:
    return cheapest_actions(tree, errors.as_leaf, -EQUAL_COSTS, errors.stopped, errors.as_parent)


def training_errors(tree: Tree, relative_costs: np.ndarray | None) -> TrainingErrors:
    mass, predicted = tree.mass, tree.nodes["majority"]
    if tree.moments is not None:
        return TrainingErrors(mass.totals, mass.totals * tree.moments["variance"])
    if relative_costs is not None:
        costs = relative_costs[mass.labels, predicted[mass.nodes]]
        return TrainingErrors(mass.totals, mass.sum_by_node(mass.values * costs))
    return TrainingErrors(mass.totals, mass.totals - mass.of_class(predicted))


def training_log_losses(rows: ClassCounts) -> TrainingErrors:
    """In nats, if each node gave its class shares."""
    bits = x_log_x(rows.totals) - rows.sum_by_node(x_log_x(rows.values))
    return TrainingErrors(rows.totals, np.maximum(bits, 0) * np.log(2))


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
    """The smallest subtree that minimises error rate (or log loss, or 1 − R²) + alpha × leaves."""
    return cheapest_actions(tree, errors.wrong + alpha * leaf_cost(tree, errors), EQUAL_COSTS)


def leaf_cost(tree: Tree, errors: TrainingErrors) -> float:
    """In errors, if alpha is 1."""
    return float(errors.weight[0] * tree.error_unit)


def apply_actions(tree: Tree, actions: np.ndarray) -> Tree:
    nodes, links, origin = compact(tree.nodes, tree.links, actions)
    weights = None if tree.weights is None else tree.weights.take(origin)
    steps = renumber_steps(tree.steps, origin, nodes)
    branches = tree.branches and renumber_steps(tree.branches, origin, nodes)
    defaults = None if tree.default_branches is None else tree.default_branches[origin]
    moments = None if tree.moments is None else tree.moments[origin]
    return Tree(nodes, links, tree.counts.take(origin), weights, steps, branches, defaults, moments)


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
    bare = Tree(tree.nodes, tree.links, tree.counts, tree.weights, moments=tree.moments)
    if len(tree.links) <= most_links:
        return bare
    fits = tree.nodes["first_link"] + tree.nodes["n_links"] <= most_links
    return apply_actions(bare, np.where(fits, np.uint8(KEEP), np.uint8(COLLAPSE)))
