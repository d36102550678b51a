"""Ordered categoricals, and warnings of what training never saw."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_predict

from id3core import ID3Classifier
from id3core.model.unseen import UnseenValueWarning

pytestmark = pytest.mark.filterwarnings("error::id3core.model.unseen.UnseenValueWarning")

RISK = pd.CategoricalDtype(["none", "low", "medium", "high", "extreme"], ordered=True)
LABELS = ["no", "yes", "yes"] * 10


def risks(cells, dtype=RISK):
    return pd.DataFrame({"risk": pd.Series(cells, dtype=dtype)})


def test_an_ordered_categorical_places_absent_values_by_rank(tmp_path):
    tree = ID3Classifier(splits="binary").fit(risks(["low", "medium", "high"] * 10), LABELS)
    tree.save(tmp_path / "model.json")
    loaded = ID3Classifier.load(tmp_path / "model.json")
    assert loaded.predict(risks(["none", "extreme"], object)).tolist() == ["no", "yes"]


def test_validation_rows_are_matched_by_value_whatever_their_order():
    cells = ["low", "medium", "high"] * 10
    backwards = pd.CategoricalDtype(RISK.categories[::-1], ordered=True)
    tree = ID3Classifier(splits="binary", pruning="reduced_error")
    tree.fit(risks(cells), LABELS, X_val=risks(cells, backwards), y_val=LABELS)
    assert tree.predict(risks(cells, backwards)).tolist() == LABELS


def test_an_ordered_target_keeps_its_classes_sorted():
    y = risks(["low", "high"])["risk"]
    assert ID3Classifier().fit([[0], [1]], y).classes_.tolist() == ["high", "low"]


@pytest.mark.parametrize("method", ["predict", "predict_proba", "apply"])
def test_unseen_categories_get_one_warning_a_call(method):
    X = pd.DataFrame({"a": list("ppqq"), "b": list("rsrs")})
    tree = ID3Classifier().fit(X, [0, 0, 0, 1])
    with pytest.warns(UnseenValueWarning) as caught:
        getattr(tree, method)(pd.DataFrame({"a": list("vwxyp"), "b": list("zrrrr")}))
    (warning,) = caught
    assert warning.filename == __file__
    assert str(warning.message).splitlines() == [
        '"a" has 4 rows with a category that training never saw: "v", "w", "x" and 1 more.',
        '"b" has 1 row with a category that training never saw: "z".',
    ]


def test_only_the_categories_that_rows_have_count():
    unordered = pd.CategoricalDtype(RISK.categories)
    tree = ID3Classifier().fit(risks(["low", "high"], unordered), [0, 1])
    assert np.array_equal(tree.predict(risks(["high", None], unordered))[:1], [1])
    with pytest.warns(UnseenValueWarning, match='"medium"'):
        tree.predict(risks(["medium"], unordered))


def test_a_category_is_known_if_any_row_has_it_however_late():
    cells = ["early"] * 25_000 + ["late"]
    frame = risks(cells, pd.CategoricalDtype(["early", "late", "never"]))
    tree = ID3Classifier().fit(frame, cells)
    assert tree.model_.attributes[0].values == ("early", "late")


@pytest.mark.parametrize("stakes", [{"costs": {"yes": {"no": 10}}}, {"class_weight": {"yes": 10}}])
def test_stakes_are_not_dropped_when_scikit_learn_renumbers_the_classes(stakes):
    frame = risks(["low", "medium", "high"] * 10)
    with pytest.raises(ValueError, match=r'names "yes".* y holds only numbers'):
        cross_val_predict(ID3Classifier(**stakes), frame, LABELS, method="predict_proba")
