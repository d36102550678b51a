from dataclasses import replace

import numpy as np
import pytest

from id3core.study.protocol import fold_rows
from id3core.table.splits import make_splits
from id3core.table.table import Column, Table

RANDOM = np.random.default_rng(0)
LABELS = RANDOM.permutation(np.repeat([0, 1, 2], [420, 168, 12]))
TABLE = Table(Column.categorical("y", LABELS, ("a", "b", "c")), ())


def largest_excess(splits):
    """The most rows by which a class is off its share, in any sample of any fold."""
    excesses = []
    for fold in range(1, 6):
        counts = np.eye(3)[LABELS[fold_rows(splits, 1, fold).training]].cumsum(axis=0)
        shares = counts[-1] / len(counts)
        excesses.append(np.abs(counts - counts.sum(axis=1, keepdims=True) * shares).max())
    return max(excesses)


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        replace(TABLE, groups=RANDOM.integers(0, 60, 600)),
        replace(TABLE, times=RANDOM.random(600) + LABELS / 4),
    ],
    ids=["plain", "groups", "times"],
)
def test_every_sample_has_the_shares_of_its_fold_and_the_folds_stay(table):
    random, stratified = (make_splits(table, 0, 0.1, 5, 1, how) for how in ("random", "stratified"))
    assert largest_excess(stratified) < 2.5 < largest_excess(random)
    assert np.array_equal(stratified.fold, random.fold)
    assert sorted(stratified.order[0]) == list(range(600))


def test_the_order_follows_the_seed_and_not_the_names_of_the_classes():
    renamed = Table(Column.categorical("y", (LABELS + 1) % 3, ("c", "a", "b")), ())
    order = make_splits(TABLE, 0, 0.1, 5, 2, "stratified").order
    assert np.array_equal(make_splits(renamed, 0, 0.1, 5, 2, "stratified").order, order)
    assert not np.array_equal(*order)


def test_a_rare_class_is_in_small_samples_as_often_as_its_share_says():
    splits = make_splits(TABLE, 0, 0.1, 5, 200, "stratified")
    samples = [LABELS[fold_rows(splits, repeat, 1).training[:10]] for repeat in range(1, 201)]
    assert np.mean(np.equal(samples, 2)) == pytest.approx(12 / 600, abs=0.008)


@pytest.mark.parametrize("times", [None, RANDOM.random(600)], ids=["plain", "times"])
def test_samples_of_numbers_are_spread_over_the_range(times):
    numbers = np.random.default_rng(1).exponential(size=600)
    table = Table(Column.numeric("y", numbers), (), times=times)

    def largest_gap(samples):
        """In rows, between any sample and its share of the lower half."""
        targets = numbers[fold_rows(make_splits(table, 0, 0.1, 5, 1, samples), 1, 5).training]
        return np.abs(np.cumsum((targets < np.median(targets)) - 0.5)).max()

    assert largest_gap("stratified") < 5 < largest_gap("random")
