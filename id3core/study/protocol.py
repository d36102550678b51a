"""Which rows train, prune and test each point of a learning curve."""

from typing import NamedTuple

import numpy as np

from id3core.table.splits import VALIDATION, Splits

SMALLEST_SIZE = 10


class FoldRows(NamedTuple):
    training: np.ndarray  # in the shuffle's order, so that a sample of size n is the first n
    validation: np.ndarray
    test: np.ndarray


def fold_rows(splits: Splits, repeat: int, fold: int) -> FoldRows:
    fold_of_row, shuffled = splits.fold[repeat - 1], np.argsort(splits.order[repeat - 1])
    is_test, is_validation = fold_of_row == fold, fold_of_row == VALIDATION
    is_training = ~(is_test | is_validation)
    return FoldRows(
        shuffled[is_training[shuffled]], np.flatnonzero(is_validation), np.flatnonzero(is_test)
    )


def training_sizes(splits: Splits, steps: int) -> list[int]:
    """Equal steps from ten rows to the largest training fold."""
    test_sizes = np.array([np.bincount(repeat)[1:] for repeat in splits.fold])
    largest = int((test_sizes.sum(axis=1, keepdims=True) - test_sizes).max())
    sizes = np.linspace(min(SMALLEST_SIZE, largest), largest, steps + 1)
    return sorted({*np.rint(sizes).astype(int).tolist()})
