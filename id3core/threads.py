"""Run work that releases the GIL on several threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import cache
from threading import current_thread, main_thread
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# On smaller tables, handing work to threads costs more than it saves.
CELLS_WORTH_THREADS = 100_000
ROWS_WORTH_THREADS = 15_000
MOST_THREADS = 256

# Only the main thread hears Ctrl-C. It then raises this flag until the others have stopped, and
# kernels look at it too.
INTERRUPTED = bytearray(1)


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
    function: Callable[[Item], Result], items: Iterable[Item], threads: int, is_slow: bool = False
) -> list[Result]:
    """`function` of each item, in the items' order; or the error of the first that fails.

    Python cannot handle Ctrl-C inside a kernel. So if `function` `is_slow`, the main thread leaves
    all the work to others, and only waits.
    """
    items = list(items)
    only_waits = is_slow and current_thread() is main_thread()
    n_others = min(threads, len(items)) - (0 if only_waits else 1)
    if n_others <= 0:
        return [function(item) for item in _until_interrupted(items)]
    waiting = deque(enumerate(items))
    results: list[Any] = [None] * len(waiting)
    errors: dict[int, Exception] = {}

    def work() -> None:
        for index, item in _until_interrupted(_taken_from(waiting)):
            try:
                results[index] = function(item)
            except Exception as error:
                errors[index] = error
                waiting.clear()

    with _stopping_on_interrupt(waiting) as others:
        others += (_pool(os.getpid()).submit(work) for _ in range(n_others))
        if not only_waits:
            work()  # so that nested calls cannot all be left waiting
        for other in others:
            if only_waits or not other.cancel():
                other.result()
    if errors:
        raise errors[min(errors)]
    return results


def _taken_from(waiting: deque[Item]) -> Iterator[Item]:
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _until_interrupted(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if INTERRUPTED[0]:
            raise KeyboardInterrupt
        yield item


@contextmanager
def _stopping_on_interrupt(waiting: deque[Any]) -> Iterator[list[Future[None]]]:
    others: list[Future[None]] = []
    try:
        yield others
    except BaseException:
        waiting.clear()
        is_main = current_thread() is main_thread()
        try:
            if is_main:
                INTERRUPTED[0] = True
            wait([other for other in others if not other.cancel()])
        finally:
            if is_main:
                INTERRUPTED[0] = False
        raise


def blocks(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
