"""Count a node's rows by key and class."""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import key_of, pack, row_of, sort_entries, weight_of
from id3core.tree.grow.records import ActiveNode
from id3core.tree.grow.sample import BY_CLASS, Sample, is_narrow, is_regression
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline
from id3core.tree.prefetch import AHEAD, prefetch


class SortedItems(NamedTuple):
    """A node's rows, or the filled cells of its count table, in the order of one attribute."""

    entries: np.ndarray  # each packs a key with an index into the other arrays
    labels: np.ndarray
    amounts: np.ndarray  # empty if all are 1
    weights: np.ndarray  # likewise
    n_rows: np.ndarray  # likewise


@inline
def count_narrow(sample: Sample, node: ActiveNode, columns: np.ndarray, work: Workspace) -> None:
    """Fill the count tables of these narrow columns, in one pass over the rows."""
    codes, first_key, table, row_table = sample.codes, sample.first_key, work.table, work.row_table
    n_classes = np.uint64(node.n_classes)
    has_row_table = len(sample.amounts) > 0
    has_weight_table = is_regression(sample) and len(sample.weights) > 0
    table[: first_key[-1] * node.n_classes] = 0.0
    if has_row_table:
        row_table[: first_key[-1] * node.n_classes] = 0.0
    if has_weight_table:
        work.weight_table[: first_key[-1] * node.n_classes] = 0.0
    rows, first = sample.lists[BY_CLASS, node.start :], 0
    for rank in range(node.n_classes):
        end = work.classes[rank]["end"]
        for i in range(first, end):
            coming = row_of(rows[np.uint64(min(i + AHEAD, node.n_rows - 1))])
            prefetch(codes, coming, 0)
            prefetch(codes, coming, codes.shape[1] - 1)
            row = row_of(rows[np.uint64(i)])
            amount, weight = weight_of(sample.amounts, row), weight_of(sample.weights, row)
            for column in columns:
                # Unsigned, so that numba does not check each index for being negative.
                key = np.uint64(first_key[column]) + np.uint64(codes[row, column])
                cell = key * n_classes + np.uint64(rank)
                table[cell] += amount
                if has_row_table:
                    row_table[cell] += 1.0
                    if has_weight_table:
                        work.weight_table[cell] += weight
        first = end


@inline
def items_in_order(
    sample: Sample, attribute: np.void, node: ActiveNode, has_tables: bool, work: Workspace
) -> SortedItems:
    if has_tables and is_narrow(attribute):
        return _cells_in_order(sample, attribute, node, work)
    return rows_in_order(sample, attribute, node, work)


@inline
def rows_in_order(
    sample: Sample, attribute: np.void, node: ActiveNode, work: Workspace
) -> SortedItems:
    """A wide attribute's list is in order already. A narrow one's few rows are sorted here."""
    entries = sample.lists[attribute["list"], node.start : node.start + node.n_rows]
    if is_narrow(attribute):
        for i in range(node.n_rows):
            row = row_of(entries[i])
            work.entries[i] = pack(sample.codes[row, attribute["column"]], row)
        entries = work.entries[: node.n_rows]
        sort_entries(entries)
    return SortedItems(entries, sample.labels, sample.amounts, sample.weights, sample.weights[:0])


@inline
def _cells_in_order(
    sample: Sample, attribute: np.void, node: ActiveNode, work: Workspace
) -> SortedItems:
    first_cell = sample.first_key[attribute["column"]] * node.n_classes
    cells = slice(first_cell, first_cell + attribute["n_keys"] * node.n_classes)
    amounts, weights, n_rows = work.table[cells], work.weight_table[cells], work.row_table[cells]
    n_entries = cell = 0
    for key in range(attribute["n_keys"]):
        for present in work.classes[: node.n_classes]:
            work.entries[n_entries], work.cell_labels[cell] = pack(key, cell), present["label"]
            n_entries += weights[cell] > 0  # the entry of an empty cell is written over
            cell += 1
    return SortedItems(work.entries[:n_entries], work.cell_labels, amounts, weights, n_rows)


@inline
def values_from_table(
    sample: Sample, attribute: np.void, node: ActiveNode, links: np.ndarray, work: Workspace
) -> int:
    """Describe the categories that occur, in `work.values` and `links`; return how many."""
    n_values, cell = 0, sample.first_key[attribute["column"]] * node.n_classes
    for key in range(attribute["n_keys"]):
        cells = slice(cell, cell + node.n_classes)
        weight = _total(work.weight_table[cells])
        rows = _total(work.row_table[cells]) if len(sample.weights) else weight
        value = work.values[n_values]
        value["cell"], value["weight"], value["rows"] = cell, weight, rows
        links[n_values]["key"] = key
        n_values += weight > 0  # the record of an absent category is written over
        cell += node.n_classes
    return n_values


@inline
def _total(cells: np.ndarray) -> float:
    total = 0.0
    for cell in cells:
        total += cell
    return total


@inline
def values_from_rows(
    sample: Sample, entries: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> int:
    """As `values_from_table`, counting sorted rows into the spare end of the table."""
    n_values = 0
    for entry in entries:
        if n_values == 0 or key_of(entry) != links[n_values - 1]["key"]:
            cell = (sample.first_key[-1] + n_values) * node.n_classes
            work.table[cell : cell + node.n_classes] = 0.0
            value = work.values[n_values]
            value["cell"], value["weight"], value["rows"] = cell, 0.0, 0.0
            links[n_values]["key"] = key_of(entry)
            n_values += 1
        value, row = work.values[n_values - 1], row_of(entry)
        rank = work.rank_of_class[sample.labels[row]]
        work.table[value["cell"] + rank] += weight_of(sample.amounts, row)
        value["weight"] += weight_of(sample.weights, row)
        value["rows"] += 1
    return n_values
