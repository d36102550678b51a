"""An entry packs a key and a row into one integer, so that entries sort by key."""

import numpy as np

from id3core.tree.jit import inline

ROW_BITS = 32


@inline
def pack(key: int, row: int) -> int:
    return np.int64(key) << ROW_BITS | np.int64(row)  # type: ignore[return-value]


@inline
def key_of(entry: int) -> int:
    return (entry >> ROW_BITS) & 0x7FFFFFFF


@inline
def row_of(entry: int) -> int:
    return entry & 0xFFFFFFFF


@inline
def weight_of(weights: np.ndarray, row: int) -> float:
    """Of any array that is left empty when all its values are 1."""
    return weights[row] if len(weights) else 1.0


@inline
def sort_entries(entries: np.ndarray) -> None:
    """Shell sort: numba's own sort allocates, and these arrays are short."""
    gap = 1
    while gap < len(entries) // 9:
        gap = 3 * gap + 1
    while gap:
        for i in range(gap, len(entries)):
            entry, j = entries[i], i
            while j >= gap and entries[j - gap] > entry:
                entries[j] = entries[j - gap]
                j -= gap
            entries[j] = entry
        gap //= 3
