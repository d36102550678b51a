"""Probabilities are real frequencies, and weights and costs only decide."""

import json

import numpy as np
import pandas as pd
import pytest

from id3core import ID3Classifier, InputError, TreeClassifier
from id3core.model.growing import Grower
from id3core.model.options import resolve_options
from id3core.model.trials import Family, try_family
from id3core.model.weighted import WeightedTable
from id3core.study.metrics import log_loss
from id3core.table.table import Column, Table


def rows_of(**counts_by_value):
    """Each value of the attribute x has these rows of each class."""
    rows = [
        (value, label)
        for value, counts in counts_by_value.items()
        for label, count in counts.items()
        for _ in range(count)
    ]
    table = pd.DataFrame(rows, columns=["x", "y"])
    return table[["x"]], table["y"]


def each_value(X):
    return X.drop_duplicates()


def noisy(n_rows=600, n_classes=3):
    random = np.random.default_rng(0)
    X = random.random((n_rows, 3))
    return X, ((X[:, 0] + random.random(n_rows)) / 2 * n_classes).astype(int)


def test_smoothing_is_the_published_hierarchical_shrinkage():
    X, y = noisy()
    model = TreeClassifier(preset="cart", alpha=0.001, smoothing=20).fit(X, y).model_
    sizes = model.tree.counts.totals
    shares = model.tree.counts[:] / sizes[:, None]
    shares[0] = (model.tree.counts[0] + 1 / 3) / (sizes[0] + 1)
    expected = shares.copy()
    for node, parent in enumerate(model.tree.parents[1:], 1):
        step = (shares[node] - shares[parent]) / (1 + 20 / sizes[parent])
        expected[node] = expected[parent] + step
    assert model.tree.depth > 3
    assert model.probabilities(np.arange(len(sizes))) == pytest.approx(expected)


@pytest.mark.parametrize("weight", [1, 1e30])
def test_accurate_gives_no_class_a_probability_of_zero(weight):
    X, y = rows_of(a={"A": 40}, b={"B": 40}, c={"C": 40})
    tree = TreeClassifier().fit(X, y, np.full(len(y), weight))
    assert tree.score(X, y) == 1
    assert tree.predict_proba(X).min() > 0
    assert tree.predict_proba(X).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("smoothing", [0, 5])
@pytest.mark.parametrize(
    "stakes", [{"class_weight": {"yes": 10}}, {"costs": {"yes": {"no": 10}}}], ids=str
)
def test_stakes_change_the_prediction_and_not_the_probabilities(stakes, smoothing, tmp_path):
    X, y = rows_of(a={"yes": 2, "no": 8}, b={"yes": 1, "no": 49})
    plain = ID3Classifier(smoothing=smoothing).fit(X, y)
    ID3Classifier(smoothing=smoothing, **stakes).fit(X, y).save(tmp_path / "model.json")
    priced = TreeClassifier.load(tmp_path / "model.json")
    assert plain.predict(each_value(X)).tolist() == ["no", "no"]
    assert priced.predict(each_value(X)).tolist() == ["yes", "no"]
    assert priced.predict_proba(X) == pytest.approx(plain.predict_proba(X))
    assert stakes.items() <= priced.get_params().items()


def test_sample_weights_count_as_rows():
    X, y = rows_of(a={"yes": 1, "no": 1})
    tree = ID3Classifier(class_weight="balanced").fit(X, y, sample_weight=[1, 3])
    assert tree.predict_proba(X[:1])[0] == pytest.approx([0.75, 0.25])


def test_a_leaf_can_predict_a_class_that_it_has_no_rows_of(tmp_path):
    X, y = rows_of(a={"approve": 5, "refuse": 5}, b={"review": 5})
    costs = {"approve": {"refuse": 10}, "refuse": {"approve": 10}}
    ID3Classifier(costs=costs).fit(X, y).save(tmp_path / "model.json")
    assert set(ID3Classifier.load(tmp_path / "model.json").predict(X)) == {"review"}


@pytest.mark.parametrize("tune_for", ["accuracy", "log_loss"])
def test_each_prediction_has_the_least_expected_cost(tune_for):
    X, y = noisy(6000)
    (X, new_X), (y, new_y) = np.split(X, [600]), np.split(y, [600])
    matrix = np.array([[0, 1, 7], [3, 0, 1], [20, 2, 0]])
    costs = {actual: dict(enumerate(row)) for actual, row in enumerate(matrix.tolist())}
    tree = TreeClassifier(costs=costs, tune_for=tune_for).fit(X, y)
    assert tree.predict(X).tolist() == (tree.predict_proba(X) @ matrix).argmin(axis=1).tolist()
    blind = TreeClassifier(tune_for=tune_for).fit(X, y)
    assert matrix[new_y, tree.predict(new_X)].sum() < matrix[new_y, blind.predict(new_X)].sum()


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ({"yes": 10}, "must be a mapping by actual and then predicted class"),
        ({"yes": {"no": -1}}, "of costs that are 0 or from"),
        ({"yes": {"yes": 2}}, 'predicting "yes" correctly'),
        ({"yes": {"no": 0}}, 'every mistake on "yes" free'),
    ],
)
def test_bad_costs_are_refused(costs, message):
    with pytest.raises(InputError, match=message):
        TreeClassifier(costs=costs).fit(*rows_of(a={"yes": 2, "no": 8}))


def test_costs_may_name_a_class_that_a_fold_lacks():
    X, y = rows_of(a={"yes": 2, "no": 8})
    with pytest.warns(UserWarning, match='costs names "maybe", which y lacks'):
        tree = TreeClassifier(costs={"maybe": {"no": 3}, "yes": {"no": 9, "maybe": 2}}).fit(X, y)
    assert set(tree.predict(X)) == {"yes"}


@pytest.mark.parametrize("no_branch", ["stop", "go_on"])
def test_a_trial_scores_what_the_pruned_tree_would(no_branch):
    X, y = noisy()
    blanked = np.where(np.random.default_rng(1).random(X.shape) < 0.2, np.nan, X)

    def table(X, y):
        columns = tuple(Column.numeric(f"x{i}", column) for i, column in enumerate(X.T))
        return WeightedTable(Table(Column.categorical("y", y, (0, 1, 2)), columns))

    given = {"preset": "cart", "alpha": 0.004, "smoothing": 8, "no_branch": no_branch}
    grown_on, held_out = table(X[:400], y[:400]), table(blanked[400:], y[400:])
    options = resolve_options(given)
    family = Family(options, strengths=(0.0, 0.001, 0.004, 0.02))
    trial = try_family(family, [1, 8], Grower.of(grown_on, options), held_out)
    tree = TreeClassifier(**given).fit(X[:400], y[:400])
    assert trial.leaves[2] == tree.get_n_leaves() > 3
    assert trial.error_rates[2] == pytest.approx(1 - tree.score(blanked[400:], y[400:]))
    expected = log_loss(y[400:], tree.predict_proba(blanked[400:]))
    assert trial.mean_smoothed_losses[2, 1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("section", "damaged", "message"),
    [
        ("class_weights", [1e-320, 1], "one of class_weights is too small"),
        ("class_weights", [1], "not a weight above 0 for each class"),
        ("options", {"costs": [["yes", "maybe", 2]]}, 'costs names "maybe"'),
        ("tests", {"default": [0]}, "default is not one of its children"),
    ],
)
def test_damage_to_a_priced_model_is_named(section, damaged, message, tmp_path):
    path, (X, y) = tmp_path / "model.json", rows_of(a={"yes": 9}, b={"no": 9})
    TreeClassifier(preset="c45", costs={"yes": {"no": 3}}).fit(X, y).save(path)
    content = json.loads(path.read_text())
    content[section] = content[section] | damaged if isinstance(damaged, dict) else damaged
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match=message):
        TreeClassifier.load(path)
