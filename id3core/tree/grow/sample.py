"""The training rows, in the form that the grower reads.

Every value becomes a small key: 0 for missing, then 1, 2, … in value order. An attribute whose
keys fit a byte is *narrow*: it is a column of `codes`, and one pass over a node's rows counts all
of them. Any other is *wide*: it has a list of entries, sorted by key once and kept sorted as nodes
split. One more list is keyed by class, and its slices are the nodes' rows.

A row adds an *amount* to its class: its weight. In regression all rows are of one class, and the
amount is the weight times the target, standardised within the node that is being split.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.threads import blocks, parallel_map, threads_for_columns
from id3core.tree.entries import key_of, pack, row_of
from id3core.tree.jit import inline, kernel

# How an attribute is tested. RANK cuts ordered categories in two, and the last two cut numbers.
MULTIWAY, SUBSET, RANK, THRESHOLD, BIN_EDGE = range(5)
BY_CLASS = 0  # the list that is keyed by class
BYTE_KEYS = 256
THRESHOLD_LINKS = 3  # for low, high and missing values
BLOCK_CELLS = 2**20

ATTRIBUTE = np.dtype(
    [
        ("style", "i8"),
        ("n_keys", "i8"),
        ("list", "i8"),  # its own if it is wide, and otherwise BY_CLASS
        ("column", "i8"),  # in `codes`
        ("first_level", "i8"),  # levels[first_level + key − 1] is the number behind a key
        ("first_link", "i8"),  # its place in the search's scratch links
        ("is_discounted", "i8"),
    ],
    align=True,
)


class Feature(NamedTuple):
    """An attribute as the grower is given it."""

    style: int
    data: np.ndarray  # numbers for THRESHOLD; otherwise positions, with −1 for missing
    n_values: int = 0
    levels: np.ndarray = np.empty(0)  # for BIN_EDGE, the edges
    is_discounted: bool = False  # its gain loses the share that chance would give


class Target(NamedTuple):
    """What the grower is to predict."""

    labels: np.ndarray
    class_weights: np.ndarray  # which the rows' weights include
    numbers: np.ndarray = np.empty(0)  # for regression

    @classmethod
    def of_numbers(cls, numbers: np.ndarray) -> "Target":
        return cls(np.zeros(len(numbers), np.uint8), np.ones(1), np.array(numbers, np.float64))


class Sample(NamedTuple):
    attributes: np.ndarray
    codes: np.ndarray  # row by narrow column
    first_key: np.ndarray  # each narrow column's place in a count table, then the table's length
    lists: np.ndarray
    levels: np.ndarray
    labels: np.ndarray
    weights: np.ndarray  # empty when every row counts once
    n_classes: int
    class_weights: np.ndarray  # which `weights` include
    targets: np.ndarray  # empty unless they are numbers
    amounts: np.ndarray  # empty if all are 1


@inline
def is_regression(sample: Sample) -> bool:
    return len(sample.targets) > 0


@inline
def is_narrow(attribute: np.void) -> bool:
    return attribute["list"] == BY_CLASS


@inline
def has_threshold(attribute: np.void) -> bool:
    return attribute["style"] >= THRESHOLD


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


@kernel
def _rank(
    numbers: np.ndarray, order: np.ndarray, entries: np.ndarray, levels: np.ndarray, n_missing: int
) -> int:
    """Key the rows, given in rising order after the missing ones; return how many levels."""
    key = 0
    for i in range(len(order)):
        number = numbers[order[i]]
        if i >= n_missing and (key == 0 or number != levels[key - 1]):
            levels[key] = number
            key += 1
        entries[i] = pack(key, order[i])
    return key


@kernel
def _scatter_keys(entries: np.ndarray, positions: np.ndarray) -> None:
    for entry in entries:
        positions[row_of(entry)] = key_of(entry) - 1


def build_sample(
    features: Sequence[Feature],
    target: Target,
    weights: np.ndarray | None,
    threads: int,
) -> Sample:
    labels = target.labels
    n_rows, n_classes = len(labels), len(target.class_weights)
    maybe_wide = [
        index
        for index, feature in enumerate(features)
        if feature.style == THRESHOLD or feature.n_values >= BYTE_KEYS
    ]
    lists = np.empty((1 + len(maybe_wide), n_rows), np.int64)
    _sort_by_key(labels.astype(np.int32), np.zeros(n_classes + 1, np.int64), lists[BY_CLASS])
    list_of = {index: place for place, index in enumerate(maybe_wide, 1)}
    features = list(features)
    keyed = parallel_map(
        lambda index: _fill_list(features[index], lists[list_of[index]]),
        maybe_wide,
        threads_for_columns(n_rows, threads),
    )
    for index, feature in zip(maybe_wide, keyed, strict=True):
        features[index] = feature

    narrow: list[np.ndarray] = []
    records, first_key = [], [0]
    first_level = first_link = 0
    for index, (style, data, n_values, levels, is_discounted) in enumerate(features):
        which = list_of[index] if n_values >= BYTE_KEYS else BY_CLASS
        places = (which, len(narrow), first_level, first_link)
        records.append((style, n_values + 1, *places, is_discounted))
        first_level += len(levels)
        first_link += n_values + 1 if style < THRESHOLD else THRESHOLD_LINKS
        if which == BY_CLASS:
            narrow.append(data)
            first_key.append(first_key[-1] + n_values + 1)
    weights = np.empty(0) if weights is None else np.array(weights, np.float64)
    return Sample(
        np.array(records, ATTRIBUTE),
        _byte_codes(narrow, n_rows, threads),
        np.array(first_key, np.uint32),
        lists,
        np.concatenate([np.empty(0), *(feature.levels for feature in features)]),
        labels.astype(np.uint16),
        weights,
        n_classes,
        target.class_weights,
        target.numbers,
        np.empty(n_rows) if len(target.numbers) else weights,
    )


def _fill_list(feature: Feature, entries: np.ndarray) -> Feature:
    """Sort a feature into `entries`. Numbers with few levels come back as positions."""
    if feature.style != THRESHOLD:
        keys = feature.data.astype(np.int32) + 1
        _sort_by_key(keys, np.zeros(feature.n_values + 2, np.int64), entries)
        return feature
    numbers = np.array(feature.data, np.float64)
    missing = np.isnan(numbers)
    numbers[missing] = -np.inf  # first in order, and NaN would turn numpy's vectorised sort off
    levels = np.empty(len(numbers))
    n_levels = _rank(numbers, np.argsort(numbers), entries, levels, np.count_nonzero(missing))
    positions = np.empty(len(numbers) if n_levels < BYTE_KEYS else 0, np.int16)
    if len(positions):
        _scatter_keys(entries, positions)
    return Feature(THRESHOLD, positions, n_levels, levels[:n_levels])


@kernel
def _transpose(positions: np.ndarray, codes: np.ndarray) -> None:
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
