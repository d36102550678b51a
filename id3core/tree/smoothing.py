"""Estimate class probabilities by hierarchical shrinkage (Agarwal and others, 2022).

A test at a node of n rows moves the probabilities only n / (n + strength) of the way that it moves
the class shares. So a node's probabilities are a weighted mean of its own shares and those of its
ancestors. They are computed as that mean, whose terms cannot cancel to 0.
"""

import numpy as np

from id3core.tree.jit import inline, kernel


@inline
def _share(rows: np.ndarray, sizes: np.ndarray, node: int, label: int) -> float:
    """The root has one more row, spread over all classes, in case it lacks one."""
    if node == 0:
        return (rows[0, label] + 1 / rows.shape[1]) / (sizes[0] + 1)
    return rows[node, label] / sizes[node]


@kernel
def _smooth(
    parents: np.ndarray, rows: np.ndarray, sizes: np.ndarray, strength: float, smoothed: np.ndarray
) -> None:
    # First the ancestors' part of each mean, which a node inherits, and then its own.
    for node in range(1, len(parents)):
        parent = parents[node]
        weight = _held_back(parents, sizes, strength, node)
        weight = max(weight - _held_back(parents, sizes, strength, parent), 0.0)
        for label in range(rows.shape[1]):
            own_part = weight * _share(rows, sizes, parent, label)
            smoothed[node, label] = smoothed[parent, label] + own_part
    for node in range(len(parents)):
        weight = 1 - _held_back(parents, sizes, strength, node)
        for label in range(rows.shape[1]):
            smoothed[node, label] += weight * _share(rows, sizes, node, label)


@inline
def _held_back(parents: np.ndarray, sizes: np.ndarray, strength: float, node: int) -> float:
    """The weight that a node's ancestors have in its mean."""
    return strength / (sizes[parents[node]] + strength) if node else 0.0


def smoothed_shares(parents: np.ndarray, rows: np.ndarray, strength: float) -> np.ndarray:
    """`rows` and the result are by node and class."""
    rows, smoothed = np.asarray(rows, np.float64), np.zeros(rows.shape)
    _smooth(parents, rows, rows @ np.ones(rows.shape[1]), float(strength), smoothed)
    return smoothed
