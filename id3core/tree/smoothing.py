"""Estimate probabilities and means by hierarchical shrinkage (Agarwal and others, 2022).

A test at a node of n rows moves an estimate only n / (n + strength) of the way that it moves the
class shares or the mean. So a node's estimate is a weighted mean of its own value and those of its
ancestors. It is computed as that mean, whose terms cannot cancel a probability to 0.
"""

import numpy as np

from id3core.tree.jit import inline, kernel


@kernel
def _smooth(
    parents: np.ndarray, own: np.ndarray, sizes: np.ndarray, strength: float, smoothed: np.ndarray
) -> None:
    # First the ancestors' part of each mean, which a node inherits, and then its own.
    for node in range(1, len(parents)):
        parent = parents[node]
        weight = _held_back(parents, sizes, strength, node)
        weight = max(weight - _held_back(parents, sizes, strength, parent), 0.0)
        for column in range(own.shape[1]):
            smoothed[node, column] = smoothed[parent, column] + weight * own[parent, column]
    for node in range(len(parents)):
        weight = 1 - _held_back(parents, sizes, strength, node)
        for column in range(own.shape[1]):
            smoothed[node, column] += weight * own[node, column]


@inline
def _held_back(parents: np.ndarray, sizes: np.ndarray, strength: float, node: int) -> float:
    """The weight that a node's ancestors have in its mean."""
    return strength / (sizes[parents[node]] + strength) if node else 0.0


def _smoothed(
    parents: np.ndarray, own: np.ndarray, sizes: np.ndarray, strength: float
) -> np.ndarray:
    smoothed = np.zeros(own.shape)
    _smooth(parents, own, np.array(sizes, np.float64), float(strength), smoothed)
    return smoothed


def smoothed_shares(parents: np.ndarray, rows: np.ndarray, strength: float) -> np.ndarray:
    """`rows` and the result are by node and class."""
    sizes = rows @ np.ones(rows.shape[1])
    shares = rows / sizes[:, None]
    # The root has one more row, spread over all classes, in case it lacks one.
    shares[0] = (rows[0] + 1 / rows.shape[1]) / (sizes[0] + 1)
    return _smoothed(parents, shares, sizes, strength)


def smoothed_means(
    parents: np.ndarray, means: np.ndarray, sizes: np.ndarray, strength: float
) -> np.ndarray:
    """All arrays are by node."""
    return means[0] + _smoothed(parents, (means - means[0])[:, None], sizes, strength)[:, 0]
