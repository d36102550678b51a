"""Tune the options that are "auto", on the training rows alone. docs/accuracy.md explains why."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from id3core.model.growing import Grower
from id3core.model.inner_rows import (
    ENOUGH_HELD_OUT,
    INNER_FOLDS,
    can_be_split,
    inner_folds,
    mixed_rows,
    rows_to_grow_on,
)
from id3core.model.options import AUTO, LARGE_TABLE_ROWS, STRENGTH_OPTIONS, Options
from id3core.model.trials import Family, Trial, pooled, try_family
from id3core.model.weighted import WeightedTable
from id3core.threads import parallel_map, threads_for_cells

TRIED_CRITERIA = ("guarded_gain_ratio", "information_gain", "gini")
TRIED_SPLITS = ("binary", "multiway")
TRIED_LEAF_SIZES = (1, 5)
# A leaf for every row is most of the work, and the price of leaves would prune them all.
LEAF_SIZES_IN_LARGE_REGRESSION = (5, 25)
TRIED_CONFIDENCES = (0.5, 0.25, 0.1, 0.05, 0.01, 0.001, 0.0001)
TRIED_SMOOTHINGS = tuple(2.0**power for power in range(10))

MIXED_WORTH = 500  # all mixed rows together count as this many real ones at most
# By `tune_for`, how many standard errors twice as many leaves must save.
PRICE_OF_DOUBLING = {"accuracy": 1.0, "log_loss": 0.1}
# In regression, how much R² they must gain, as a share of √(R²·(1 − R²)).
PRICE_OF_DOUBLING_IN_R2 = 0.045
# Added to the leaves before they are compared, since four are hardly worse to read than two.
FEW_LEAVES = 8
DECIMALS = 10  # losses that agree in these are equal but for rounding


def _ways_to_grow(options: Options, is_large: bool) -> list[Options]:
    criteria = TRIED_CRITERIA if options.criterion == AUTO else (options.criterion,)
    splits = TRIED_SPLITS if options.splits == AUTO else (options.splits,)
    tried = (
        LEAF_SIZES_IN_LARGE_REGRESSION if is_large and options.is_regression else TRIED_LEAF_SIZES
    )
    sizes = tried if options.min_samples_leaf == AUTO else (options.min_samples_leaf,)
    return [
        replace(options, criterion=criterion, splits=split, min_samples_leaf=size)
        for criterion, split, size in product(criteria, splits, sizes)
    ]


def _strengths_of_pruning(options: Options, n_rows: int) -> tuple[float, ...]:
    strength = STRENGTH_OPTIONS.get(options.pruning)
    if strength == "confidence" and options.confidence == AUTO:
        return TRIED_CONFIDENCES
    if strength == "alpha" and options.alpha == AUTO:
        # What a leaf costs, in errors: from a quarter to half of all rows, in steps of √2.
        exponents = np.arange(np.log2(1 / 4), np.log2(n_rows) - 0.5, 0.5)
        return (0.0, *(float(f"{alpha:.3g}") for alpha in 2.0**exponents / n_rows))
    return ()


def _ways_to_smooth(options: Options) -> tuple[float, ...]:
    """Those whose log loss or squared error is needed."""
    if options.smoothing == AUTO:
        return TRIED_SMOOTHINGS
    return () if _counts_mistakes(options) else (float(options.smoothing),)


def _counts_mistakes(options: Options) -> bool:
    return options.tune_for == "accuracy" and not options.is_regression


def _unit_of_loss(training: WeightedTable) -> float:
    """Squared errors become shares of the variance, so that the target's unit changes nothing."""
    if not training.table.is_regression:
        return 1.0
    targets, weights = training.table.target.data, training.weights
    deviations = targets - np.average(targets, weights=weights)
    return float(np.average(deviations**2, weights=weights)) or 1.0


def tune(
    grower: Grower, options: Options, random: np.random.Generator, threads: int = 1
) -> Options:
    """The candidate with the least cross-validated loss; of equals, the smallest.

    A small table's folds are too noisy to choose among ways to grow, and never see the tree that
    all rows give. So that choice also counts this tree's leaves, and its loss on `mixed_rows`.
    """
    if not options.is_tuned:
        return options
    training, smoothings = grower.whole, _ways_to_smooth(options)
    n_rows = len(training.table)
    is_large = n_rows >= LARGE_TABLE_ROWS
    # A smoothing that is still to be chosen has no say in the errors.
    start = replace(options, smoothing=0.0) if options.smoothing == AUTO else options
    strengths = _strengths_of_pruning(options, n_rows)
    families = [Family(way, strengths) for way in _ways_to_grow(start, is_large)]
    if not can_be_split(training.table):
        first = families[0].candidate(0)
        return replace(first, smoothing=smoothings[0]) if smoothings else first

    # A large tree has work for all threads. Small ones grow side by side.
    threads = threads_for_cells(n_rows * len(training.table.attributes) * INNER_FOLDS, threads)
    across_trees, within_a_tree = (1, threads) if is_large else (threads, 1)
    folds, unit = inner_folds(training.table, random), _unit_of_loss(training)

    def try_all(grown_by: Grower, held_out: WeightedTable, tried: Sequence[float]) -> list[Trial]:
        trials = parallel_map(
            lambda family: try_family(family, tried, grown_by, held_out, within_a_tree),
            families,
            max(across_trees // len(folds), 1),
        )
        return [trial.in_units_of(unit) for trial in trials]

    def try_fold(held: np.ndarray) -> list[Trial]:
        inner = grower.on(rows_to_grow_on(training.table, held))
        return try_all(inner, training.take(np.flatnonzero(held)), smoothings)

    by_fold = parallel_map(try_fold, folds, across_trees)
    on_folds = [pooled(trials) for trials in zip(*by_fold, strict=True)]
    if len(families) == 1:
        way, strength = 0, _least(_losses(on_folds, on_folds, options)[0], on_folds[0].leaves)
    else:
        needed = () if _counts_mistakes(options) else smoothings
        on_mixed = [] if is_large else try_all(grower, mixed_rows(training, random), needed)
        way, strength = _best_of_families(on_folds, on_mixed, options, n_rows)
    chosen = families[way].candidate(strength)
    if options.smoothing == AUTO:
        return replace(chosen, smoothing=smoothings[_best_smoothings(on_folds[way])[strength]])
    return chosen


def _least(losses: np.ndarray, leaves: np.ndarray) -> int:
    """The position of the least loss; of equals, of the one with the fewest leaves."""
    return int(np.lexsort((leaves, losses.round(DECIMALS)))[0])


def _best_smoothings(on_folds: Trial) -> np.ndarray:
    """By candidate, the position of the one with the least loss; of equals, the lightest."""
    return on_folds.mean_smoothed_losses.round(DECIMALS).argmin(axis=1)


def _losses(trials: list[Trial], on_folds: list[Trial], options: Options) -> np.ndarray:
    """By family and candidate: the error rate, or the loss when smoothed as the folds like."""
    if _counts_mistakes(options):
        return np.array([trial.error_rates for trial in trials])
    return np.array(
        [
            trial.mean_smoothed_losses[np.arange(len(trial.leaves)), _best_smoothings(of_folds)]
            for trial, of_folds in zip(trials, on_folds, strict=True)
        ]
    )


def _best_of_families(
    on_folds: list[Trial], on_mixed: list[Trial], options: Options, n_rows: int
) -> tuple[int, int]:
    """The position of a family, and of a candidate in it.

    Mixed rows hold the training rows' own values, and so would reward a tree for learning those
    by heart. They only compare the families' winners, and have no say in a tree's size.
    """
    cross_validated = _losses(on_folds, on_folds, options)
    leaves = np.array([trial.mean_leaves for trial in on_mixed or on_folds])
    price = _price_of_doubling(cross_validated.min(), options, n_rows) * np.log2(
        FEW_LEAVES + leaves
    )
    priced = _averaged_with_neighbours(cross_validated) + price
    strengths = list(map(_least, priced, leaves))

    if on_mixed:
        mixed = _averaged_with_neighbours(_losses(on_mixed, on_folds, options))
        priced = priced + min(MIXED_WORTH / n_rows, 1) * mixed
    winners = np.arange(len(strengths)), strengths
    way = _least(priced[winners], leaves[winners])
    return way, strengths[way]


def _price_of_doubling(least_loss: float, options: Options, n_rows: int) -> float:
    if options.is_regression:
        # It is low where little can be explained, and where little is left to explain.
        r2 = max(1 - least_loss, 0)
        return PRICE_OF_DOUBLING_IN_R2 * math.sqrt(r2 * (1 - r2))
    # That of a small error rate. It also serves as the scale of a log loss.
    standard_error = math.sqrt(least_loss / max(n_rows, ENOUGH_HELD_OUT))
    return PRICE_OF_DOUBLING[options.tune_for] * standard_error


def _averaged_with_neighbours(losses: np.ndarray) -> np.ndarray:
    """Along the strengths of pruning, by a normal curve, since a dip at just one is mostly luck."""
    steps = np.arange(losses.shape[1])
    weights = np.exp(-((steps[:, None] - steps) ** 2) / 2)
    return losses @ (weights / weights.sum(axis=0))
