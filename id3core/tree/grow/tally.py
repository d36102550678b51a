"""Count a grown tree's training rows by node and class."""

import numpy as np

from id3core.tree.entries import key_of, row_of, weight_of
from id3core.tree.jit import kernel
from id3core.tree.prefetch import AHEAD, prefetch


@kernel
def tally(
    nodes: np.ndarray,
    origin: np.ndarray,
    spans: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Add up each leaf's rows by class, and each other node's children."""
    for index in range(len(nodes) - 1, -1, -1):
        if index >= 2 * AHEAD:
            prefetch(spans, origin[index - 2 * AHEAD], 0)
            prefetch(rows, spans[origin[index - AHEAD]]["start"], 0)
        node = nodes[index]
        if node["n_children"] == 0:
            span = spans[origin[index]]
            for entry in rows[span["start"] : span["start"] + span["n_rows"]]:
                totals[index, key_of(entry)] += weight_of(weights, row_of(entry))
        for child in range(node["first_child"], node["first_child"] + node["n_children"]):
            for label in range(totals.shape[1]):
                totals[index, label] += totals[child, label]
