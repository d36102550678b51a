"""The rows that one tree grows on, in the form that the grower reads.

Each sample has lists of its own, which stay sorted within each node as nodes split. A node's rows
are a slice of every list. Rows keep their numbers in the whole table.

A row adds an *amount* to its class: its weight. In regression all rows are of one class, and the
amount is the weight times the target, standardised within the node that is being split.
"""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import row_of
from id3core.tree.grow.keys import BY_CLASS, NOT_BINNED, Keys
from id3core.tree.jit import inline, kernel

# How an attribute is tested. RANK cuts ordered categories in two, and the last two cut numbers.
MULTIWAY, SUBSET, RANK, THRESHOLD, BIN_EDGE = range(5)


class Target(NamedTuple):
    """What the grower is to predict, by row of the whole table."""

    labels: np.ndarray
    numbers: np.ndarray  # empty unless it is for regression
    weights: np.ndarray  # empty when every row counts once
    class_weights: np.ndarray  # which `weights` include


class Sample(NamedTuple):
    attributes: np.ndarray  # these six are as in `Keys`
    codes: np.ndarray
    first_key: np.ndarray
    lists: np.ndarray
    levels: np.ndarray
    numbers: np.ndarray
    labels: np.ndarray  # these four are as in `Target`
    targets: np.ndarray
    weights: np.ndarray
    class_weights: np.ndarray
    amounts: np.ndarray  # empty if all are 1

    @property
    def n_rows(self) -> int:
        return int(self.lists.shape[1])

    @property
    def n_classes(self) -> int:
        return len(self.class_weights)


@inline
def is_regression(sample: Sample) -> bool:
    return len(sample.targets) > 0


@inline
def is_narrow(attribute: np.void) -> bool:
    return attribute["list"] == BY_CLASS


@inline
def is_binned(attribute: np.void) -> bool:
    return attribute["numbers_row"] != NOT_BINNED


@inline
def has_threshold(attribute: np.void) -> bool:
    return attribute["style"] >= THRESHOLD


@kernel
def _copy_used(entries: np.ndarray, is_used: np.ndarray, used: np.ndarray) -> None:
    n_used = 0
    for entry in entries:
        if n_used < len(used):
            used[n_used] = entry  # an unused one is written over
            n_used += is_used[row_of(entry)]


def take_sample(keys: Keys, is_used: np.ndarray, target: Target) -> Sample:
    lists = np.empty((len(keys.lists), np.count_nonzero(is_used)), np.int64)
    for entries, used in zip(keys.lists, lists, strict=True):
        _copy_used(entries, is_used, used)
    amounts = np.empty(len(is_used)) if len(target.numbers) else target.weights
    return Sample(
        **keys._asdict() | {"lists": lists},
        labels=target.labels,
        targets=target.numbers,
        weights=target.weights,
        class_weights=target.class_weights,
        amounts=amounts,
    )
