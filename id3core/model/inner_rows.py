"""The rows that tuning grows and scores trees on: inner folds, and mixed rows."""

import math

import numpy as np

from id3core.model.weighted import WeightedTable
from id3core.table.periods import TESTED_SHARE, count_times, forward_periods
from id3core.table.splits import count_groups, stratified_folds
from id3core.table.table import Table

INNER_FOLDS = 5
ENOUGH_HELD_OUT = 10_000  # rows; smaller tables repeat their folds, and larger ones skip some

MIXED_ROWS = 5000
MIXED_SHARE = 2 / 3  # of a mixed row's values come from other rows


def inner_folds(table: Table, random: np.random.Generator) -> list[np.ndarray]:
    """For each fold that is worth scoring, which rows it holds out."""
    if table.times is not None:
        return _latest_periods(table.times)
    n_groups = count_groups(table)
    n_folds = min(INNER_FOLDS, n_groups)
    n_scored = min(n_folds, math.ceil(ENOUGH_HELD_OUT * n_folds / n_groups))
    n_repeats = 2 if 2 * len(table) <= ENOUGH_HELD_OUT else 1
    repeats = [stratified_folds(table, n_folds, random) for _ in range(n_repeats)]
    return [fold_of_row == fold for fold_of_row in repeats for fold in range(1, n_scored + 1)]


def _latest_periods(times: np.ndarray) -> list[np.ndarray]:
    n_folds = min(INNER_FOLDS, count_times(times) - 1)
    n_scored = math.ceil(ENOUGH_HELD_OUT * n_folds / (TESTED_SHARE * len(times)))
    period_of_row = forward_periods(times, n_folds)
    return [period_of_row == period for period in range(1, n_folds + 1)[-n_scored:]]


def rows_to_grow_on(table: Table, held: np.ndarray) -> np.ndarray:
    """Which rows are not held out; or, if the table has times, which are earlier."""
    return ~held if table.times is None else table.times < table.times[held].min()


def can_be_split(table: Table) -> bool:
    return (count_groups(table) if table.times is None else count_times(table.times)) > 1


def mixed_rows(training: WeightedTable, random: np.random.Generator) -> WeightedTable:
    """Made-up rows: real ones, drawn by weight, that swap values with others of their stratum.

    A test that tells the classes apart still does so on them; one fitted to a few rows does not.
    """
    table, weights = training.table, training.weights
    rows = random.choice(
        len(table), MIXED_ROWS, p=None if weights is None else weights / weights.sum()
    )
    # The rows stay in the order drawn, so that the classes' names do not steer the swaps.
    labels = table.strata()[rows]
    donors, class_sizes = rows[np.argsort(labels, kind="stable")], np.bincount(labels)
    end = np.cumsum(class_sizes)[labels]
    first = end - class_sizes[labels]

    def sources() -> np.ndarray:
        swapped = random.random(MIXED_ROWS) < MIXED_SHARE
        return np.where(swapped, donors[random.integers(first, end)], rows)

    columns = tuple(column.take(sources()) for column in table.attributes)
    return WeightedTable(Table(table.target.take(rows), columns))
