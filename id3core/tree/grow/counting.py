"""Count a node's rows by key and class."""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import key_of, pack, row_of, sort_entries, weight_of
from id3core.tree.grow.keys import BY_CLASS
from id3core.tree.grow.records import ActiveNode
from id3core.tree.grow.sample import Sample, is_narrow, is_regression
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
def clear_tables(sample: Sample, node: ActiveNode, work: Workspace) -> None:
    """Only for the classes that the node has."""
    n_keys = np.int64(sample.first_key[-1])
    for present in work.classes[: node.n_classes]:
        for table in range(0, len(work.tables), len(work.table)):
            first = table + present["label"] * n_keys
            work.tables[first : first + n_keys] = 0.0


@inline
def count_narrow(sample: Sample, span: np.void, work: Workspace) -> None:
    """Add a node's rows to the count tables of all narrow attributes, in one pass."""
    codes, first_key, n_keys = sample.codes, sample.first_key, np.int64(sample.first_key[-1])
    has_row_table = len(sample.amounts) > 0
    has_weight_table = is_regression(sample) and len(sample.weights) > 0
    rows = sample.lists[BY_CLASS, span["start"] : span["start"] + span["n_rows"]]
    for i, entry in enumerate(rows):
        coming = row_of(rows[np.uint64(min(i + AHEAD, len(rows) - 1))])
        prefetch(codes, coming, 0)
        prefetch(codes, coming, codes.shape[1] - 1)
        row, of_class = row_of(entry), key_of(entry) * n_keys
        amounts, n_rows = work.table[of_class:], work.row_table[of_class:]
        if has_row_table:
            _add_and_count(amounts, n_rows, first_key, codes[row], sample.amounts[row])
        else:
            _add(amounts, first_key, codes[row], 1.0)
        if has_weight_table:
            _add(work.weight_table, first_key, codes[row], sample.weights[row])


@inline
def _place(first_key: np.ndarray, codes: np.ndarray, column: int) -> np.uint64:
    """Unsigned, so that numba does not check each index for being negative."""
    return np.uint64(first_key[column]) + np.uint64(codes[column])


@inline
def _add(table: np.ndarray, first_key: np.ndarray, codes: np.ndarray, amount: float) -> None:
    for column in range(len(codes)):
        table[_place(first_key, codes, column)] += amount


@inline
def _add_and_count(
    table: np.ndarray, n_rows: np.ndarray, first_key: np.ndarray, codes: np.ndarray, amount: float
) -> None:
    for column in range(len(codes)):
        place = _place(first_key, codes, column)
        table[place] += amount
        n_rows[place] += 1.0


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
    first_key, n_keys = np.int64(sample.first_key[attribute["column"]]), sample.first_key[-1]
    entries, n_rows, n_entries = work.entries, work.row_table, 0
    for key in range(attribute["n_keys"]):
        for present in work.classes[: node.n_classes]:
            cell = present["label"] * n_keys + first_key + key
            entries[np.uint64(n_entries)] = pack(key, cell)
            n_entries += n_rows[np.uint64(cell)] > 0  # the entry of an empty cell is written over
    return SortedItems(entries[:n_entries], work.cell_labels, work.table, work.weight_table, n_rows)


@inline
def values_from_table(
    sample: Sample, attribute: np.void, node: ActiveNode, links: np.ndarray, work: Workspace
) -> int:
    """Describe the categories that occur, in `work.values` and `links`; return how many."""
    n_values = n_cells = 0
    first_key, n_keys = np.int64(sample.first_key[attribute["column"]]), sample.first_key[-1]
    for key in range(attribute["n_keys"]):
        first, rows, weight = n_cells, 0.0, 0.0
        for rank in range(node.n_classes):
            place = np.uint64(work.classes[rank]["label"] * n_keys + first_key + key)
            cell = work.cells[np.uint64(n_cells)]
            cell["rank"], cell["amount"] = rank, work.table[place]
            n_cells += work.row_table[place] > 0  # an empty cell is written over
            rows, weight = rows + work.row_table[place], weight + work.weight_table[place]
        value = work.values[n_values]
        value["first"], value["end"], value["rows"], value["weight"] = first, n_cells, rows, weight
        links[n_values]["key"] = key
        n_values += rows > 0  # and so is the record of an absent category
    return n_values


@inline
def values_from_rows(
    sample: Sample, entries: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> int:
    """As `values_from_table`, from rows that are sorted by key."""
    for present in work.classes[: node.n_classes]:
        present["cell"] = -1
    n_values = n_cells = 0
    for entry in entries:
        if n_values == 0 or key_of(entry) != links[n_values - 1]["key"]:
            value = work.values[n_values]
            value["first"], value["weight"], value["rows"] = n_cells, 0.0, 0.0
            links[n_values]["key"] = key_of(entry)
            n_values += 1
        value, row = work.values[n_values - 1], row_of(entry)
        rank = work.rank_of_class[sample.labels[row]]
        present = work.classes[rank]
        if present["cell"] < value["first"]:
            present["cell"] = n_cells
            work.cells[n_cells]["rank"], work.cells[n_cells]["amount"] = rank, 0.0
            n_cells += 1
        work.cells[present["cell"]]["amount"] += weight_of(sample.amounts, row)
        value["weight"] += weight_of(sample.weights, row)
        value["rows"] += 1
        value["end"] = n_cells
    return n_values


@inline
def cells_of(value: np.void) -> slice:
    return slice(value["first"], value["end"])
