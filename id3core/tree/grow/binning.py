"""Put a column's numbers into bins of about equal size, whose edges are candidate thresholds."""

import math
from typing import NamedTuple

import numpy as np

from id3core.tree.jit import kernel

SAMPLED_ROWS = 2**15
MOST_BINS = 64
# The search halves a table of this many edges, the unused ones being infinite.
TABLE_SIZE = 64
SEARCH_STEPS = (32, 16, 8, 4, 2, 1)


class Bins(NamedTuple):
    edges: np.ndarray  # the top of each; the last is infinite
    positions: np.ndarray  # by row; −1 for missing
    are_exact: bool  # every number is its bin's edge


def bin_numbers(numbers: np.ndarray) -> Bins:
    edges = np.append(_choose_edges(numbers, MOST_BINS - 1), np.inf)
    table = np.pad(edges, (0, TABLE_SIZE - len(edges)), constant_values=np.inf)
    positions = np.empty(len(numbers), np.int16)
    return Bins(edges, positions, are_exact=_find_bins(numbers, table, positions) == 0)


def _choose_edges(numbers: np.ndarray, most_edges: int) -> np.ndarray:
    """Quantiles of a sample, in which a common number counts for one bin at most."""
    if len(numbers) > SAMPLED_ROWS:
        numbers = numbers[np.random.default_rng(0).integers(len(numbers), size=SAMPLED_ROWS)]
    distinct, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    if len(distinct) <= most_edges:
        return distinct
    so_far = np.minimum(counts, math.ceil(counts.sum() / most_edges)).cumsum()
    quantiles = so_far[-1] * np.arange(1, most_edges + 1)
    return np.unique(distinct[(so_far * most_edges).searchsorted(quantiles)])


@kernel
def _find_bins(numbers: np.ndarray, table: np.ndarray, positions: np.ndarray) -> int:
    """Returns how many numbers lie below their bin's edge.

    Without branches, this is several times as fast as numpy's `searchsorted`.
    """
    n_inside = 0
    for row, number in enumerate(numbers):
        position = np.uint64(0)
        for step in SEARCH_STEPS:
            position += np.uint64(step * (table[position + np.uint64(step - 1)] < number))
        n_inside += number < table[position]
        positions[row] = -1 if math.isnan(number) else np.int64(position)
    return n_inside
