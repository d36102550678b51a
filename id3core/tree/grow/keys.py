"""Turn every value into a small key, once for all the trees that grow on a table.

The key is 0 for missing, then 1, 2, … in value order. An attribute whose keys fit a byte is
*narrow*: it is a column of `codes`, and one pass over a node's rows counts all of them. Any other
is *wide*: it has a list of entries, sorted by key. One more list is keyed by class.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.threads import blocks, parallel_map, threads_for_columns
from id3core.tree.entries import key_of, pack, row_of
from id3core.tree.grow.binning import bin_numbers
from id3core.tree.jit import kernel

BY_CLASS = 0  # the list that is keyed by class
BYTE_KEYS = 256
THRESHOLD_LINKS = 3  # for low, high and missing values
NOT_BINNED = -1
BLOCK_CELLS = 2**20


class _Attribute(NamedTuple):
    n_keys: int
    list: int  # its own if it is wide, and otherwise BY_CLASS
    column: int  # in `codes`, if it is narrow
    numbers_row: int  # in `numbers`, or NOT_BINNED
    first_level: int  # levels[first_level + key − 1] is the number behind a key
    first_link: int  # its place in the search's scratch links
    style: int = 0  # these two are set for each tree
    is_discounted: bool = False


ATTRIBUTE = np.dtype([(name, "i8") for name in _Attribute._fields], align=True)


class Feature(NamedTuple):
    """An attribute's values: numbers, or else positions with −1 for missing."""

    data: np.ndarray
    n_values: int | None = None  # None for numbers
    levels: np.ndarray = np.empty(0)  # for bins, their upper edges
    is_binned: bool = False  # a key stands for several numbers, which a threshold may part


class Keys(NamedTuple):
    attributes: np.ndarray
    codes: np.ndarray  # row by narrow column
    first_key: np.ndarray  # each narrow column's place in a count table, then the table's length
    lists: list[np.ndarray]
    levels: np.ndarray
    numbers: np.ndarray  # a row for each binned attribute


def make_keys(
    features: Sequence[Feature], labels: np.ndarray, bins_numbers: bool, threads: int
) -> Keys:
    n_rows = len(labels)
    numeric = [index for index, feature in enumerate(features) if feature.n_values is None]
    numbers_row = {index: row for row, index in enumerate(numeric if bins_numbers else ())}
    numbers = np.empty((len(numbers_row), n_rows))

    def key(index: int) -> tuple[Feature, np.ndarray | None]:
        feature = features[index]
        if index in numbers_row:
            numbers[numbers_row[index]] = feature.data
            bins = bin_numbers(numbers[numbers_row[index]])
            return Feature(bins.positions, len(bins.edges), bins.edges, not bins.are_exact), None
        if feature.n_values is None:
            return _sorted_numbers(feature.data)
        return feature, _sorted_keys(feature.data + np.int32(1)) if _is_wide(feature) else None

    keyed = parallel_map(key, range(len(features)), threads_for_columns(n_rows, threads))
    lists, narrow = [_sorted_keys(labels)], list[np.ndarray]()
    records, first_key = [], [0]
    first_level = first_link = 0
    for index, (feature, entries) in enumerate(keyed):
        n_keys = (feature.n_values or 0) + 1
        records.append(
            _Attribute(
                n_keys,
                list=BY_CLASS if entries is None else len(lists),
                column=len(narrow),
                numbers_row=numbers_row[index] if feature.is_binned else NOT_BINNED,
                first_level=first_level,
                first_link=first_link,
            )
        )
        first_level += len(feature.levels)
        first_link += THRESHOLD_LINKS + (0 if features[index].n_values is None else n_keys)
        if entries is None:
            narrow.append(feature.data)
            first_key.append(first_key[-1] + n_keys)
        else:
            lists.append(entries)
    return Keys(
        np.array(records, ATTRIBUTE),
        _byte_codes(narrow, n_rows, threads),
        np.array(first_key, np.uint32),
        lists,
        np.concatenate([np.empty(0), *(feature.levels for feature, _ in keyed)]),
        numbers,
    )


def _is_wide(feature: Feature) -> bool:
    return feature.n_values is not None and feature.n_values >= BYTE_KEYS


@kernel
def _sort_by_key(keys: np.ndarray, cursor: np.ndarray, entries: np.ndarray) -> None:
    """Counting sort; `cursor` starts as zeros, one more than there are keys."""
    for key in keys:
        cursor[key + 1] += 1
    for key in range(1, len(cursor)):
        cursor[key] += cursor[key - 1]
    for row in range(len(keys)):
        entries[cursor[keys[row]]] = pack(keys[row], row)
        cursor[keys[row]] += 1


def _sorted_keys(keys: np.ndarray) -> np.ndarray:
    keys, entries = keys.astype(np.int32), np.empty(len(keys), np.int64)
    _sort_by_key(keys, np.zeros(keys.max(initial=0) + 2, np.int64), entries)
    return entries


@kernel
def _rank(numbers: np.ndarray, entries: np.ndarray, levels: np.ndarray, n_missing: int) -> int:
    """`entries` starts as the rows in rising order, after the missing. Returns how many levels."""
    key = 0
    for i, row in enumerate(entries):
        if i >= n_missing and (key == 0 or numbers[row] != levels[key - 1]):
            levels[key] = numbers[row]
            key += 1
        entries[i] = pack(key, row)
    return key


@kernel
def _scatter_keys(entries: np.ndarray, positions: np.ndarray) -> None:
    for entry in entries:
        positions[row_of(entry)] = key_of(entry) - 1


def _sorted_numbers(data: np.ndarray) -> tuple[Feature, np.ndarray | None]:
    """A key for each distinct number. If there are few, positions take the place of the list."""
    numbers = np.array(data, np.float64)
    missing = np.isnan(numbers)
    numbers[missing] = -np.inf  # first in order, and NaN would turn numpy's vectorised sort off
    entries, levels = numbers.argsort(), np.empty(len(numbers))
    n_levels = _rank(numbers, entries, levels, np.count_nonzero(missing))
    feature = Feature(np.empty(0), n_levels, levels[:n_levels])
    if _is_wide(feature):
        return feature, entries
    positions = np.empty(len(numbers), np.int16)
    _scatter_keys(entries, positions)
    return feature._replace(data=positions), None


@kernel
def _transpose(positions: np.ndarray, codes: np.ndarray) -> None:
    """As a byte, the position of a missing value is 255. Adding 1 wraps that round to key 0."""
    for row in range(len(codes)):
        for column in range(len(positions)):
            codes[row, column] = (np.int64(positions[column, row]) + 1) & 0xFF


def _byte_codes(columns: list[np.ndarray], n_rows: int, threads: int) -> np.ndarray:
    codes = np.empty((n_rows, len(columns)), np.uint8)

    def fill(rows: slice) -> None:
        positions = np.empty((len(columns), rows.stop - rows.start), np.uint8)
        for column, data in enumerate(columns):
            positions[column] = data[rows]
        _transpose(positions, codes[rows])

    parallel_map(fill, blocks(n_rows, max(BLOCK_CELLS // max(len(columns), 1), 10_000)), threads)
    return codes
