"""The kernels build the same regression trees as the oracle and as scikit-learn."""

import random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from id3core import InputError, TreeRegressor
from id3core.model.options import REDUCED_ERROR
from tests import oracle
from tests.tree.test_against_oracle import (
    LIMITS,
    frame,
    random_rows,
    seeds,
    subtracting_from_few_rows,
)

options = st.fixed_dictionaries(
    {"splits": st.sampled_from(["multiway", "binary"])}, optional=LIMITS
)
layouts = st.sampled_from([256, 3])


def numeric_rows(seed, **how):
    """Targets with many ties, or with none."""
    draw = random.Random(seed)
    noise = draw.choice([0, 1])

    def numeric(rows):
        return [(x, float("NYZW".index(y) ** 2 - noise * draw.random()), w) for x, y, w in rows]

    return map(numeric, random_rows(seed, **how))


def fit(rows, validation=None, **options):
    weights = [w for _, _, w in rows]
    extra = {"sample_weight": None if set(weights) == {1} else weights}
    if validation:
        extra["X_val"], extra["y_val"] = frame(validation, rows), [row[1] for row in validation]
        extra["sample_weight_val"] = [row[2] for row in validation]
    regressor = TreeRegressor(preset="id3", numeric="threshold", **options)
    return regressor.fit(frame(rows, rows), [y for _, y, _ in rows], **extra)


def assert_same_nodes(tree, index, expected):
    node, moments = tree.nodes[index], tree.moments[index]
    assert node["attribute"] == (expected.attribute if expected.branches else -1)
    assert (tree.counts.totals[index], node["n_children"]) == (
        len(expected.rows),
        len(expected.branches),
    )
    assert moments["mean"] == pytest.approx(expected.prediction)
    assert moments["variance"] == pytest.approx(oracle.central_moment(expected.rows, 2))
    for branch, (_, child) in enumerate(expected.branches):
        assert_same_nodes(tree, node["first_child"] + branch, child)


def assert_same(regressor, node, rows, others):
    assert_same_nodes(regressor.model_.tree, 0, node)
    expected = [oracle.predict(node, values) for values, _, _ in rows + others]
    assert regressor.predict(frame(rows + others, rows)) == pytest.approx(expected)


@settings(max_examples=400)
@given(seeds, options, layouts)
def test_growth(seed, options, byte_keys):
    rows, others = numeric_rows(seed)
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        regressor = fit(rows, **options)
    assert_same(regressor, oracle.Learner("squared_error", **options).grow(rows), rows, others)


@settings(max_examples=200)
@given(seeds, options, st.sampled_from([2, 3, 5]))
def test_binned_thresholds_and_subtraction(seed, options, n_bins):
    rows, others = numeric_rows(seed, sizes=(10, 60))
    with patch("id3core.tree.grow.binning.MOST_BINS", n_bins), subtracting_from_few_rows():
        regressor = fit(rows, threshold_search="binned", **options)
    expected = oracle.Learner("squared_error", threshold_bins=n_bins, **options).grow(rows)
    assert_same(regressor, expected, rows, others)


@pytest.mark.parametrize("outlier", [0, 1e3, 1e9, 1e15])
def test_subtraction_survives_outliers(outlier):
    draw = np.random.default_rng(0)
    X = draw.integers(0, 12, (3000, 4)).astype(float)
    y = 1e6 + X[:, 0] * X[:, 1] + draw.normal(size=3000) + outlier * (X[:, 2] == 0)
    regressor = TreeRegressor(preset="cart", pruning="none")
    with patch("id3core.tree.grow.subtraction.LEAST_ROWS", 10**6):
        counted = regressor.fit(X, y).model_.tree
    assert regressor.fit(X, y).model_.tree.nodes.tobytes() == counted.nodes.tobytes()


@given(seeds, options, layouts)
def test_threads_change_no_bit(seed, options, byte_keys):
    rows, _ = numeric_rows(seed, sizes=(30, 70))
    with (
        patch("id3core.threads.CELLS_WORTH_THREADS", 0),
        subtracting_from_few_rows(),
        patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys),
    ):
        one, many = (fit(rows, n_jobs=n, **options).model_.tree for n in (1, 5))
    assert one.links.tobytes() == many.links.tobytes()
    assert one.moments.tobytes() == many.moments.tobytes()


@given(seeds, options, layouts)
def test_many_values_are_discounted(seed, options, byte_keys):
    rows, others = numeric_rows(seed, sizes=(40, 70))
    draw = random.Random(seed)
    telling = draw.random()

    def with_code(values, y, weight):
        code = round(y) if draw.random() < telling else draw.randrange(100)
        return (f"{code % 5}{draw.choice('abc')}", *values), y, weight

    rows, others = ([with_code(*row) for row in each] for each in (rows, others))
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        regressor = fit(rows, many_values="discounted", **options)
    expected = oracle.Learner("squared_error", many_values="discounted", **options).grow(rows)
    assert_same(regressor, expected, rows, others)


@pytest.mark.parametrize("rule", REDUCED_ERROR)
@given(seed=seeds, options=options)
def test_reduced_error_pruning(rule, seed, options):
    rows, validation = numeric_rows(seed)
    grown = oracle.Learner("squared_error", **options).grow(rows)
    regressor = fit(rows, validation, pruning=rule, **options)
    assert_same(regressor, oracle.prune_reduced_error(grown, validation, rule), rows, validation)


@given(seeds, st.sampled_from([0.001, 0.01, 0.04, 0.1]))
def test_cost_complexity_finds_the_best_of_all_prunings(seed, alpha):
    rows, others = numeric_rows(seed, sizes=(5, 14))

    def cost(tree):
        unexplained = -oracle.right(tree, rows) / oracle.weight(rows) / oracle.unit(rows)
        return round(unexplained + alpha * tree.leaves(), 8), tree.leaves()

    best = min(oracle.all_prunings(oracle.Learner("squared_error").grow(rows)), key=cost)
    assert_same(fit(rows, pruning="cost_complexity", alpha=alpha), best, rows, others)


@given(seeds, options, layouts)
def test_steps_hold_each_gain_and_each_branchs_mean(seed, options, byte_keys):
    rows, _ = numeric_rows(seed)
    learner = oracle.Learner("squared_error", **options)
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        tree = fit(rows, **options).model_.tree
    if not learner.grow(rows).branches:
        assert tree.steps == {}
        return
    for attribute, step in enumerate(tree.steps[0]):
        test = learner.best_test(rows, attribute)
        if not test or len(test["parts"]) > learner.max_leaves:
            assert np.isnan(step["gain"])
            continue
        counts = tree.branches[0][tree.branches[0]["attribute"] == attribute]
        totals = np.bincount(counts["branch"], counts["weight"] * counts["mean"])
        means = totals / np.bincount(counts["branch"], counts["weight"])
        assert step["gain"] == pytest.approx(test["gain"])
        assert means == pytest.approx([oracle.mean(part) for part in test["parts"]])


@given(seeds, options, st.sampled_from([(1e9, 1), (0, 2.0**-100), (-1e15, -8), (0, 2.0**100)]))
def test_the_targets_origin_and_unit_change_no_test(seed, options, change):
    origin, unit = change
    rows, _ = numeric_rows(seed)
    rows = [(x, round(y * 64) / 64, w) for x, y, w in rows]  # which stay exact when moved
    moved = [(x, origin + unit * y, w) for x, y, w in rows]
    one, other = (
        fit(each, pruning="cost_complexity", alpha=0.013, **options).model_.tree
        for each in (rows, moved)
    )
    assert one.links.tobytes() == other.links.tobytes()
    assert other.moments["variance"] / unit**2 == pytest.approx(one.moments["variance"])


def test_an_outlier_does_not_hide_which_other_leaf_promises_most():
    x = np.arange(9.0)[:, None]
    y = np.array([0, 0, 1, 1, 100, 100, 105, 105, 1e12])
    regressor = TreeRegressor(preset="cart", pruning="none", max_leaves=4).fit(x, y)
    assert regressor.predict(x).tolist() == [0.5] * 4 + y[4:].tolist()


@pytest.mark.parametrize(
    "options",
    [{"pruning": "cost_complexity", "alpha": 0}, {"pruning": "reduced_error_smallest"}],
)
def test_an_outlier_makes_no_ties_in_pruning(options):
    x, y = np.arange(5.0)[:, None], np.array([0, 1, 2, 3, 1e12])
    regressor = TreeRegressor(preset="cart", **options).fit(x, y, X_val=x[:4], y_val=y[:4])
    assert regressor.predict(x).tolist() == y.tolist()


@pytest.mark.parametrize("rule", REDUCED_ERROR)
def test_pruning_is_the_same_however_far_apart_two_clusters_lie(rule):
    draw = np.random.default_rng(0)
    X = np.column_stack([draw.integers(0, 2, 600), draw.normal(size=600)])
    near = np.sign(X[:, 1]) + (draw.normal(size=600) * 512).round() / 1024

    def pruned(gap):
        y = gap * X[:, 0] + near
        regressor = TreeRegressor(preset="cart", pruning=rule)
        return regressor.fit(X[:400], y[:400], X_val=X[400:], y_val=y[400:]).model_.tree

    assert pruned(1e9).counts[:].tolist() == pruned(100).counts[:].tolist()


def test_weights_may_be_as_uneven_as_the_limit_and_no_more():
    draw = np.random.default_rng(0)
    X, y, weights = draw.random((200, 3)), draw.random(200), np.append(1e13, np.ones(199))
    regressor = TreeRegressor(preset="cart", pruning="none")
    assert regressor.fit(X, y, weights).predict(X) == pytest.approx(y)
    with pytest.raises(InputError, match="times as heavy"):
        regressor.fit(X, y, weights**2)


def has_tie(X, y, weights):
    """Whether more than one cut, in any column, has the least squared error."""
    y = y - np.average(y, weights=weights)
    explained = []
    for column in X.T:
        order = np.argsort(column)
        cuts = np.flatnonzero(np.diff(column[order]))
        total, low = np.cumsum((weights * y)[order])[cuts], np.cumsum(weights[order])[cuts]
        explained.extend((total**2 / low + total**2 / (weights.sum() - low)) / (weights @ y**2))
    return np.count_nonzero(np.array(explained) > max(explained) - 1e-9) > 1


@pytest.mark.parametrize(("seed", "levels", "weighted"), [(0, 4096, 0), (1, 40, 0), (2, 4096, 1)])
def test_unpruned_cart_equals_scikit_learn_down_to_ties(seed, levels, weighted):
    draw = np.random.default_rng(seed)
    X = draw.integers(0, levels, (2000, 5)) / 8
    y = X[:, 0] * X[:, 1] / X.mean() - X[:, 2] + draw.normal(size=len(X)) * X.std()
    weights = draw.integers(1, 9, len(X)) / 4 if weighted else np.ones(len(X))
    given = weights if weighted else None
    theirs = DecisionTreeRegressor(random_state=0).fit(X, y, given).tree_
    ours = TreeRegressor(preset="cart", pruning="none").fit(X, y, given).model_.tree

    compared, pairs = 0, [(0, 0, np.arange(len(X)))]
    while pairs:
        our, their, rows = pairs.pop()
        node = ours.nodes[our]
        assert ours.counts.totals[our] == theirs.n_node_samples[their] == len(rows)
        assert ours.moments[our]["mean"] == pytest.approx(theirs.value[their, 0, 0])
        assert ours.moments[our]["variance"] == pytest.approx(theirs.impurity[their], abs=1e-6)
        assert (node["n_children"] == 0) == (theirs.children_left[their] == -1)
        if node["n_children"] and not has_tie(X[rows], y[rows], weights[rows]):
            compared += 1
            assert node["attribute"] == theirs.feature[their]
            low = X[rows, node["attribute"]] <= theirs.threshold[their]
            pairs.append((node["first_child"], theirs.children_left[their], rows[low]))
            pairs.append((node["first_child"] + 1, theirs.children_right[their], rows[~low]))
    assert compared > 500
