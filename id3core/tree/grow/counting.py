"""Count a node's rows by class, and by key and class."""

import numpy as np

from id3core.tree.entries import key_of, pack, row_of, sort_entries, weight_of
from id3core.tree.grow.sample import Sample
from id3core.tree.grow.workspace import Group, Workspace
from id3core.tree.impurity import Measure, term
from id3core.tree.jit import inline
from id3core.tree.nodes import TIE
from id3core.tree.prefetch import AHEAD, prefetch


@inline
def count_classes(
    rows: np.ndarray, start: int, weights: np.ndarray, measure: Measure, classes: np.ndarray
) -> tuple[Group, int]:
    """Fill `classes` from rows that are sorted by class; return the group and its majority."""
    n_classes = majority = end = 0
    total = terms = heaviest = 0.0
    while end < len(rows):
        label, first = key_of(rows[end]), end
        while end < len(rows) and key_of(rows[end]) == label:
            end += 1
        weight = float(end - first)
        if len(weights):
            weight = 0.0
            for entry in rows[first:end]:
                weight += weights[row_of(entry)]
        present = classes[n_classes]
        present["label"], present["end"], present["weight"] = label, end, weight
        n_classes += 1
        total += weight
        terms += term(measure, weight)
        if weight > heaviest * (1 + TIE):
            majority, heaviest = label, weight
    return Group(start, len(rows), n_classes, total, terms), majority


@inline
def count_narrow(sample: Sample, group: Group, columns: np.ndarray, work: Workspace) -> None:
    """Fill the tables of these narrow columns, in one pass over the rows."""
    codes, first_key, table, row_table = sample.codes, sample.first_key, work.table, work.row_table
    n_classes = np.uint64(group.n_classes)
    table[: first_key[-1] * group.n_classes] = 0.0
    if len(sample.weights):
        row_table[: first_key[-1] * group.n_classes] = 0.0
    rows, first = sample.lists[0, group.start :], 0
    for rank in range(group.n_classes):
        end = work.classes[rank]["end"]
        for i in range(first, end):
            coming = row_of(rows[np.uint64(min(i + AHEAD, group.n_rows - 1))])
            prefetch(codes, coming, 0)
            prefetch(codes, coming, codes.shape[1] - 1)
            row = row_of(rows[np.uint64(i)])
            weight = weight_of(sample.weights, row)
            for column in columns:
                # Unsigned, so that numba does not check each index for being negative.
                key = np.uint64(first_key[column]) + np.uint64(codes[row, column])
                cell = key * n_classes + np.uint64(rank)
                table[cell] += weight
                if len(sample.weights):
                    row_table[cell] += 1.0
        first = end


@inline
def sort_narrow(rows: np.ndarray, codes: np.ndarray, column: int, entries: np.ndarray) -> None:
    """List a few rows by a narrow attribute's keys, as if it were wide."""
    for i in range(len(rows)):
        entries[i] = pack(codes[row_of(rows[i]), column], row_of(rows[i]))
    sort_entries(entries[: len(rows)])


@inline
def cells_as_entries(
    table: np.ndarray, classes: np.ndarray, entries: np.ndarray, cell_labels: np.ndarray
) -> int:
    """List the filled cells of one attribute's table, so that they can be scanned like rows."""
    n_entries = cell = key = 0
    while cell < len(table):
        for present in classes:
            entries[n_entries], cell_labels[cell] = pack(key, cell), present["label"]
            n_entries += table[cell] > 0
            cell += 1
        key += 1
    return n_entries


@inline
def values_from_table(
    first_cell: int, n_keys: int, n_classes: int, weighted: bool, links: np.ndarray, work: Workspace
) -> int:
    """Describe the categories that occur, in `work.values` and `links`; return how many."""
    n_values, cell = 0, first_cell
    for key in range(n_keys):
        weight = rows = 0.0
        for part in work.table[cell : cell + n_classes]:
            weight += part
        if weighted:
            for part in work.row_table[cell : cell + n_classes]:
                rows += part
        value = work.values[n_values]
        value["cell"], value["weight"], value["rows"] = cell, weight, rows if weighted else weight
        links[n_values]["key"] = key
        n_values += weight > 0
        cell += n_classes
    return n_values


@inline
def values_from_entries(
    entries: np.ndarray, sample: Sample, n_classes: int, links: np.ndarray, work: Workspace
) -> int:
    """As `values_from_table`, counting sorted entries into the spare end of the table."""
    n_values = 0
    for entry in entries:
        if n_values == 0 or key_of(entry) != links[n_values - 1]["key"]:
            cell = (sample.first_key[-1] + n_values) * n_classes
            work.table[cell : cell + n_classes] = 0.0
            value = work.values[n_values]
            value["cell"], value["weight"], value["rows"] = cell, 0.0, 0.0
            links[n_values]["key"] = key_of(entry)
            n_values += 1
        value, weight = work.values[n_values - 1], weight_of(sample.weights, row_of(entry))
        work.table[value["cell"] + work.rank_of_class[sample.labels[row_of(entry)]]] += weight
        value["weight"] += weight
        value["rows"] += 1
    return n_values
