"""Score a series of ever smaller prunings of one tree, without building any.

Such a *path* is told by each node's *life*: for how many of the prunings, from the first, its test
is worth keeping.
"""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import weight_of
from id3core.tree.held_out import Losses
from id3core.tree.jit import kernel
from id3core.tree.nodes import COLLAPSE, KEEP, Tree
from id3core.tree.prune import EQUAL_COSTS, TrainingErrors, leaf_cost, units_of_margin


class Path(NamedTuple):
    lives: np.ndarray  # by node
    length: int


def one_pruning(tree: Tree, actions: np.ndarray) -> Path:
    is_test = (actions == KEEP) & (tree.nodes["n_children"] > 0)
    return Path(is_test.astype(np.int64), length=1)


@kernel
def _find_lives(
    nodes: np.ndarray,
    errors: np.ndarray,
    leaf_costs: np.ndarray,
    units: np.ndarray,
    living: np.ndarray,
    cost: np.ndarray,
    lives: np.ndarray,
) -> None:
    """`living` starts as the inner nodes, children first. Each step looks only at those left."""
    n_living = len(living)
    for step, cost_of_leaf in enumerate(leaf_costs):
        n_left = 0
        for index in living[:n_living]:
            node, if_kept = nodes[index], 0.0
            for child in range(node["first_child"], node["first_child"] + node["n_children"]):
                if_kept += cost[child] if lives[child] > step else errors[child] + cost_of_leaf
            if errors[index] + cost_of_leaf >= if_kept + EQUAL_COSTS * weight_of(units, index):
                cost[index], lives[index], living[n_left] = if_kept, step + 1, index
                n_left += 1
        n_living = n_left


def cost_complexity_path(tree: Tree, errors: TrainingErrors, alphas: np.ndarray) -> Path:
    """For rising alphas. What one prunes, all greater ones do (Breiman and others, 1984)."""
    size, leaf_costs = len(tree.nodes), alphas * leaf_cost(tree, errors)
    living = np.flatnonzero(tree.nodes["n_children"])[::-1].copy()
    lives, units = np.zeros(size, np.int64), units_of_margin(tree, COLLAPSE)
    _find_lives(tree.nodes, errors.wrong, leaf_costs, units, living, np.empty(size), lives)
    return Path(lives, len(alphas))


@kernel
def _score(
    parents: np.ndarray, path: Path, losses: Losses, totals: np.ndarray, leaves: np.ndarray
) -> None:
    """A node is a test while it and its ancestors live, and then a leaf while its parent is one."""
    lives = path.lives
    for node, parent in enumerate(parents):
        present_for = lives[parent] if node else path.length
        lives[node] = min(lives[node], present_for)
        for step in range(present_for):
            is_leaf = step >= lives[node]
            own = losses.as_leaf[node] if is_leaf else losses.stopped[node]
            for column, loss in enumerate(own):
                totals[step, column] += loss
            leaves[step] += is_leaf


def score_path(tree: Tree, path: Path, losses: Losses) -> tuple[np.ndarray, np.ndarray]:
    """By pruning, its losses and its leaves."""
    totals = np.zeros((path.length, losses.as_leaf.shape[1]))
    leaves = np.zeros(path.length, np.int64)
    _score(tree.parents, path._replace(lives=path.lives.copy()), losses, totals, leaves)
    return totals, leaves
