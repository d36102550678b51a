"""Give each node of a grown tree its majority class.

Of classes that tie at a node, the one with more mass in the parent wins, and so on up. Only a tie
that lasts to the root goes by class order, which depends on the classes' names.
"""

import numpy as np

from id3core.tree.class_counts import LABEL, ClassCounts
from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import TIE


@inline
def _keep_heaviest(tied: np.ndarray, labels: np.ndarray, mass: np.ndarray) -> int:
    """Move those of `tied` with the most mass in one node's cells to the front; return how many."""
    most = 0.0
    for label in tied:
        most = max(most, mass[np.searchsorted(labels, label)])
    n_tied = 0
    for label in tied:
        tied[n_tied] = label  # a lighter class is written over
        n_tied += mass[np.searchsorted(labels, label)] >= most * (1 - TIE)
    return n_tied


@kernel
def _find_majorities(
    parents: np.ndarray,
    starts: np.ndarray,
    labels: np.ndarray,
    mass: np.ndarray,
    tied: np.ndarray,
    found: np.ndarray,
) -> None:
    for index in range(len(parents)):
        n_tied, judge = starts[index + 1] - starts[index], index
        for place in range(n_tied):
            tied[place] = labels[starts[index] + place]
        while n_tied > 1:
            cells = slice(starts[judge], starts[judge + 1])
            n_tied = _keep_heaviest(tied[:n_tied], labels[cells], mass[cells])
            if judge == 0:
                break
            judge = parents[judge]
        found[index] = tied[0]


def majorities(parents: np.ndarray, mass: ClassCounts) -> np.ndarray:
    """`mass` is a tree's own, or whatever else speaks for predicting each class."""
    values, tied = np.asarray(mass.values, np.float64), np.empty(mass.n_classes, LABEL)
    found = np.empty(len(parents), np.int32)
    _find_majorities(parents, mass.starts, mass.labels, values, tied, found)
    return found
