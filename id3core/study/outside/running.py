"""Run outside learners on several cores, with results that do not depend on how many."""

import logging
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from id3core.errors import InputError
from id3core.model.unseen import UnseenValueWarning

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WARNINGS = 3


def in_processes(
    function: Callable[[Item], Result], items: Iterable[Item], processes: int, learner: str
) -> Iterator[Result]:
    """`function` of each item, in order, each on one thread.

    Threads would not do: estimators may hold the GIL, and some share a random generator.
    """
    shown: set[str] = set()
    tasks = [delayed(_on_one_thread)(function, item) for item in items]
    run = Parallel(min(processes, len(tasks)), return_as="generator")
    try:
        for result, messages in run(tasks):
            for message in messages:
                if message not in shown and len(shown) < MOST_WARNINGS:
                    shown.add(message)
                    log.warning("%s: %s", learner, message)
            yield result
    except InputError:
        log.info("The traceback of the error below:", exc_info=True)
        raise


def _on_one_thread(function: Callable[[Item], Result], item: Item) -> tuple[Result, list[str]]:
    """Also the first line of each warning, which a study would otherwise repeat for every fit."""
    import sklearn  # noqa: F401  # the limit holds only for libraries that are loaded

    with (
        threadpool_limits(1),
        parallel_config("sequential"),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("ignore", UnseenValueWarning)  # every test fold has such values
        result = function(item)
    return result, [
        f"{each.category.__name__}: {str(each.message).strip().partition(chr(10))[0]}"
        for each in caught
    ]
