"""Which rows train, prune and test each point of a learning curve."""

from typing import NamedTuple

import numpy as np

from id3core.table.splits import VALIDATION, random_stream, split
from id3core.table.table import Column, Table
from id3core.wording import listed

SMALLEST_SIZE = 10
FOLD, ORDER = 0, 1


class FoldRows(NamedTuple):
    training: np.ndarray  # in the shuffle's order, so that a sample of size n is the first n
    validation: np.ndarray
    test: np.ndarray


def make_splits(
    table: Table, seed: int, validation_fraction: float, folds: int, repeats: int
) -> np.ndarray:
    """An array by repeat, then FOLD or ORDER, then row."""
    splits = np.empty((repeats, 2, len(table)), np.int32)
    for repeat in range(repeats):
        splits[repeat] = split(table, validation_fraction, folds, random_stream(seed, repeat + 1))
    return splits


def fold_rows(repeat: np.ndarray, fold: int) -> FoldRows:
    """The rows of one fold, from one repeat's part of the splits."""
    shuffled = np.argsort(repeat[ORDER])
    folds = repeat[FOLD][shuffled]
    return FoldRows(
        shuffled[(folds != fold) & (folds != VALIDATION)],
        np.flatnonzero(repeat[FOLD] == VALIDATION),
        np.flatnonzero(repeat[FOLD] == fold),
    )


def count_folds(splits: np.ndarray) -> int:
    return int(splits[0, FOLD].max())


def training_sizes(splits: np.ndarray, steps: int) -> list[int]:
    """Equal steps from ten rows to the largest training fold."""
    tests = np.array([np.bincount(repeat[FOLD])[1:] for repeat in splits])
    largest = int((tests.sum(axis=1, keepdims=True) - tests).max())
    sizes = np.linspace(min(SMALLEST_SIZE, largest), largest, steps + 1)
    return sorted({*np.rint(sizes).astype(int).tolist()})


def split_columns(splits: np.ndarray) -> list[Column]:
    repeats, _, n_rows = splits.shape
    fold_names = ("validation", *map(str, range(1, count_folds(splits) + 1)))
    return [
        Column("repeat", "numeric", np.arange(1, repeats + 1, dtype=np.int32).repeat(n_rows)),
        Column("row", "numeric", np.tile(np.arange(n_rows, dtype=np.int32), repeats)),
        Column("fold", "categorical", splits[:, FOLD].ravel(), fold_names),
        Column("order", "numeric", splits[:, ORDER].ravel()),
    ]


def cautions(table: Table, folds: int) -> list[str]:
    """What a reader must know before trusting the scores of this table."""
    notes = []
    sizes = zip(table.target.values, np.bincount(table.target.data).tolist(), strict=False)
    if rare := [f"{label} ({size})" for label, size in sizes if size < folds]:
        notes.append(
            f"Classes with fewer rows than the {folds} folds are absent from some folds, so their "
            f"recall and precision say little: {listed(rare)}."
        )
    if len(table) < SMALLEST_SIZE * folds:
        notes.append(
            f"With only {len(table)} rows, each fold tests a handful and the scores are rough."
        )
    return notes
