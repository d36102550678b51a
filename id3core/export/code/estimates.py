"""The nodes' probabilities, as a table that stays small however many classes there are.

Smoothing gives every class some probability at every node. But the classes without rows at a node
keep one and the same fraction of what they had at its parent, so they need not be listed.
"""

from typing import NamedTuple

import numpy as np

from id3core.model.model import Model

ROUNDING = 1e-14


class Estimate(NamedTuple):
    listed: dict[int, float]  # probabilities, by position among the classes
    fraction: float  # of its probability at the parent, for any other class
    parent: int | None  # None if the fraction is 0


def estimates_for(model: Model, nodes: np.ndarray) -> dict[int, Estimate]:
    """By node, for these and for the ancestors that they refer to."""
    tree, parents = model.tree, model.tree.parents()
    shares = model.probabilities(np.arange(len(tree.nodes)))
    table: dict[int, Estimate] = {}
    for node in nodes.tolist():
        while node is not None and node not in table:
            parent = parents.item(node) if node else None
            table[node] = _estimate(shares, tree.counts[node], node, parent)
            node = table[node].parent
    return dict(sorted(table.items()))


def _estimate(shares: np.ndarray, counts: np.ndarray, node: int, parent: int | None) -> Estimate:
    own, fraction, inherited = shares[node], 0.0, 0.0
    absent = np.flatnonzero((counts == 0) & (own > 0))
    if parent is not None and len(absent) > 1 and shares[parent, absent[0]] > 0:
        fraction = own.item(absent[0]) / shares.item(parent, absent[0])
        inherited = fraction * shares[parent]
    listed = np.flatnonzero(np.abs(own - inherited) > ROUNDING * own)
    by_position = dict(zip(listed.tolist(), own[listed].tolist(), strict=True))
    return Estimate(by_position, fraction, parent if fraction else None)
