"""Impurity, and how much of it a tree's tests remove. For class shares p, the measures are

entropy:  −Σ p·log2(p)
Gini:      Σ p·(1 − p)
"""

from typing import Any

import numpy as np

from id3core.tree.class_counts import ClassCounts
from id3core.tree.criteria import GINI
from id3core.tree.nodes import TIE, Tree

TINY = float(np.finfo(float).tiny)


def x_log_x(x: Any) -> Any:
    """x·log2(x) of a number or an array, with 0 for 0. Kernels compile this too."""
    return x * np.log2(np.abs(x) + TINY)  # `abs`, since rounding can turn 0 into −1e-17


def impurity_of(counts: np.ndarray, impurity: int) -> np.ndarray:
    """The ENTROPY or GINI of class counts that run along the last axis."""
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), TINY)
    if impurity == GINI:
        return (shares * (1 - shares)).sum(axis=-1)
    return 0.0 - x_log_x(shares).sum(axis=-1)  # a minus sign alone would give −0


def _impurity_times_weight(mass: ClassCounts, measure: int) -> np.ndarray:
    """By node."""
    shares = mass.values / np.maximum(mass.totals, TINY)[mass.nodes]
    terms = shares * (1 - shares) if measure == GINI else -x_log_x(shares)
    return mass.sum_by_node(terms) * mass.totals


def impurity_removed(tree: Tree, measure: int) -> np.ndarray:
    """By node, the fall in impurity at its test, times its weight."""
    impurity = _impurity_times_weight(tree.mass, measure)
    in_branches = np.bincount(tree.parents[1:], impurity[1:], len(impurity))
    return impurity - in_branches - _impurity_times_weight(tree.stopped(tree.mass), measure)


def squared_error_removed(tree: Tree, means: np.ndarray) -> np.ndarray:
    """By node, Σ weight·(the branch's mean − the node's)² over its branches."""
    weight, parents, size = tree.mass.totals, tree.parents[1:], len(means)
    shift = means[1:] - means[parents]
    removed = np.bincount(parents, weight[1:] * shift**2, size)
    # The rows whose branches were pruned away count as one branch, which balances the others.
    rest = weight - np.bincount(parents, weight[1:], size)
    imbalance = np.bincount(parents, weight[1:] * shift, size)
    return removed + np.divide(imbalance**2, rest, out=np.zeros(size), where=rest > TIE * weight)
