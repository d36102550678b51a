import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from id3core import InputError
from id3core.table.splits import VALIDATION, random_stream, split
from id3core.table.table import Column, Table


def table(labels, groups=None):
    return Table(Column.categorical("y", np.array(labels), ("a", "b", "c")), (), groups)


@given(st.lists(st.integers(0, 2), min_size=6, max_size=200), st.integers(0, 99))
def test_a_tenth_is_held_out_and_the_rest_is_stratified(labels, seed):
    fold, order = split(table(labels), 0.1, 5, random_stream(seed))
    assert sorted(order) == list(range(len(labels)))
    assert ((fold == VALIDATION) == (order < max(len(labels) // 10, 1))).all()
    counts = np.array([np.bincount(np.array(labels)[fold == k], minlength=3) for k in range(1, 6)])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1


@given(st.lists(st.integers(1, 30), min_size=6, max_size=40), st.integers(0, 99))
def test_groups_are_never_parted_and_no_part_is_empty(sizes, seed):
    groups = random_stream(seed).permutation(np.repeat(np.arange(len(sizes)) * 3, sizes))
    fold, order = split(table(np.arange(len(groups)) % 3, groups), 0.1, 5, random_stream(seed))
    assert len(set(zip(groups, fold, strict=True))) == len(sizes)
    assert set(fold) == set(range(6))
    assert sorted(order) == list(range(len(groups)))


def test_too_few_rows_are_refused_with_the_minimum():
    with pytest.raises(InputError, match=r"has 5 rows.*at least 6"):
        split(table([0, 1, 0, 1, 0]), 0.1, 5, random_stream(0))
