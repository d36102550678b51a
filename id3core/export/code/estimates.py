"""The nodes' probabilities, as a table that stays small however many classes there are.

Smoothing gives every class some probability at every node. But a test moves only the probabilities
of the classes that have rows there, so a child need not list the others.
"""

from typing import NamedTuple

import numpy as np

from id3core.model.model import Model

ROUNDING = 1e-14


class Estimate(NamedTuple):
    listed: dict[int, float]  # probabilities, by position among the classes
    parent: int | None  # whose probabilities the other classes have; None if theirs are 0


def estimates_for(model: Model, nodes: np.ndarray) -> dict[int, Estimate]:
    """By node, for these and for the ancestors that they refer to."""
    tree, parents = model.tree, model.tree.parents
    shares = model.probabilities(np.arange(len(tree.nodes)))
    table: dict[int, Estimate] = {}
    for node in nodes.tolist():
        while node is not None and node not in table:
            parent = parents.item(node) if node else None
            table[node] = _estimate(shares, node, parent)
            node = table[node].parent
    return dict(sorted(table.items()))


def _estimate(shares: np.ndarray, node: int, parent: int | None) -> Estimate:
    """In whichever form lists fewer classes."""
    own = shares[node]
    listed, inherits = np.flatnonzero(own), False
    if parent is not None:
        moved = np.flatnonzero(np.abs(own - shares[parent]) > ROUNDING * own)
        if inherits := len(moved) < len(listed):
            listed = moved
    by_position = dict(zip(listed.tolist(), own[listed].tolist(), strict=True))
    return Estimate(by_position, parent if inherits else None)
