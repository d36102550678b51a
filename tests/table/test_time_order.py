from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from id3core import InputError
from id3core.study.protocol import fold_rows, training_sizes
from id3core.table.splits import TRAINING, VALIDATION, Splits, make_splits
from id3core.table.splits_file import check_own_splits, read_splits, write_splits
from id3core.table.table import Column, Table


def in_time(times):
    target = Column.categorical("y", np.arange(len(times)) % 2, ("a", "b"))
    return Table(target, (), times=np.array(times, float))


SHUFFLED = in_time(np.random.default_rng(0).permutation(100))
TIMELESS = replace(SHUFFLED, times=None)


def times_of(table, rows):
    return sorted(set(table.times[rows]))


@pytest.mark.parametrize(
    ("fraction", "fold", "expected"),
    [
        (0.1, 1, [range(40), range(40, 50), range(50, 60)]),
        (0.1, 2, [range(50), range(50, 60), range(60, 70)]),
        (0.1, 5, [range(80), range(80, 90), range(90, 100)]),
        (0, 1, [range(50), [], range(50, 60)]),
        (0, 5, [range(90), [], range(90, 100)]),
    ],
)
def test_a_fold_trains_then_prunes_then_tests(fraction, fold, expected):
    splits = make_splits(SHUFFLED, 0, fraction, 5, repeats=10)
    rows = fold_rows(splits, 1, fold)
    assert [times_of(SHUFFLED, each) for each in rows] == list(map(list, expected))
    assert (np.diff(splits.order[0, rows.training]) > 0).all()
    assert splits.is_tested.tolist() == [(SHUFFLED.times >= 50).tolist()]


def test_training_folds_under_both_protocols():
    assert make_splits(SHUFFLED, 0, 0.1, 5, 1).training_folds(3) == [TRAINING, VALIDATION, 1]
    assert make_splits(SHUFFLED, 0, 0, 5, 1).training_folds(3) == [TRAINING, 1, 2]
    assert make_splits(TIMELESS, 0, 0.1, 5, 1).training_folds(3) == [1, 2, 4, 5]


def test_eight_months_give_each_fold_one():
    months = in_time(np.arange(800) % 8)
    (fold,) = make_splits(months, 0, 0.1, 5, 1).fold
    assert fold[:8].tolist() == [TRAINING, TRAINING, VALIDATION, 1, 2, 3, 4, 5]


@given(
    st.lists(st.integers(1, 60), min_size=7, max_size=30),
    st.sampled_from([0, 0.01, 0.1, 0.49]),
    st.sampled_from(["random", "stratified"]),
)
def test_ties_are_never_parted_and_no_part_is_empty(rows_at, fraction, samples):
    table = in_time(np.random.default_rng(0).permutation(np.arange(len(rows_at)).repeat(rows_at)))
    splits = make_splits(table, 0, fraction, 5, 1, samples)
    check_own_splits("splits.csv", splits, table, needs_validation=fraction > 0)
    for fold in range(1, 6):
        training, validation, test = (table.times[rows] for rows in fold_rows(splits, 1, fold))
        assert max([*training, *validation]) < min(test)
        assert not fraction or max(training) < min(validation)


@pytest.mark.parametrize(
    ("n_times", "fraction", "complaint"),
    [
        (6, 0.1, "has 6 distinct values.*need 7. Use 4 folds"),
        (5, 0, "need 6. Use 4 folds"),
        (3, 0.1, "need 7. Name a column with finer times"),
        (50, 0.5, "leaves no training rows.*below 0.5"),
    ],
)
def test_what_cannot_be_split_says_what_can(n_times, fraction, complaint):
    with pytest.raises(InputError, match=complaint):
        make_splits(in_time(np.arange(100) % n_times), 0, fraction, 5, 1)


@pytest.mark.parametrize("name", ["splits.csv", "splits.parquet"])
@pytest.mark.parametrize("fraction", [0, 0.1])
def test_splits_in_time_read_back(tmp_path, name, fraction):
    splits = make_splits(SHUFFLED, 0, fraction, 5, 1)
    write_splits(tmp_path / name, splits)
    assert np.array_equal(read_splits(tmp_path / name, 100), splits)


@pytest.mark.parametrize(
    ("times", "folds", "complaint"),
    [
        ([1, 2, 3, 4], [[0, 1, 2, 1]], 'no "training" rows'),
        ([1, 2, 3, 4], [[-1, 0, 2, 1]], r"fold 2 tests row 2 \(3\) but learns from row 3 \(4\)"),
        ([1, 3, 2, 4], [[-1, 0, 1, 2]], "fold 1 tests row 2"),
        ([1, 2, 2, 4], [[-1, -1, 1, 2]], "fold 1 tests row 2"),
        ([1, 2, 3, 4], [[-1, 0, 1, 2]] * 2, "2 repeats, but `time` allows only one"),
        (None, [[0, 1, 2, 1], [-1, 0, 1, 2]], "only a dataset with `time`"),
    ],
)
def test_own_splits_that_break_the_order_are_refused(times, folds, complaint):
    table = TIMELESS.take(slice(4)) if times is None else in_time(times)
    splits = Splits(np.array(folds), np.tile(np.arange(4), (len(folds), 1)))
    with pytest.raises(InputError, match=complaint):
        check_own_splits("splits.csv", splits, table, needs_validation=False)


@pytest.mark.parametrize(
    ("sizes", "shuffled", "by_time"),
    [
        ("linear", [10, 31, 51, 72], [10, 25, 40, 90]),
        ("log", [10, 19, 37, 72], [10, 20, 40, 90]),
        ("full", [72], [90]),
        ((60, 5, 40, 5, 500), [5, 40, 60, 72], [5, 40, 90]),
    ],
)
def test_every_choice_of_sizes_ends_on_the_largest_training_set(sizes, shuffled, by_time):
    assert training_sizes(make_splits(TIMELESS, 0, 0.1, 5, 2), 3, sizes) == shuffled
    assert training_sizes(make_splits(SHUFFLED, 0, 0.1, 5, 2), 3, sizes) == by_time
