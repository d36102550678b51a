import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from id3core import Discretiser
from id3core.model.bins import fit_edges
from id3core.table.intervals import apply_edges
from tests import oracle


def bins_of(values, method="quantile"):
    numbers = np.array(values, float)
    return apply_edges(numbers, fit_edges(numbers, method, 4)).tolist()


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0] * 7 + [5, 9], [0] * 7 + [1, 1]),
        ([0, 5] + [9] * 7, [0, 0] + [1] * 7),
        ([2, 2, 2, 7, 7, 7], [0, 0, 0, 1, 1, 1]),
        ([1, 2, 3, 4, 5, math.nan], [0, 0, 1, 2, 3, -1]),
    ],
)
def test_ties_and_missing_values(values, expected):
    assert bins_of(values) == expected


def test_a_constant_has_one_bin_that_takes_everything():
    binner = Discretiser().fit([[4], [4], [4]])
    assert binner.transform([[-9], [99]]).tolist() == [[0], [0]]


def test_close_numbers_lie_inside_their_printed_intervals():
    X = pd.DataFrame({"A": [1.00001, 1.00002, 1.00003, 1.00004]})
    assert Discretiser(intervals=True).fit_transform(X)["A"].tolist() == [
        "<= 1.0000175",
        "(1.0000175, 1.000025]",
        "(1.000025, 1.0000325]",
        "> 1.0000325",
    ]


def test_mdl_cuts_once_where_the_class_changes():
    binner = Discretiser("mdl").fit(np.arange(1, 13)[:, None], ["N"] * 3 + ["Y"] * 9)
    assert binner.bin_edges_ == [(3.5,)]


def test_quantiles_and_uniform_edges_match_numpy():
    numbers = np.random.default_rng(0).normal(size=102)
    assert fit_edges(numbers, "quantile", 4) == pytest.approx(
        np.quantile(numbers, [0.25, 0.5, 0.75])
    )
    assert fit_edges(numbers, "uniform", 3) == pytest.approx(np.histogram(numbers, 3)[1][1:-1])


numbers = st.lists(st.floats(-1e300, 1e300) | st.sampled_from([0.0, 1.0]), min_size=1, max_size=40)


@given(numbers, st.sampled_from(["quantile", "uniform"]), st.sampled_from([2, 4, 30]))
def test_no_bin_is_empty_and_a_varying_column_is_cut(values, method, bins):
    edges = fit_edges(np.array(values), method, bins)
    assert set(apply_edges(np.array(values), edges).tolist()) == set(range(len(edges) + 1))
    assert len(edges) < bins
    assert bool(edges) == (len(set(values)) > 1)


weighted_rows = st.lists(
    st.tuples(st.integers(0, 15), st.integers(0, 1), st.integers(1, 4)), min_size=1, max_size=60
)


@given(weighted_rows, st.sampled_from(["quantile", "mdl"]))
def test_a_weight_counts_as_repeated_rows(rows, method):
    values, noise, weights = np.array(rows).T
    values, labels = values.astype(float), values // 6 + noise
    repeated = fit_edges(values.repeat(weights), method, 4, labels.repeat(weights))
    assert fit_edges(values, method, 4, labels, weights.astype(float)) == repeated


def plain_mdl(rows):
    learner = oracle.Learner("information_gain")
    learner.total = n = len(rows)
    if not (best := learner.best_test(rows, 0)):
        return []
    low, high = best["parts"]
    classes = [len(oracle.by_class(part)) for part in (rows, low, high)]
    terms = [k * oracle.impurity(p, "") for k, p in zip(classes, (rows, low, high), strict=True)]
    delta = math.log2(3 ** classes[0] - 2) - (terms[0] - terms[1] - terms[2])
    if best["gain"] <= (math.log2(n - 1) + delta) / n:
        return []
    return [*plain_mdl(low), (max(low)[0][0] + min(high)[0][0]) / 2, *plain_mdl(high)]


@given(weighted_rows)
def test_mdl_matches_its_definition(rows):
    pairs = [(float(x), x // 6 + noise) for x, noise, times in rows for _ in range(times)]
    values, labels = np.array(pairs).T
    expected = plain_mdl([((x,), label, 1) for x, label in pairs])
    assert list(fit_edges(values, "mdl", 4, labels.astype(int))) == expected
