"""Choose the branch that a row takes when its value has none of its own."""

import numpy as np

from id3core.tree.jit import kernel
from id3core.tree.nodes import TIE


@kernel
def _find_largest(nodes: np.ndarray, sizes: np.ndarray, largest: np.ndarray) -> None:
    for index in range(len(nodes)):
        first = nodes[index]["first_child"]
        for branch in range(1, nodes[index]["n_children"]):
            if sizes[first + branch] > sizes[first + largest[index]] * (1 + TIE):
                largest[index] = branch


def largest_branches(nodes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """By node, the branch whose child has the greatest of `sizes`; of equals, the first."""
    largest = np.zeros(len(nodes), np.int32)
    _find_largest(nodes, sizes, largest)
    return largest
