import pickle
import subprocess
import sys
from datetime import UTC
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from id3core import Discretiser, ID3Classifier, InputError
from id3core.estimator.frames import to_columns
from id3core.model.pruning import pruned
from id3core.model.trials import try_family
from tests.tables import fitted, parse, root_attribute


def predictions(classifier, text):
    return classifier.predict(parse(text)[0]).tolist()


def test_an_unseen_value_gets_the_majority_of_the_node_reached():
    classifier = fitted("p,u,N x5; q,u,Y x2; q,v,N; p,v,N x2")
    X, _ = parse("q,w,-")
    assert classifier.predict(X).tolist() == ["Y"]
    assert classifier.predict_proba(X)[0] == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(
    ("labels", "kind"),
    [
        ([0, 0, 1, 1], int),
        ([False, False, True, True], bool),
        (["0", "0", "1", "1"], str),
        (pd.Series([0, 0, 1, 1], dtype="Int64"), int),
        (pd.Categorical([0, 0, 1, 1], categories=[7, 1, 0]), int),
    ],
)
def test_predictions_have_the_labels_own_type(labels, kind):
    X = pd.DataFrame({"A": list("aabb")})
    classifier = ID3Classifier().fit(X, labels)
    assert len(classifier.classes_) == 2
    assert classifier.predict(X).tolist() == list(labels)
    assert {type(label) for label in classifier.predict(X).tolist()} == {kind}


def test_columns_are_matched_by_name():
    X, y = parse("k,a,N; k,b,Y")
    classifier = ID3Classifier().fit(X, y)
    assert classifier.predict(X.assign(extra=1)[["extra", "B", "A"]]).tolist() == ["N", "Y"]
    assert classifier.predict(X[["B"]]).tolist() == ["N", "Y"]
    with pytest.raises(InputError, match='no column "B"'):
        classifier.predict(X[["A"]])


def test_columns_named_by_numbers_are_matched_too():
    X = pd.DataFrame({3: [1, 2], 5: [2, 1]})
    assert ID3Classifier().fit(X, ["N", "Y"]).predict(X[[5, 3]]).tolist() == ["N", "Y"]


def test_durations_are_ordered():
    X, new = (pd.DataFrame({"A": pd.to_timedelta(days, unit="D")}) for days in ([1, 5], [0, 9]))
    assert ID3Classifier().fit(X, ["N", "Y"]).predict(new).tolist() == ["N", "Y"]


def test_a_missing_label_in_a_list_is_refused():
    with pytest.raises(InputError, match="missing label, in row 1"):
        ID3Classifier().fit([[1], [2]], ["N", np.nan])


def test_xor_is_learned_and_a_constant_never_splits():
    classifier = fitted("k,0,0,N; k,0,1,Y; k,1,0,Y; k,1,1,N")
    assert classifier.get_n_leaves() == 4
    assert [attribute.name for attribute in classifier.model_.tested()] == ["B", "C"]


@pytest.mark.parametrize("preset", ["id3", "c45", "cart", "accurate"])
@pytest.mark.parametrize(("rows", "label"), [("a,Y; a,N", "N"), ("a,Y", "Y"), ("a,Y; b,Y", "Y")])
def test_a_single_leaf(rows, label, preset):
    classifier = fitted(rows, preset=preset)
    assert (classifier.get_n_leaves(), classifier.get_depth()) == (1, 0)
    assert predictions(classifier, "z,-") == [label]
    assert classifier.feature_importances_.tolist() == [0]


def test_the_first_of_two_identical_columns_wins():
    assert root_attribute(fitted("a,a,N; b,b,Y; c,c,Y")) == "A"


def test_pruning_really_removes_nodes():
    X_val, y_val = parse("a,Y")
    X, y = parse("a,N; b,Y x3")
    classifier = ID3Classifier(pruning="reduced_error").fit(X, y, X_val=X_val, y_val=y_val)
    assert len(classifier.model_.tree.nodes) == 1
    assert predictions(classifier, "a,-") == ["Y"]


@pytest.mark.parametrize(
    "rows",
    [
        "1,N; 2,Y; 3,N",
        "16777216,N; 16777217,Y",
        "1,N; 1.0000000000000002,Y",
        "-1.7e308,N; 1.7e308,Y",
        "1,N; 2,Y; ?,Y",
        "1,N; 2,Y; ?,N",
        "1,N; 2,N; ?,Y",
    ],
)
def test_thresholds_get_every_row_right(rows):
    assert predictions(fitted(rows, numeric="threshold"), rows) == parse(rows)[1].tolist()


def test_thresholds_are_short():
    tree = fitted("1e-7,N; 3e-7,Y", numeric="threshold").model_.tree
    assert repr(float(tree.nodes["threshold"][0])) == "2e-07"


def test_a_columns_dtype_changes_nothing():
    X, y = parse("b,N; a,Y; c,Y; ?,N; b,N")
    backwards = pd.CategoricalDtype(["z", "c", "b", "a"])
    for dtype in (object, "str", "string[python]", "category", backwards):
        classifier = ID3Classifier().fit(X.astype(dtype), y)
        assert classifier.predict(X).tolist() == y.tolist()
        assert classifier.predict(X.astype(backwards)).tolist() == y.tolist()


def test_booleans_nullable_numbers_and_dates():
    X = pd.DataFrame(
        {
            "flag": pd.array([True, False, None, True], "boolean"),
            "count": pd.array([1, 5, None, 2], "Int64"),
            "day": pd.to_datetime(["2024-01-01", "2024-01-04", None, "2023-12-01"]),
        }
    )
    y = ["a", "b", "c", "a"]
    for name in X:
        classifier = ID3Classifier(numeric="threshold").fit(X[[name]], y)
        assert classifier.predict(X).tolist() == y
    assert pd.Timestamp("2024-01-02").timestamp() in classifier.model_.tree.nodes["threshold"]


def test_numbers_where_training_had_text_are_refused():
    classifier = ID3Classifier().fit(pd.DataFrame({"zip": ["1", "2"]}), ["N", "Y"])
    with pytest.raises(InputError, match=r'"zip" held text in training, but now holds numbers'):
        classifier.predict(pd.DataFrame({"zip": [1, 2]}))


def test_counts_are_real_rows_under_class_weights():
    tree = fitted("a,N x8; a,Y x2; b,N x30", class_weight="balanced").model_.tree
    assert tree.counts[:].tolist() == [[38, 2], [8, 2], [30, 0]]
    assert tree.nodes["majority"].tolist() == [0, 1, 0]


@pytest.mark.parametrize("options", [{"preset": "c45"}, {"numeric": "mdl"}])
def test_small_equal_weights_are_like_none(options):
    X, y = parse("1,N x9; 1,Y; 2,Y x9; 2,N")
    assert ID3Classifier(**options).fit(X, y, np.full(20, 1 / 20)).get_n_leaves() == 2
    tiny = ID3Classifier(class_weight={"N": 0.01, "Y": 0.01}, **options)
    assert tiny.fit(X, y).get_n_leaves() == 2


def test_probabilities_agree_with_predictions_on_a_weighted_tie():
    X, y = parse("k,N; k,Y x10")
    classifier = ID3Classifier().fit(X, y, sample_weight=[13, *[1.3] * 10])
    assert np.diff(classifier.model_.tree.weights[0]) > 0  # by rounding
    assert classifier.predict(X[:1]).tolist() == ["N"]
    assert classifier.predict_proba(X[:1]).tolist() == [[0.5, 0.5]]


def test_importances_share_out_the_impurity_removed():
    classifier = fitted("a,u,N; a,v,N; b,u,Y; b,v,Z")
    assert classifier.feature_importances_ == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize("options", [{"pruning": "reduced_error"}, {"preset": "cart"}])
def test_groups_stay_on_one_side_of_inner_splits(options):
    groups = np.arange(200) % 20
    with (
        patch("id3core.model.fit.pruned", wraps=pruned) as pruning,
        patch("id3core.model.tune.try_family", wraps=try_family) as trying,
    ):
        ID3Classifier(**options).fit(groups[:, None], groups % 2, groups=groups.astype(str))
    splits = [
        (grower.whole.take(grower.is_used), held)
        for _, _, grower, held, _ in (call.args for call in trying.call_args_list)
    ]
    for split in splits or [pruning.call_args.args[2:4]]:
        trained, held = (set(rows.table.attributes[0].data) for rows in split)
        assert held and not held & trained


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"criterion": "gain_ration"}, 'Did you mean "gain_ratio"'),
        ({"numeric": "threshold", "bins": 8}, "bins has no effect when numeric is threshold"),
        ({"confidence": 0.1}, "confidence has no effect when pruning is none"),
        ({"max_depth": 1.5}, "max_depth is 1.5"),
        ({"max_leaves": 0}, "max_leaves is 0"),
        ({"class_weight": {"Y": 1e308}}, r"weights from 1e-100 to 1e\+100"),
        ({"pruning": "reduced_error", "validation_fraction": 0}, "validation_fraction is 0"),
    ],
)
def test_senseless_options_are_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        fitted("a,N; b,Y", **options)


def test_it_works_with_the_rest_of_scikit_learn():
    X, y = parse("a,1,N x10; a,9,Y x10; b,1,Y x10; b,9,Y x10")
    pipeline = make_pipeline(Discretiser(intervals=True), ID3Classifier())
    assert (
        cross_val_score(
            pipeline, X.sample(frac=1, random_state=0), y.sample(frac=1, random_state=0)
        ).mean()
        == 1
    )
    search = GridSearchCV(ID3Classifier(), {"max_depth": [0, 2]}, cv=[(X.index, X.index)]).fit(X, y)
    assert search.best_params_ == {"max_depth": 2}
    assert pickle.loads(pickle.dumps(search.best_estimator_)).score(X, y) == 1


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, id3core; print({'numpy', 'pandas', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_an_instant_is_the_same_number_in_every_unit():
    times = pd.Series(pd.date_range("2024-02-28 23:00", periods=99, freq="7h250ms"))
    columns = to_columns([times.dt.as_unit(unit) for unit in ("ms", "us", "ns")], ["a", "b", "c"])
    assert all(
        each.data.tolist()
        == [time.to_pydatetime().replace(tzinfo=UTC).timestamp() for time in times]
        for each in columns
    )


@pytest.mark.parametrize("estimator", [ID3Classifier(), Discretiser()])
def test_a_refit_that_fails_leaves_the_old_fit_whole(estimator):
    X = pd.DataFrame({"a": [1, 2, 3, 4], "b": [4, 3, 2, 1]})
    before = dict(vars(estimator.fit(X, list("NNYY"))))
    with pytest.raises(InputError, match="infinity"):
        estimator.fit(np.full((4, 3), np.inf), list("NNYY"))
    assert vars(estimator).keys() == before.keys()
    assert all(value is before[name] for name, value in vars(estimator).items())


def test_class_weight_may_name_a_class_that_a_fold_lacks():
    X, y = pd.DataFrame({"x": list("ab" * 5 + "c")}), [*"NY" * 5, "rare"]
    folds = [(range(10), range(10)), (range(11), range(11))]
    with pytest.warns(UserWarning, match='names "rare", which y lacks'):
        scores = cross_val_score(ID3Classifier(class_weight={"rare": 9}), X, y, cv=folds)
    assert scores.tolist() == [1, 1]


def test_weights_that_would_overflow_are_refused():
    with pytest.raises(InputError, match=r"sample_weight has 1e\+308, and the limit is"):
        ID3Classifier().fit([[1], [2]], ["N", "Y"], sample_weight=[1e308, 1e308])
