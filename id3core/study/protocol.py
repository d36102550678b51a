"""Which rows train, prune and test each point of a learning curve."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from id3core.table.splits import TRAINING, Splits

SMALLEST_SIZE = 10
SPACINGS: dict[str, Callable[..., np.ndarray]] = {"linear": np.linspace, "log": np.geomspace}


class FoldRows(NamedTuple):
    training: np.ndarray  # in the shuffle's order, so that a sample of size n is the first n
    validation: np.ndarray
    test: np.ndarray


def fold_rows(splits: Splits, repeat: int, fold: int) -> FoldRows:
    fold_of_row, shuffled = splits.fold[repeat - 1], np.argsort(splits.order[repeat - 1])
    is_training = np.isin(fold_of_row, splits.training_folds(fold))
    return FoldRows(
        shuffled[is_training[shuffled]],
        np.flatnonzero(fold_of_row == splits.validation_fold(fold)),
        np.flatnonzero(fold_of_row == fold),
    )


def training_sizes(splits: Splits, steps: int, sizes: str | Sequence[int] = "linear") -> list[int]:
    """Equal steps or ratios from ten rows, or the listed sizes, and then the largest training set.

    Under time order the training sets grow from fold to fold. So the last size stands for all the
    rows before a fold, and every fold can fill the others.
    """
    available = _training_set_sizes(splits)
    full = limit = int(available.max())
    if splits.is_in_time:
        full, limit = int(np.count_nonzero(splits.fold < splits.n_folds)), int(available.min())
    if sizes == "full":
        return [full]
    if isinstance(sizes, str):
        n_sizes = steps if splits.is_in_time else steps + 1
        spaced = SPACINGS[sizes](min(SMALLEST_SIZE, limit), limit, n_sizes)
        sizes = np.rint(spaced).astype(int).tolist()
    return sorted({size for size in sizes if size <= limit} | {full})


def _training_set_sizes(splits: Splits) -> np.ndarray:
    """By fold and repeat."""
    n_labels = splits.n_folds + 1 - TRAINING
    counts = np.array([np.bincount(fold - TRAINING, minlength=n_labels) for fold in splits.fold])
    labels = (np.array(splits.training_folds(fold)) for fold in range(1, splits.n_folds + 1))
    return np.array([counts[:, each - TRAINING].sum(axis=1) for each in labels])
