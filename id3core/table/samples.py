"""Order rows so that a sample of any size has the target's distribution."""

import numpy as np

GOLDEN_RATIO = (1 + 5**0.5) / 2


def stratified_order(
    labels: np.ndarray, fold: np.ndarray, order: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Each row's new place. The rows of one class and fold keep the `order` that they had.

    Within a class the folds take turns, so leaving some out keeps the rest evenly spread. Then the
    classes take turns, each from a random start. So a rare class is in a small sample as often as
    its share says, and no more: to force it in would teach the tree the wrong shares.
    """
    # A class is known by its first row, so that its name changes nothing.
    _, first_rows, classes = np.unique(labels, return_index=True, return_inverse=True)
    fold_start, class_start = random.random((2, len(labels)))[:, first_rows[classes]]
    folds = fold - fold.min()
    n_folds = int(folds.max()) + 1
    staggered = (fold_start + random.permutation(n_folds)[folds] / n_folds) % 1
    in_class = _evenly_spaced(classes * n_folds + folds, order, staggered)
    in_table = _evenly_spaced(classes, in_class, class_start)
    return _ranks(np.argsort(in_table, kind="stable"))


def stratified_within_periods(
    labels: np.ndarray, period: np.ndarray, order: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """The same for time order. It is a little rougher, but later classes move no earlier row."""
    pairs = (period - period.min()) * (int(labels.max()) + 1) + labels
    _, first_rows, strata = np.unique(pairs, return_index=True, return_inverse=True)
    start = random.random(len(labels))[first_rows[strata]]
    return _ranks(np.argsort(_evenly_spaced(strata, order, start), kind="stable"))


def spread_over_range(
    targets: np.ndarray, fold: np.ndarray, order: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """The same for numbers. Rows are ranked within their fold, so no other fold moves them.

    The fractions of rank × the golden ratio are so scattered that those below any bound belong to
    evenly spread ranks. A random start gives every row the same chance.
    """
    folds = fold - fold.min()
    sizes = np.bincount(folds)
    rank = _ranks(np.lexsort((order, targets, folds))) - (np.cumsum(sizes) - sizes)[folds]
    start = random.random(len(sizes))[folds]
    return _ranks(np.argsort((start + rank * GOLDEN_RATIO) % 1, kind="stable"))


def _evenly_spaced(strata: np.ndarray, order: np.ndarray, start: np.ndarray) -> np.ndarray:
    """(i + start) / n, for the row that `order` puts at i among the n rows of its stratum."""
    sizes = np.bincount(strata)
    rows_before = np.cumsum(sizes) - sizes
    place = _ranks(np.lexsort((order, strata))) - rows_before[strata]
    return (place + start) / sizes[strata]


def _ranks(sorted_rows: np.ndarray) -> np.ndarray:
    ranks = np.empty(len(sorted_rows), np.int32)
    ranks[sorted_rows] = np.arange(len(sorted_rows))
    return ranks
