"""Find the rows that must stay on one side of every split."""

import numpy as np

from id3core.table.table import MISSING, Column, Table

# The multipliers of SplitMix64 (Steele, Lea and Flood, 2014, with Stafford's constants).
_MIXERS = np.array([0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)
# Folds are too uneven if a group has more of the rows than this, so no guess may make one.
LARGEST_GROUP_SHARE = 1 / 3


def find_groups(named: Column | None, hashes: np.ndarray | None) -> np.ndarray | None:
    """Each row's group, or None if all rows are free.

    Rows are in one group if they share a value of `named`, or have the same hash.
    """
    equal_rows = _numbered(hashes) if hashes is not None and count_repeats(hashes) else None
    if named is None:
        return equal_rows
    return named_groups(named) if equal_rows is None else _joined(named_groups(named), equal_rows)


def row_hashes(table: Table) -> np.ndarray:
    """64 bits a row. The odds of any false match among ten million rows are 1 in 370,000."""
    hashes = np.zeros(len(table), np.uint64)
    for column in table.columns:
        # Equal values need equal bits: −0 becomes 0, and every NaN becomes inf.
        hashes += np.fmin(column.data + 0.0, np.inf).view(np.uint64)
        for mixer in _MIXERS:
            hashes ^= hashes >> 31
            hashes *= mixer
    return hashes


def count_repeats(hashes: np.ndarray) -> int:
    """How many rows equal an earlier one."""
    return int(np.count_nonzero(np.diff(np.sort(hashes)) == 0))


def named_groups(column: Column) -> np.ndarray:
    """A row with no value is a group of its own."""
    is_missing = column.data == MISSING if column.kind == "categorical" else np.isnan(column.data)
    alone = -1 - np.arange(len(column.data))
    return _numbered(np.where(is_missing, alone, _numbered(column.data)))


def _joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Groups of the rows that either grouping links, directly or by way of other rows."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    offset = int(first.max()) + 1
    size = offset + int(second.max()) + 1
    links = coo_array((np.ones(len(first), bool), (first, second + offset)), shape=(size, size))
    return _numbered(connected_components(links, directed=False)[1][first])


def _numbered(keys: np.ndarray) -> np.ndarray:
    """Number equal keys alike, from 0, in the order in which they first occur."""
    import pandas as pd  # slow to load, and most tables have no groups

    return pd.factorize(keys)[0].astype(np.int32)
