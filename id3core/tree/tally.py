"""Count the rows that pass each node of a tree, by class."""

from typing import NamedTuple

import numpy as np

from id3core.tree.class_counts import LABEL, ClassCounts
from id3core.tree.entries import key_of, row_of, sort_entries, weight_of
from id3core.tree.jit import inline, kernel
from id3core.tree.prefetch import AHEAD, prefetch


class StoppedRows(NamedTuple):
    """The rows that go no further than a node are `entries[first[node]:][:sizes[node]]`."""

    entries: np.ndarray  # keyed by class
    first: np.ndarray
    sizes: np.ndarray
    weights: np.ndarray  # by row; empty if all are 1


class _Cells(NamedTuple):
    labels: np.ndarray
    rows: np.ndarray
    weights: np.ndarray


@kernel
def _most_cells(nodes: np.ndarray, n_rows: np.ndarray, n_classes: int) -> int:
    """`n_rows` starts as the rows that stop at each node, and ends as those that pass it."""
    total = 0
    for index in range(len(nodes) - 1, -1, -1):
        first_child = nodes[index]["first_child"]
        for child in range(first_child, first_child + nodes[index]["n_children"]):
            n_rows[index] += n_rows[child]
        total += min(n_rows[index], n_classes)
    return total


@inline
def _add(sums: _Cells, n_present: int, label: int, rows: int, weight: float) -> int:
    """`sums` lists the classes that are present, and has rows and weights by class."""
    sums.labels[n_present] = label
    n_present += sums.rows[label] == 0  # a class that is listed already is written over
    sums.rows[label] += rows
    sums.weights[label] += weight
    return n_present


@kernel
def _tally(
    nodes: np.ndarray, stopped: StoppedRows, sums: _Cells, cells: _Cells, starts: np.ndarray
) -> None:
    """Add up each node's own rows and its children's cells. Cells are filled from the last."""
    cell = starts[len(nodes)] = len(cells.labels)
    for index in range(len(nodes) - 1, -1, -1):
        prefetch(stopped.entries, stopped.first[max(index - AHEAD, 0)], 0)
        node, first, n_present = nodes[index], stopped.first[index], 0
        for entry in stopped.entries[first : first + stopped.sizes[index]]:
            weight = weight_of(stopped.weights, row_of(entry))
            n_present = _add(sums, n_present, key_of(entry), 1, weight)
        children = node["first_child"], node["first_child"] + node["n_children"]
        for below in range(starts[children[0]], starts[children[1]]):
            label, rows, weight = cells.labels[below], cells.rows[below], cells.weights[below]
            n_present = _add(sums, n_present, label, rows, weight)

        sort_entries(sums.labels[:n_present])
        for label in sums.labels[:n_present][::-1]:
            cell -= 1
            cells.labels[cell] = label
            cells.rows[cell], cells.weights[cell] = sums.rows[label], sums.weights[label]
            sums.rows[label], sums.weights[label] = 0, 0.0
        starts[index] = cell


def _zeros(size: int) -> _Cells:
    return _Cells(np.zeros(size, LABEL), np.zeros(size, np.int32), np.zeros(size))


def tally(
    nodes: np.ndarray, stopped: StoppedRows, n_classes: int
) -> tuple[ClassCounts, ClassCounts]:
    """The rows, and their weights. The nodes are numbered breadth first."""
    cells = _zeros(_most_cells(nodes, stopped.sizes.copy(), n_classes))
    starts = np.empty(len(nodes) + 1, np.int64)
    _tally(nodes, stopped, _zeros(n_classes + 1), cells, starts)
    labels, rows, weights = (column[starts[0] :] for column in cells)
    counts = ClassCounts(starts - starts[0], labels, rows, n_classes)
    return counts, counts.with_values(weights)
