"""What is known of the training rows of a node or a rule."""

import math
from typing import NamedTuple

from id3core.tree.nodes import Tree


class Rows(NamedTuple):
    counts: list[int]  # real rows by class; in regression, one count
    mean: float | None = None
    sd: float | None = None


def rows_at(tree: Tree, node: int) -> Rows:
    counts = tree.counts[node].tolist()
    if tree.moments is None:
        return Rows(counts)
    mean, variance = tree.moments.item(node)
    return Rows(counts, mean, math.sqrt(variance))
