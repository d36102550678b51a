"""Run work that releases the GIL on several threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# On smaller tables, handing work to threads costs more than it saves.
CELLS_WORTH_THREADS = 100_000
ROWS_WORTH_THREADS = 15_000
MOST_THREADS = 256


def available_threads() -> int:
    """The cores that this process may use. joblib and Snakemake state a worker's share."""
    if (share := os.environ.get("OMP_NUM_THREADS", "")).isdigit():
        return max(int(share), 1)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def threads_for_cells(cells: int, threads: int) -> int:
    return threads if cells >= CELLS_WORTH_THREADS else 1


def threads_for_columns(n_rows: int, threads: int) -> int:
    """For work on one column at a time, which on short columns is mostly Python's."""
    return threads if n_rows >= ROWS_WORTH_THREADS else 1


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Starting threads for each call would slow a small fit by a third. A fork needs its own."""
    return ThreadPoolExecutor(MOST_THREADS)


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> list[Result]:
    """`function` of each item, in the items' order; or the error of the first that fails."""
    items = list(items)
    if min(threads, len(items)) <= 1:
        return [function(item) for item in items]
    waiting = deque(enumerate(items))
    results: list[Any] = [None] * len(waiting)
    errors: dict[int, Exception] = {}

    def work() -> None:
        while not errors:
            try:
                index, item = waiting.popleft()
            except IndexError:
                return
            try:
                results[index] = function(item)
            except Exception as error:
                errors[index] = error

    others = [_pool(os.getpid()).submit(work) for _ in range(min(threads, len(results)) - 1)]
    try:
        work()  # the caller works too, so nested calls cannot all be left waiting
    finally:
        waiting.clear()
        wait([other for other in others if not other.cancel()])
    if errors:
        raise errors[min(errors)]
    return results


def blocks(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
