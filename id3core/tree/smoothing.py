"""Estimate class probabilities by shrinking each node's class shares towards its ancestors'."""

import numpy as np

from id3core.tree.jit import kernel


@kernel
def _smooth(nodes: np.ndarray, rows: np.ndarray, strength: float, smoothed: np.ndarray) -> None:
    n_classes = rows.shape[1]
    total = rows[0].sum()
    for label in range(n_classes):
        smoothed[0, label] = (rows[0, label] + 1 / n_classes) / (total + 1)
    for index in range(len(nodes)):
        node = nodes[index]
        for child in range(node["first_child"], node["first_child"] + node["n_children"]):
            total = rows[child].sum()
            for label in range(n_classes):
                prior = strength * smoothed[index, label]
                smoothed[child, label] = (rows[child, label] + prior) / (total + strength)


def smoothed_shares(nodes: np.ndarray, rows: np.ndarray, strength: float) -> np.ndarray:
    """`rows` and the result are by node and class."""
    smoothed = np.empty(rows.shape)
    _smooth(nodes, np.asarray(rows, np.float64), float(strength), smoothed)
    return smoothed
