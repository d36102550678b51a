"""Tune the options that are "auto", on the training rows alone."""

import math
from dataclasses import replace

import numpy as np

from id3core.model.deciding import with_decisions
from id3core.model.encoder import Attribute
from id3core.model.growing import WeightedTable, grow
from id3core.model.options import AUTO, STRENGTH_OPTIONS, Options
from id3core.model.pruning import errors_on, prune_actions
from id3core.table.periods import TESTED_SHARE, count_times, forward_periods
from id3core.table.splits import count_groups, stratified_folds
from id3core.table.table import Table
from id3core.threads import parallel_map, threads_for_cells
from id3core.tree import prune

TRIED_CRITERIA = ("guarded_gain_ratio", "information_gain", "gini")
TRIED_SPLITS = ("binary", "multiway")
TRIED_CONFIDENCES = (0.5, 0.25, 0.1, 0.05, 0.01, 0.001, 0.0001)

INNER_FOLDS = 5
ENOUGH_HELD_OUT = 10_000  # rows; smaller tables repeat their folds, and larger ones skip some

MIXED_ROWS = 5000
MIXED_SHARE = 2 / 3  # of a mixed row's values come from other rows
MIXED_WORTH = 500  # all mixed rows together count as this many real ones at most
LEAF_COST = 0.1  # in errors

Family = list[Options]  # candidates that differ only in how they prune one tree


def _ways_to_grow(options: Options) -> list[Options]:
    criteria = TRIED_CRITERIA if options.criterion == AUTO else (options.criterion,)
    splits = TRIED_SPLITS if options.splits == AUTO else (options.splits,)
    return [replace(options, criterion=c, splits=s) for c in criteria for s in splits]


def _ways_to_prune(options: Options, n_rows: int) -> Family:
    strength = STRENGTH_OPTIONS.get(options.pruning)
    if strength == "confidence" and options.confidence == AUTO:
        return [replace(options, confidence=confidence) for confidence in TRIED_CONFIDENCES]
    if strength == "alpha" and options.alpha == AUTO:
        # From a leaf that costs a quarter of an error to one that costs half of all rows.
        alphas = 2.0 ** (np.arange(-4, 2 * np.log2(n_rows) - 1) / 2) / n_rows
        return [replace(options, alpha=float(f"{alpha:.3g}")) for alpha in (0, *alphas)]
    return [options]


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
    """All rows that are not held out; or, if the table has times, all that are earlier."""
    return np.flatnonzero(~held if table.times is None else table.times < table.times[held].min())


def _can_be_split(table: Table) -> bool:
    return (count_groups(table) if table.times is None else count_times(table.times)) > 1


def mixed_rows(training: WeightedTable, random: np.random.Generator) -> WeightedTable:
    """Made-up rows: real ones, drawn by weight, that swap values with others of their class.

    A test that tells the classes apart still does so on them; one fitted to a few rows does not.
    """
    table, weights = training.table, training.weights
    rows = random.choice(
        len(table), MIXED_ROWS, p=None if weights is None else weights / weights.sum()
    )
    # The rows stay in the order drawn, so that the classes' names do not steer the swaps.
    labels = table.target.data[rows]
    donors, class_sizes = rows[np.argsort(labels, kind="stable")], np.bincount(labels)
    end = np.cumsum(class_sizes)[labels]
    first = end - class_sizes[labels]

    def sources() -> np.ndarray:
        swapped = random.random(MIXED_ROWS) < MIXED_SHARE
        return np.where(swapped, donors[random.integers(first, end)], rows)

    columns = tuple(column.take(sources()) for column in table.attributes)
    return WeightedTable(Table(table.target.take(rows), columns))


def _try_family(
    family: Family,
    training: WeightedTable,
    held_out: WeightedTable,
    attributes: tuple[Attribute, ...] | None,
) -> np.ndarray:
    """A row for each candidate: the weight that it gets wrong, the weight tested, its leaves."""
    stakes = training.stakes(family[0])
    model = with_decisions(grow(training, family[0], attributes), family[0], stakes)
    tree, held_out_errors = model.tree, errors_on(model, held_out, stakes)
    training_errors = prune.training_errors(tree, stakes.relative_costs)
    weights = held_out.weights_with(stakes.class_weights)
    tested = len(held_out.table) if weights is None else weights.sum()
    actions = (prune_actions(tree, candidate, training_errors) for candidate in family)
    scores = (prune.score_actions(tree, each, held_out_errors) for each in actions)
    return np.array([(wrong, tested, leaves) for wrong, leaves in scores])


def tune(
    training: WeightedTable,
    options: Options,
    random: np.random.Generator,
    attributes: tuple[Attribute, ...] | None = None,
    threads: int = 1,
) -> Options:
    """The candidate with the fewest cross-validated errors; of equals, the smallest.

    Folds are too noisy to choose among ways to grow, and never see the tree that all rows give.
    So that choice also counts this tree's leaves, and its errors on mixed rows.
    """
    n_rows = len(training.table)
    if options.smoothing == AUTO:
        options = replace(options, smoothing=2.0)
    families = [_ways_to_prune(way, n_rows) for way in _ways_to_grow(options)]
    candidates = [candidate for family in families for candidate in family]
    if len(candidates) == 1 or not _can_be_split(training.table):
        return candidates[0]
    threads = threads_for_cells(n_rows * len(training.table.attributes) * INNER_FOLDS, threads)

    def try_all(grown_on: WeightedTable, held_out: WeightedTable, threads: int) -> np.ndarray:
        tried = parallel_map(
            lambda f: _try_family(f, grown_on, held_out, attributes), families, threads
        )
        return np.concatenate(tried)

    def try_fold(held: np.ndarray) -> np.ndarray:
        inner = training.take(rows_to_grow_on(training.table, held))
        held_out = training.take(np.flatnonzero(held))
        return try_all(inner, held_out, max(threads // len(folds), 1))

    folds = inner_folds(training.table, random)
    wrong, tested, leaves = np.sum(parallel_map(try_fold, folds, threads), axis=0).T
    cost = n_rows * wrong / tested
    if len(families) > 1:
        wrong, tested, leaves = try_all(training, mixed_rows(training, random), threads).T
        cost += min(n_rows, MIXED_WORTH) * wrong / tested + LEAF_COST * leaves
    return candidates[np.lexsort((leaves, cost.round(6)))[0]]
