"""The kernels build the same trees as the oracle, whatever the options and the layout."""

import random
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from id3core import Discretiser, ID3Classifier
from id3core.model.class_options import VALUES_FOR_CLASSES
from id3core.model.options import REDUCED_ERROR
from tests import oracle

CLASS_CRITERIA = VALUES_FOR_CLASSES["criterion"]
LIMITS = {
    "max_depth": st.integers(0, 4),
    "max_leaves": st.integers(1, 9),
    "min_samples_leaf": st.integers(2, 4),
    "min_weight_fraction_leaf": st.sampled_from([0.05, 0.2]),
    "min_gain": st.sampled_from([0, 0.05]),
}
seeds = st.integers(0, 2**32)
options = st.fixed_dictionaries(
    {
        "criterion": st.sampled_from(CLASS_CRITERIA),
        "splits": st.sampled_from(["multiway", "binary"]),
    },
    optional=LIMITS,
)


def random_rows(seed, sizes=(2, 45), weights=None):
    """Training rows, and more rows of the same shape that include unseen and missing values."""
    draw = random.Random(seed)
    weights = weights or draw.choice([[1], [1], [1, 2, 5], [0.3, 1.7, 2.25]])
    labels = "NYZW"[: draw.randint(2, 4)]
    columns = []
    for _ in range(draw.randint(1, 4)):
        n_values = draw.choice([1, 2, 3, 3, 5, 7, 14])
        values = [draw.choice([str, float])] * n_values
        values = [kind(value) for value, kind in enumerate(values)]
        columns.append(values + [None] * draw.choice([0, 0, 1]))

    def row(extra):
        values = tuple(draw.choice(column + extra(column)) for column in columns)
        label = labels[len(str(values)) % 2] if draw.random() < 0.3 else draw.choice(labels)
        return values, label, draw.choice(weights)

    def unseen(column):
        return [None, "new" if isinstance(column[0], str) else 1.25]

    training = [(tuple(column[0] for column in columns), labels[0], weights[0])]
    training += [row(lambda _: []) for _ in range(draw.randint(*sizes))]
    return training, [row(unseen) for _ in range(25)]


def frame(rows, like):
    kinds = [float if isinstance(value, float) else object for value in like[0][0]]
    columns = zip(*(values for values, _, _ in rows), strict=True)
    return pd.DataFrame({f"a{i}": pd.Series(c, dtype=kinds[i]) for i, c in enumerate(columns)})


def fit(rows, like=None, validation=None, **options):
    like = like or rows
    weights = [w for _, _, w in rows]
    extra = {"sample_weight": None if set(weights) == {1} else weights}
    if validation:
        extra["X_val"], extra["y_val"] = frame(validation, like), [row[1] for row in validation]
        extra["sample_weight_val"] = [row[2] for row in validation]
    classifier = ID3Classifier(numeric="threshold", **options)
    return classifier.fit(frame(rows, like), [label for _, label, _ in rows], **extra)


def shape(model, index=0):
    node = model.tree.nodes[index]
    children = range(node["first_child"], node["first_child"] + node["n_children"])
    own = (node["attribute"], model.classes[node["majority"]], model.tree.counts[index].sum())
    return *own, [shape(model, child) for child in children]


def oracle_shape(node):
    own = (node.attribute if node.branches else -1, node.prediction, len(node.rows))
    return *own, [oracle_shape(child) for _, child in node.branches]


def assert_same(classifier, node, rows, others):
    assert shape(classifier.model_) == oracle_shape(node)
    expected = [oracle.predict(node, values) for values, _, _ in rows + others]
    assert classifier.predict(frame(rows + others, rows)).tolist() == expected
    assert (classifier.get_n_leaves(), classifier.get_depth()) == (node.leaves(), node.height())


@settings(max_examples=500)
@given(seeds, options, st.sampled_from([256, 256, 3]))
def test_growth(seed, options, byte_keys):
    """With byte_keys of 3, most attributes take the route of those with thousands of values."""
    rows, others = random_rows(seed)
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        classifier = fit(rows, **options)
    assert_same(classifier, oracle.Learner(**options).grow(rows), rows, others)


@given(seeds, options, st.sampled_from([2, 5]), st.sampled_from([256, 3]))
def test_growth_on_threads(seed, options, threads, byte_keys):
    rows, others = random_rows(seed, sizes=(30, 70))
    with (
        patch("id3core.threads.CELLS_WORTH_THREADS", 0),
        patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys),
    ):
        classifier = fit(rows, n_jobs=threads, **options)
    assert_same(classifier, oracle.Learner(**options).grow(rows), rows, others)


@settings(max_examples=300)
@given(seeds, options, st.sampled_from([2, 3, 5]))
def test_binned_thresholds(seed, options, n_bins):
    rows, others = random_rows(seed, sizes=(10, 60))
    with patch("id3core.tree.grow.binning.MOST_BINS", n_bins):
        classifier = fit(rows, threshold_search="binned", **options)
    expected = oracle.Learner(threshold_bins=n_bins, **options).grow(rows)
    assert_same(classifier, expected, rows, others)


def subtracting_from_few_rows():
    module = "id3core.tree.grow.subtraction"
    return patch.multiple(module, LEAST_ROWS=4, CELLS_KEPT_PER_ROW=10_000)


@settings(max_examples=200)
@given(seeds, options)
def test_counts_by_subtraction(seed, options):
    rows, others = random_rows(seed, sizes=(20, 70), weights=[1])
    with subtracting_from_few_rows():
        classifier = fit(rows, **options)
    assert_same(classifier, oracle.Learner(**options).grow(rows), rows, others)


@given(seeds, st.sampled_from(CLASS_CRITERIA), st.sampled_from([256, 3]))
def test_subsets_with_many_classes(seed, criterion, byte_keys):
    draw = random.Random(seed)
    weights = draw.choice([[1], [0.3, 1.7, 2.25]])

    def row():
        code = draw.randrange(15)
        return (f"v{code}",), f"c{(code + draw.randrange(4)) % 12}", draw.choice(weights)

    rows, options = [row() for _ in range(45)], {"criterion": criterion, "splits": "binary"}
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        classifier = fit(rows, **options)
    assert_same(classifier, oracle.Learner(**options).grow(rows), rows, [])


@given(seeds, options)
def test_growth_without_kept_steps(seed, options):
    """Where no calculation is kept, the search stops at the first perfect test."""
    rows, others = random_rows(seed)
    with (
        patch("id3core.tree.grow.steps.ALL_STEPS_CELLS", 0),
        patch("id3core.tree.grow.steps.STEP_LEVELS", 0),
    ):
        classifier = fit(rows, **options)
    assert classifier.model_.tree.steps == {}
    assert_same(classifier, oracle.Learner(**options).grow(rows), rows, others)


@given(seeds, options, st.sampled_from([256, 3]))
def test_many_values_are_discounted(seed, options, byte_keys):
    rows, others = random_rows(seed, sizes=(40, 70))
    draw = random.Random(seed)
    telling = draw.random()  # how often the first attribute's code depends on the class

    def with_code(values, label, weight):
        code = ord(label) if draw.random() < telling else draw.randrange(100)
        return (f"{code % 5}{draw.choice('abc')}", *values), label, weight

    rows, others = ([with_code(*row) for row in each] for each in (rows, others))
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        classifier = fit(rows, many_values="discounted", **options)
    expected = oracle.Learner(many_values="discounted", **options).grow(rows)
    assert_same(classifier, expected, rows, others)


@given(seeds, options)
def test_a_value_with_no_branch_takes_the_largest(seed, options):
    rows, others = random_rows(seed)
    node = oracle.Learner(**options).grow(rows)
    predicted = fit(rows, no_branch="go_on", **options).predict(frame(others, rows))
    assert predicted.tolist() == [oracle.predict(node, row[0], goes_on=True) for row in others]


@given(seeds, options, st.sampled_from([256, 3]))
def test_ordered_categories_are_cut_as_their_ranks_would_be(seed, options, byte_keys):
    rows, _ = random_rows(seed)
    X, y = frame(rows, rows), [label for _, label, _ in rows]
    names = {float(rank): name for rank, name in enumerate("qwertyuiopasdf")}
    ranked = X.select_dtypes(float).apply(
        lambda ranks: pd.Categorical(ranks.map(names), list(names.values()), ordered=True)
    )
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        numbers, categories = (
            ID3Classifier(numeric="threshold", **options).fit(each, y).model_
            for each in (X, X.assign(**ranked))
        )
    assert shape(categories) == shape(numbers)


@given(seeds, options)
def test_row_order_does_not_matter(seed, options):
    rows, _ = random_rows(seed)
    shuffled = random.Random(seed).sample(rows, len(rows))
    one, other = fit(rows, **options).model_.tree, fit(shuffled, rows, **options).model_.tree
    assert one.nodes.tobytes() == other.nodes.tobytes()
    assert one.links.tobytes() == other.links.tobytes()


@settings(max_examples=300)
@given(seeds, options)
def test_class_names_do_not_matter(seed, options):
    rows, others = random_rows(seed)
    totals = [round(total, 9) for total in oracle.by_class(rows).values()]
    assume(len(set(totals)) == len(totals))  # so that no tie lasts to the root
    new_name = dict(zip("NWYZ", "dcba", strict=True))
    renamed = [(values, new_name[label], weight) for values, label, weight in rows]
    one, other = fit(rows, **options), fit(renamed, **options)
    assert one.model_.tree.links.tobytes() == other.model_.tree.links.tobytes()
    X = frame(rows + others, rows)
    assert [new_name[label] for label in one.predict(X)] == other.predict(X).tolist()


@given(seeds, st.sampled_from(CLASS_CRITERIA))
def test_class_weights_are_row_weights(seed, criterion):
    rows, others = random_rows(seed, weights=[1])
    totals = oracle.by_class(rows)
    weighted = [(values, y, len(rows) / len(totals) / totals[y]) for values, y, _ in rows]
    classifier = fit(rows, class_weight="balanced", criterion=criterion)
    assert_same(classifier, oracle.Learner(criterion).grow(weighted), rows, others)


@pytest.mark.parametrize("rule", REDUCED_ERROR)
@given(seed=seeds, options=options)
def test_reduced_error_pruning(rule, seed, options):
    rows, validation = random_rows(seed)
    expected = oracle.prune_reduced_error(oracle.Learner(**options).grow(rows), validation, rule)
    classifier = fit(rows, validation=validation, pruning=rule, **options)
    assert_same(classifier, expected, rows, validation)


@given(seeds, options)
def test_pessimistic_pruning(seed, options):
    rows, others = random_rows(seed, weights=[1, 1, 1, 4])
    expected, _ = oracle.prune_pessimistic(oracle.Learner(**options).grow(rows))
    assert_same(fit(rows, pruning="pessimistic", **options), expected, rows, others)


@given(seeds)
def test_smallest_rule_finds_the_best_of_all_prunings(seed):
    rows, validation = random_rows(seed, sizes=(5, 16))
    best = max(
        oracle.all_prunings(oracle.Learner().grow(rows)),
        key=lambda tree: (round(oracle.right(tree, validation), 6), -tree.leaves()),
    )
    classifier = fit(rows, validation=validation, pruning="reduced_error_smallest")
    assert_same(classifier, best, rows, validation)


@given(seeds, st.sampled_from([0, 0.01, 0.04, 0.1]))
def test_cost_complexity_finds_the_best_of_all_prunings(seed, alpha):
    rows, others = random_rows(seed, sizes=(5, 16))

    def cost(tree):
        error = 1 - oracle.right(tree, rows) / oracle.weight(rows)
        return round(error + alpha * tree.leaves(), 8), tree.leaves()

    best = min(oracle.all_prunings(oracle.Learner().grow(rows)), key=cost)
    assert_same(fit(rows, pruning="cost_complexity", alpha=alpha), best, rows, others)


@given(seeds, st.sampled_from([0, 0.01, 0.04, 0.1]))
def test_pruning_for_log_loss_finds_the_best_of_all_prunings(seed, alpha):
    rows, others = random_rows(seed, sizes=(5, 16))

    def log_loss(node):
        own = oracle.weight(node.rows) * oracle.impurity(node.rows, "entropy") * np.log(2)
        return sum(log_loss(child) for _, child in node.branches) if node.branches else own

    def cost(tree):
        return round(log_loss(tree) / oracle.weight(rows) + alpha * tree.leaves(), 8), tree.leaves()

    best = min(oracle.all_prunings(oracle.Learner().grow(rows)), key=cost)
    chosen = fit(rows, pruning="cost_complexity", alpha=alpha, tune_for="log_loss", smoothing=0)
    assert_same(chosen, best, rows, others)


@given(seeds, st.sampled_from([0, 0.01, 0.04, 0.1]))
def test_pruning_under_costs_finds_the_cheapest_of_all_prunings(seed, alpha):
    rows, _ = random_rows(seed, sizes=(5, 16))
    draw, labels = random.Random(seed), sorted(oracle.by_class(rows))
    assume(len(labels) > 1)
    costs = {a: {p: draw.uniform(0.5, 9) for p in labels if p != a} for a in labels}
    mean_cost = {actual: np.mean(list(costs[actual].values())) for actual in labels}
    weighted = [(values, y, weight * mean_cost[y]) for values, y, weight in rows]

    def least_cost(node):
        if node.branches:
            return sum(least_cost(child) for _, child in node.branches)
        return min(
            sum(w / mean_cost[y] * costs[y].get(predicted, 0) for _, y, w in node.rows)
            for predicted in labels
        )

    def price(cost, leaves):
        return cost / oracle.weight(weighted) + alpha * leaves

    prunings = oracle.all_prunings(oracle.Learner().grow(weighted))
    least = min(price(least_cost(tree), tree.leaves()) for tree in prunings)
    classifier = fit(rows, pruning="cost_complexity", alpha=alpha, costs=costs)
    predicted = classifier.predict(frame(rows, rows))
    paid = sum(w * costs[y].get(p, 0) for (_, y, w), p in zip(rows, predicted, strict=True))
    assert price(paid, classifier.get_n_leaves()) == pytest.approx(least)


@given(seeds, st.sampled_from([(2, 12), (4, 7)]), st.sampled_from(["gini", "information_gain"]))
@settings(max_examples=25)
def test_subsets_are_exact_for_two_classes_or_few_values(seed, sizes, criterion):
    draw = random.Random(seed)
    rows = [((str(draw.randrange(sizes[1])),), draw.randrange(sizes[0]), 1) for _ in range(40)]
    values = {row[0] for row in rows}
    assume(len(oracle.by_class(rows)) > 1)

    def gain(side):
        parts = [[row for row in rows if (row[0] in side) == inside] for inside in (True, False)]
        after = sum(len(part) * oracle.impurity(part, criterion) for part in parts) / len(rows)
        return oracle.impurity(rows, criterion) - after

    best = max(
        gain(side) for n in range(1, len(values) // 2 + 1) for side in combinations(values, n)
    )
    steps = fit(rows, splits="binary", criterion=criterion).model_.tree.steps
    assert steps[0]["gain"][0] == pytest.approx(best)


@pytest.mark.parametrize("numeric", ["quantile", "uniform", "mdl"])
@pytest.mark.parametrize("splits", ["multiway", "binary"])
def test_bins_are_grown_like_the_values_that_they_name(numeric, splits):
    draw = np.random.default_rng(0)
    X = np.where(draw.random((300, 3)) < 0.05, np.nan, draw.normal(size=(300, 3)))
    y = np.digitize(np.nansum(X, axis=1) + draw.normal(size=300) / 3, [-1, 1])
    bins = Discretiser(numeric).fit_transform(X, y)
    spell = float if splits == "binary" else str
    rows = [
        (tuple(None if np.isnan(b) else spell(b) for b in row), label, 1)
        for row, label in zip(bins, y, strict=True)
    ]
    node = oracle.Learner(splits=splits).grow(rows)
    classifier = ID3Classifier(numeric=numeric, splits=splits).fit(X, y)
    assert shape(classifier.model_) == oracle_shape(node)
    assert classifier.predict(X).tolist() == [oracle.predict(node, row[0]) for row in rows]
