"""Estimate probabilities and means by hierarchical shrinkage (Agarwal and others, 2022).

A test at a node of n rows moves an estimate only n / (n + strength) of the way that it moves the
class shares or the mean. So a node's estimate is a weighted mean of its own value and those of its
ancestors. It is computed as that mean, whose terms cannot cancel a probability to 0.
"""

from collections.abc import Sequence

import numpy as np

from id3core.tree.class_counts import ClassCounts
from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import Tree


@kernel
def _smooth(
    parents: np.ndarray,
    own: np.ndarray,
    sizes: np.ndarray,
    strengths: np.ndarray,
    smoothed: np.ndarray,
) -> None:
    """Each column of `own` has a strength. A root is its own parent."""
    # First the ancestors' part of each mean, which a node inherits, and then its own.
    for node in range(len(parents)):
        parent = parents[node]
        for column, strength in enumerate(strengths):
            weight = _held_back(parents, sizes, strength, node)
            weight = max(weight - _held_back(parents, sizes, strength, parent), 0.0)
            smoothed[node, column] = smoothed[parent, column] + weight * own[parent, column]
    for node in range(len(parents)):
        for column, strength in enumerate(strengths):
            weight = 1 - _held_back(parents, sizes, strength, node)
            smoothed[node, column] += weight * own[node, column]


@inline
def _held_back(parents: np.ndarray, sizes: np.ndarray, strength: float, node: int) -> float:
    """The weight that a node's ancestors have in its mean."""
    is_root = parents[node] == node
    return 0.0 if is_root else strength / (sizes[parents[node]] + strength)


def _smoothed(
    parents: np.ndarray, own: np.ndarray, sizes: np.ndarray, strengths: Sequence[float]
) -> np.ndarray:
    """`own` has a column for each strength, or one for all."""
    smoothed = np.zeros((len(parents), len(strengths)))
    own = own if own.shape == smoothed.shape else own.repeat(len(strengths), axis=1)
    _smooth(parents, own, sizes, np.array(strengths, np.float64), smoothed)
    return smoothed


def _root_shares(rows: ClassCounts) -> np.ndarray:
    """The root has one more row, spread over all classes, in case it lacks one."""
    return (rows[0] + 1 / rows.n_classes) / (rows.totals[0] + 1)


def smoothed_shares(parents: np.ndarray, rows: ClassCounts, strength: float) -> np.ndarray:
    """By node and class."""
    shares = rows.with_values(rows.values / rows.totals[rows.nodes])[:]
    shares[0] = _root_shares(rows)
    return _smoothed(parents, shares, rows.totals, [strength] * rows.n_classes)


def smoothed_shares_at(
    wanted: ClassCounts, parents: np.ndarray, rows: ClassCounts, strengths: Sequence[float]
) -> np.ndarray:
    """By cell of `wanted` and strength. A cell's class must have a cell in the node's parent."""
    nodes, labels, at_root = wanted.nodes, wanted.labels, slice(wanted.starts[1])
    sizes = rows.totals[nodes]
    shares = rows.at(nodes, labels) / sizes
    shares[at_root] = _root_shares(rows)[labels[at_root]]
    return _smoothed(wanted.find(parents[nodes], labels), shares[:, None], sizes, strengths)


def smoothed_means(tree: Tree, strengths: Sequence[float]) -> np.ndarray:
    """By node of a regression tree, and strength."""
    assert tree.moments is not None
    means = tree.moments["mean"][:, None]
    return means[0] + _smoothed(tree.parents, means - means[0], tree.mass.totals, strengths)
