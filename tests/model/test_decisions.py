"""What an analyst needs of the presets, mostly on UCI's bank marketing table."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from id3core import ID3Classifier, TreeClassifier

GUARDED = ["accurate", "cart", "c45"]


@pytest.fixture(scope="module")
def bank(public_data):
    table = pd.read_csv(public_data / "bank.csv", sep=";")
    return table.drop(columns="y"), table["y"]


def out_of_fold(X, y, method="predict", **options):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(TreeClassifier(**options), X, y, cv=folds, method=method)


def accuracy(X, y, **options):
    return np.mean(out_of_fold(X, y, **options) == y)


@pytest.mark.parametrize(("n_rows", "splits"), [(49, "multiway"), (50, "binary")])
def test_the_default_is_accurate_from_fifty_rows(n_rows, splits):
    X, y = np.arange(n_rows)[:, None], np.arange(n_rows) < 20
    assert TreeClassifier().fit(X, y).model_.options.splits == splits
    assert ID3Classifier().fit(X, y).model_.options.splits == "multiway"


@pytest.mark.parametrize("preset", GUARDED)
@pytest.mark.parametrize("n_codes", [30, 600])
def test_random_codes_cost_under_half_a_point(bank, preset, n_codes):
    X, y = bank
    coded = X.assign(code=np.random.default_rng(0).integers(n_codes, size=len(X)).astype(str))
    assert accuracy(coded, y, preset=preset) > accuracy(X, y, preset=preset) - 0.005
    tested = TreeClassifier(preset=preset).fit(coded, y).model_.tested()
    assert "duration" in [attribute.name for attribute in tested]


def test_class_weights_do_not_make_random_codes_look_real(bank):
    X, y = bank
    coded = X.assign(code=np.random.default_rng(0).integers(600, size=len(X)).astype(str))
    tested = TreeClassifier(class_weight={"yes": 10}).fit(coded, y).model_.tested()
    assert "code" not in [attribute.name for attribute in tested]


@pytest.mark.parametrize("preset", GUARDED)
def test_codes_that_matter_are_used(preset):
    random = np.random.default_rng(0)
    codes = random.integers(600, size=4500)
    X = pd.DataFrame({"noise": random.random(4500), "code": codes.astype(str)})
    y = random.random(4500) < np.where(codes % 2, 0.2, 0.8)
    assert accuracy(X, y, preset=preset) > 0.7


def test_a_tree_tuned_for_log_loss_ranks_customers(bank):
    X, y = bank[0].drop(columns="duration"), bank[1]

    def auc(**options):
        return roc_auc_score(y, out_of_fold(X, y, "predict_proba", **options)[:, 1])

    assert auc(tune_for="log_loss") > max(auc() + 0.05, 0.65)


def test_class_weights_leave_the_mean_probability_at_the_true_rate(bank):
    X, y = bank[0].drop(columns="duration"), bank[1]
    tree = TreeClassifier(class_weight={"yes": 10, "no": 1}).fit(X, y)
    assert tree.predict_proba(X)[:, 1].mean() == pytest.approx(np.mean(y == "yes"), abs=0.01)
    assert np.mean(tree.predict(X) == "yes") > 0.2


@pytest.mark.parametrize("preset", GUARDED)
def test_ordered_categories_are_cut_by_their_order(preset):
    ranks = ["least", "low", "medium", "high", "most"]
    risk = pd.Categorical(["low", "medium", "high"] * 30, ranks, ordered=True)
    X, y = pd.DataFrame({"risk": risk}), np.tile(["a", "b", "a"], 30)
    tree = TreeClassifier(preset=preset).fit(X, y)
    assert (tree.get_n_leaves(), tree.get_depth()) == (3, 2)
    reached = tree.apply(pd.DataFrame({"risk": ranks}))
    assert (reached[0], reached[4]) == (reached[1], reached[3])


@pytest.mark.parametrize("preset", [*GUARDED, "id3"])
def test_a_row_with_a_blank_at_the_root_goes_on_except_under_id3(preset, tmp_path):
    rows = [("a", "u", "A")] * 40 + [("a", "v", "A")] * 40
    rows += [("b", "u", "B")] * 50 + [("b", "v", "C")] * 50
    table = pd.DataFrame(rows, columns=["first", "second", "y"])
    TreeClassifier(preset=preset).fit(table[["first", "second"]], table["y"]).save(tmp_path / "m")
    new = pd.DataFrame({"first": [None, "new"], "second": ["u", "v"]})
    expected = ["A", "A"] if preset == "id3" else ["B", "C"]
    assert TreeClassifier.load(tmp_path / "m").predict(new).tolist() == expected
