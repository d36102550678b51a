import json
from functools import reduce
from operator import getitem

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from id3core import InputError, TreeClassifier, TreeRegressor


def noisy_steps(n_rows=600, seed=0):
    draw = np.random.default_rng(seed)
    X = pd.DataFrame({"x": draw.random(n_rows), "z": draw.random(n_rows)})
    X["kind"] = draw.choice(list("abcd"), n_rows)
    return X, 4.0 * (X["x"] > 0.5) + 3 * X["kind"].isin(["a", "c"]) + draw.normal(size=n_rows)


def test_accurate_finds_the_four_real_leaves():
    regressor = TreeRegressor().fit(*noisy_steps())
    assert regressor.get_n_leaves() == 4
    assert regressor.score(*noisy_steps(seed=1)) > 0.83  # the noise leaves 0.86


def test_a_weak_effect_is_not_priced_away():
    draw = np.random.default_rng(0)
    X = draw.integers(0, 2, (20_000, 3))
    y = 0.15 * X.sum(axis=1) + draw.normal(size=len(X))  # so R² is under 0.02
    assert TreeRegressor().fit(X, y).feature_importances_.min() > 0


def test_random_codes_are_not_used():
    X, y = noisy_steps()
    X["code"] = np.random.default_rng(1).integers(0, 200, len(X)).astype(str)
    assert TreeRegressor().fit(X, y).feature_importances_[-1] == 0


@pytest.mark.parametrize(("origin", "unit"), [(1e9, 1), (0, 1e-30), (-5, 1e30)])
def test_tuning_does_not_depend_on_the_targets_origin_or_unit(origin, unit):
    X, y = noisy_steps()
    y += 5 * X["z"]
    plain, moved = TreeRegressor().fit(X, y), TreeRegressor().fit(X, origin + unit * y)
    assert moved.model_.options == plain.model_.options
    assert (moved.predict(X) - origin) / unit == pytest.approx(plain.predict(X), abs=1e-5)


def test_each_test_moves_the_mean_part_of_the_way():
    X, y = [[0], [1], [2], [2]], [0.0, 4.0, 10.0, 10.0]
    predicted = TreeRegressor(preset="cart", pruning="none", smoothing=2).fit(X, y).predict(X)
    low = 6 + (2 - 6) * 4 / 6
    assert predicted == pytest.approx([low - 2 * 2 / 4, low + 2 * 2 / 4, *[6 + 4 * 4 / 6] * 2])


@pytest.mark.parametrize("preset", ["id3", "cart", "accurate"])
def test_a_constant_target_gives_one_exact_leaf(preset):
    X, _ = noisy_steps(60)
    regressor = TreeRegressor(preset=preset).fit(X, np.full(60, 0.1))
    assert (regressor.get_n_leaves(), set(regressor.predict(X))) == (1, {0.1})


def test_importances_and_alpha_are_scikit_learns():
    X, y = noisy_steps()
    X, y, weights = X[["x", "z"]], y + 5 * X["z"], 1 + X["z"]
    variance = np.cov(y, aweights=weights, bias=True).item()
    theirs = DecisionTreeRegressor(ccp_alpha=0.01 * variance).fit(X, y, weights)
    ours = TreeRegressor(preset="cart", alpha=0.01).fit(X, y, weights)
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize(
    "option",
    [{"preset": "c45"}, {"criterion": "gini"}, {"numeric": "mdl"}, {"pruning": "pessimistic"}],
)
def test_options_for_classes_are_refused(option):
    with pytest.raises(InputError, match="is only for classes, but the target is a number"):
        TreeRegressor(**option).fit(*noisy_steps())


def test_a_classifier_refuses_squared_error():
    with pytest.raises(InputError, match="squared_error is for regression"):
        TreeClassifier(criterion="squared_error").fit([[0], [1]], ["a", "b"])


@pytest.mark.parametrize(
    ("y", "complaint"),
    [
        (["low", "high"], "must hold numeric values"),
        ([1.0, None], "missing value, in row 1"),
        ([1.0, np.inf], "infinity"),
        ([1.0, 1e200], "the limit is"),
        ([0, 1e-200], "varies by only"),
    ],
)
def test_bad_targets_are_refused(y, complaint):
    with pytest.raises(InputError, match=complaint):
        TreeRegressor().fit([[0], [1]], y)


@pytest.mark.parametrize("options", [{}, {"preset": "id3", "pruning": "reduced_error_branch"}])
def test_a_saved_model_loads_whole(options, tmp_path):
    X, y = noisy_steps()
    saved = TreeRegressor(**options).fit(X, y + 1e9, 1 + X["z"])
    saved.save(path := tmp_path / "model.json")
    loaded = TreeRegressor.load(path)
    loaded.save(copy := tmp_path / "copy.json")
    assert copy.read_bytes() == path.read_bytes()
    assert loaded.predict(X).tolist() == saved.predict(X).tolist()
    with pytest.raises(InputError, match="Use TreeRegressor"):
        TreeClassifier.load(path)


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        (("nodes", "mean", 1), None, "lacks its mean"),
        (("nodes", "variance", 1), -1, "a variance of 0 or more"),
        (("branches", "mean", 0), None, "a branch has no mean"),
        (("options", "criterion"), "gini", "criterion does not suit its classes"),
        (("options", "pruning"), "pessimistic", "only for classes"),
        (("options", "min_samples_leaf"), "auto", "never chosen"),
    ],
)
def test_a_damaged_model_is_refused(place, value, complaint, tmp_path):
    TreeRegressor().fit(*noisy_steps()).save(path := tmp_path / "model.json")
    content = json.loads(path.read_text())
    reduce(getitem, place[:-1], content)[place[-1]] = value
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match=complaint):
        TreeRegressor.load(path)
