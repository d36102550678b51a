from itertools import permutations

import numpy as np
import pytest

from id3core.study.rare_class import found_in_top, lift, rare_class


@pytest.mark.parametrize(
    ("class_rows", "rare"),
    [([400, 50], 1), ([60, 40], None), ([40] * 26, None), ([500, 60, 3, 20], 3), ([99, 2], None)],
)
def test_which_class_is_rare(class_rows, rare):
    assert rare_class(np.array(class_rows)) == rare


def test_tied_rows_count_as_they_do_on_average_over_their_orders():
    probability = np.array([0.9, *[0.5] * 4, *[0.1] * 25])
    is_positive = np.isin(np.arange(30), [0, 1, 29])
    by_order = [is_positive[[0, *tied[:2]]].sum() for tied in permutations(range(1, 5))]
    assert found_in_top(is_positive, probability) == pytest.approx(np.mean(by_order))


def test_a_constant_guess_has_no_lift_whatever_it_is_in_each_fold():
    fold = np.repeat([1, 2], [15, 25])
    is_positive = np.arange(40) < 8
    assert lift(is_positive, 1 / fold, fold) == pytest.approx(1)
    assert lift(np.zeros(40, bool), 1 / fold, fold) is None
