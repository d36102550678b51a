"""Impurity, and how much of it a tree's tests remove. For class shares p, the measures are

entropy:  −Σ p·log2(p)
Gini:      Σ p·(1 − p)
"""

from typing import Any

import numpy as np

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


def impurity_removed(tree: Tree, measure: int) -> np.ndarray:
    """By node, the fall in impurity at its test, times its weight."""
    mass, parents = tree.mass.astype(np.float64), tree.parents()[1:]
    impurity = impurity_of(mass, measure) * mass.sum(axis=1)
    removed = impurity.copy()
    np.subtract.at(removed, parents, impurity[1:])
    np.subtract.at(mass, parents, tree.mass[1:])  # what is left had its branch pruned away
    return removed - impurity_of(np.maximum(mass, 0), measure) * mass.sum(axis=1)


def squared_error_removed(tree: Tree, means: np.ndarray) -> np.ndarray:
    """By node, Σ weight·(the branch's mean − the node's)² over its branches."""
    weight, parents, size = tree.mass[:, 0], tree.parents()[1:], len(means)
    shift = means[1:] - means[parents]
    removed = np.bincount(parents, weight[1:] * shift**2, size)
    # The rows whose branches were pruned away count as one branch, which balances the others.
    rest = weight - np.bincount(parents, weight[1:], size)
    imbalance = np.bincount(parents, weight[1:] * shift, size)
    return removed + np.divide(imbalance**2, rest, out=np.zeros(size), where=rest > TIE * weight)
