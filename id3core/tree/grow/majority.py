"""Give each node of a grown tree its majority class.

Of classes that tie at a node, the one with more mass in the parent wins, and so on up. Only a tie
that lasts to the root goes by class order, which depends on the classes' names.
"""

import numpy as np

from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import TIE, Tree


@inline
def _keep_heaviest(labels: np.ndarray, mass: np.ndarray) -> int:
    """Move the classes that tie for the most mass to the front of `labels`; return how many."""
    most = 0.0
    for label in labels:
        most = max(most, mass[label])
    n_tied = 0
    for label in labels:
        labels[n_tied] = label
        n_tied += mass[label] >= most * (1 - TIE)  # a lighter class is written over
    return n_tied


@kernel
def _set_majorities(
    nodes: np.ndarray, mass: np.ndarray, parents: np.ndarray, labels: np.ndarray
) -> None:
    for index in range(len(nodes)):
        node = nodes[index]
        for child in range(node["first_child"], node["first_child"] + node["n_children"]):
            parents[child] = index
        for label in range(len(labels)):
            labels[label] = label
        n_tied, ancestor = _keep_heaviest(labels, mass[index]), index
        while n_tied > 1 and ancestor > 0:
            ancestor = parents[ancestor]
            n_tied = _keep_heaviest(labels[:n_tied], mass[ancestor])
        node["majority"] = labels[0]


def set_majorities(tree: Tree, mass: np.ndarray) -> None:
    """`mass` is by node and class: the tree's own, or whatever else speaks for predicting each."""
    n_nodes, n_classes = tree.counts.shape
    parents, labels = np.empty(n_nodes, np.int32), np.empty(n_classes, np.uint32)
    _set_majorities(tree.nodes, mass, parents, labels)
