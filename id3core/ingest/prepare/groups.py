"""Find the rows that must stay on one side of every split."""

from collections.abc import Sequence

import numpy as np

from id3core.table.table import MISSING, Column, Table
from id3core.threads import blocks, parallel_map
from id3core.wording import counted

_BLOCK = 2**16  # rows whose fingerprints fit in the processor's cache


def find_groups(
    table: Table, group: Column | None, duplicates: str | None, threads: int
) -> tuple[np.ndarray | None, dict, list[str]]:
    """Each row's group, or None if all rows are free; the duplicates' profile; and notes."""
    prints = _fingerprints([table.target, *table.attributes], threads)
    ordered = np.sort(prints)
    repeats = int(np.count_nonzero(ordered[1:] == ordered[:-1]))
    if duplicates:
        together, why = duplicates == "together", "as `duplicates` says"
    elif any(map(_has_fractions, table.attributes)):
        together, why = True, "as chance is an unlikely cause where values have fractions"
    else:
        together, why = False, "as chance may be the cause where no value has a fraction"
    fate = "Equal rows stay on one side of every split" if together else "Each counts as a case"
    notes = [
        f"Found {counted(repeats, 'duplicate row')}. {fate}, {why}."
        if repeats
        else "Found no duplicate rows."
    ]
    groups = _numbered(prints) if together and repeats else None
    if group is not None:
        named = _named_groups(group)
        groups = named if groups is None else _joined(named, groups)
        notes.append(
            f'Rows with the same "{group.name}" stay on one side of every split: '
            f"{counted(int(named.max()) + 1, 'group')}."
        )
        if groups.max() < named.max():
            notes.append(
                f"Duplicate rows join those groups into {int(groups.max()) + 1:,}. If the rows are "
                "equal by chance, set `duplicates: apart`."
            )
    return groups, {"rows": repeats, "handling": "together" if together else "apart"}, notes


def _has_fractions(column: Column) -> bool:
    parts = (column.data[:100], column.data)
    return column.kind == "numeric" and any(np.any(part > np.floor(part)) for part in parts)


def _fingerprints(columns: Sequence[Column], threads: int) -> np.ndarray:
    """64 bits a row. The odds of any false match among ten million rows are 1 in 370,000."""
    prints = np.zeros(len(columns[0].data), np.uint64)

    def mix(rows: slice) -> None:
        block = prints[rows]
        for column in columns:
            data = column.data[rows]
            if column.kind == "categorical":
                block ^= data.astype(np.uint64)
            else:
                # Equal values need equal bits: -0 becomes 0, and every NaN becomes inf.
                block ^= np.fmin(data + 0.0, np.inf).view(np.uint64)
                block ^= block >> np.uint64(33)
                block *= np.uint64(0xFF51AFD7ED558CCD)
                block ^= block >> np.uint64(33)
            block *= np.uint64(0xC4CEB9FE1A85EC53)
            block ^= block >> np.uint64(33)

    parallel_map(mix, blocks(len(prints), _BLOCK), threads)
    return prints


def _named_groups(column: Column) -> np.ndarray:
    """A row with no value is a group of its own."""
    alone = len(column.values) + np.arange(len(column.data))
    return _numbered(np.where(column.data == MISSING, alone, column.data))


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
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    is_first = np.zeros(len(keys), bool)
    is_first[first] = True
    return (np.cumsum(is_first, dtype=np.int32) - 1)[first][inverse]
