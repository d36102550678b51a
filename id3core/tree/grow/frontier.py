"""The nodes that may still be split.

An *open* node has not been searched yet, and is on a stack, so trees grow depth first. Under
`max_leaves` a searched node *waits* in a heap, and the one with the highest priority splits next.
"""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import key_of, pack, row_of
from id3core.tree.grow.records import UNLIMITED
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline


class Turn(NamedTuple):
    slot: int
    priority: int  # with which it waited; UNLIMITED for an open node


@inline
def add_open(work: Workspace, slot: int) -> None:
    progress = work.progress[0]
    work.stack[progress["n_open"]] = slot
    progress["n_open"] += 1


@inline
def add_waiting(work: Workspace, slot: int, priority: int) -> None:
    progress = work.progress[0]
    _push(work.heap, progress["n_waiting"], pack(priority, UNLIMITED - slot))  # older ones first
    progress["n_waiting"] += 1


@inline
def has_next(work: Workspace, max_leaves: int) -> bool:
    progress = work.progress[0]
    return progress["n_open"] > 0 or (
        progress["n_waiting"] > 0 and progress["n_leaves"] < max_leaves
    )


@inline
def take_next(work: Workspace) -> Turn:
    progress = work.progress[0]
    if progress["n_open"]:
        progress["n_open"] -= 1
        return Turn(int(np.int64(work.stack[progress["n_open"]])), UNLIMITED)
    progress["n_waiting"] -= 1
    entry = _pop(work.heap, progress["n_waiting"])
    return Turn(UNLIMITED - row_of(entry), key_of(entry))


@inline
def _push(heap: np.ndarray, size: int, entry: int) -> None:
    """numba's `heapq` works only on lists, which allocate."""
    hole = size
    while hole and heap[(hole - 1) // 2] < entry:
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = entry


@inline
def _pop(heap: np.ndarray, size: int) -> int:
    """Take the greatest entry from a heap, of which `size` will remain."""
    greatest, hole, child = heap[0], 0, 1
    while child < size:
        if child + 1 < size and heap[child + 1] > heap[child]:
            child += 1
        if heap[child] <= heap[size]:
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = heap[size]
    return greatest
