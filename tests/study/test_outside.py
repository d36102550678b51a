"""What an outside learner is given, and what is done with its answers."""

import numpy as np
import pytest

from id3core.errors import InputError
from id3core.study.curves import Experiment
from id3core.study.learners import OutsideLearner
from id3core.study.outside import encoding
from id3core.study.outside.building import check
from id3core.study.outside.encoding import Encoding
from id3core.study.outside.fitting import fit_estimator
from id3core.study.settings import Learning
from id3core.table.splits import make_splits
from id3core.table.table import Column, Table

NAN = np.nan
TREE, FOREST = "sklearn.tree.DecisionTreeClassifier", "sklearn.ensemble.RandomForestClassifier"
LOGISTIC = "sklearn.linear_model.LogisticRegression"


def table(labels, classes=("no", "yes", "never")):
    numbers = Column.numeric("x", np.arange(len(labels), dtype=float))
    return Table(Column.categorical("y", np.array(labels), classes), (numbers,))


def fitted(estimator, rows=None, seed=0, **params):
    return fit_estimator(OutsideLearner("it", estimator, params), rows or table([0, 1] * 9), seed)


def encoded(column, n_training, scale=False):
    whole = Table(Column.categorical("y", np.zeros(len(column.data), int), ["a"]), (column,))
    return Encoding.learn(whole.take(slice(n_training)), scale).apply(whole).tolist()


def test_categories_are_those_of_the_training_rows_in_the_order_of_their_texts():
    column = Column.categorical("c", np.array([0, 1, -1, 2]), ("z", "a", "new"))
    assert encoded(column, 3) == [[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, 0, 0]]
    assert encoded(column, 2) == [[0, 1], [1, 0], [0, 0], [0, 0]]


def test_only_the_commonest_categories_get_a_column(monkeypatch):
    monkeypatch.setattr(encoding, "MOST_CATEGORIES", 2)
    column = Column.categorical("c", np.array([2, 2, 1, 0]), ("b", "a", "c"))
    assert encoded(column, 4) == [[0, 1], [0, 1], [1, 0], [0, 0]]


@pytest.mark.parametrize(
    ("numbers", "n_training", "scale", "expected"),
    [
        ([1, 2, 9, NAN, 100], 3, False, [[1], [2], [9], [2], [100]]),
        ([1, NAN, 3, 100], 3, False, [[1, 0], [2, 1], [3, 0], [100, 0]]),
        ([NAN, 5], 1, False, [[0, 1], [0, 0]]),
        ([1, 5, 9, NAN], 2, True, [[-1], [1], [3], [0]]),
        ([4, 4, 6], 2, True, [[0], [0], [2]]),
    ],
)
def test_numbers(numbers, n_training, scale, expected):
    assert encoded(Column.numeric("x", np.array(numbers, float)), n_training, scale) == expected


@pytest.mark.parametrize(
    ("classes", "given"),
    [(("10", "2"), [10, 2]), (("01", "1"), ["01", "1"]), (("b", "a"), ["b", "a"])],
)
def test_classes_are_given_as_the_table_writes_them(classes, given):
    rows = table([0, 1], classes)
    assert fitted("tests.estimators.Remembering", rows).estimator.seen_[1] == given
    predictions = fitted(TREE, rows).predict(rows, with_probabilities=True)
    assert predictions.values.tolist() == [0, 1]
    assert predictions.probabilities.tolist() == [[1, 0], [0, 1]]


def test_a_sample_of_one_class_predicts_it():
    rows = table([1, 1, 1])
    classes, probabilities = fitted(LOGISTIC, rows).predict(rows, with_probabilities=True)
    assert classes.tolist() == [1] * 3 and probabilities.tolist() == [[0, 1, 0]] * 3


@pytest.mark.parametrize("classes", [("no", "yes", "never"), ("0", "1", "2")])
def test_class_weight_may_name_a_class_that_the_sample_lacks(classes):
    rows = table([0, 0, 0, 1], classes)
    stump = fitted(TREE, rows, min_samples_split=9, class_weight={classes[1]: 9, classes[2]: 2})
    assert stump.predict(rows, with_probabilities=True).probabilities[0].tolist() == [0.25, 0.75, 0]
    with pytest.raises(InputError, match='class_weight of it names "yse"'):
        fitted(TREE, rows, class_weight={"yse": 2})


def test_the_seed_reaches_the_estimator_those_inside_it_and_the_global_generators():
    inner = {"estimator": "tests.estimators.Remembering"}
    pipeline = fitted("sklearn.pipeline.Pipeline", seed=7, steps=[["last", inner]])
    assert pipeline.estimator[-1].random_state == 7
    assert fitted(TREE, seed=7, random_state=1).estimator.random_state == 1
    one, same, other = (fitted("tests.estimators.Remembering", seed=each) for each in (1, 1, -2))
    assert one.estimator.luck_ == same.estimator.luck_ != other.estimator.luck_


@pytest.mark.parametrize("threads", [1, 2])
def test_it_keeps_to_one_thread_and_warns_once(threads, caplog):
    rows = table([0, 1] * 20)
    learner = OutsideLearner("it", "tests.estimators.SingleThreaded", {"n_jobs": -1})
    splits = make_splits(rows, seed=0, validation_fraction=0, folds=4, repeats=1)
    outcome = Experiment(rows, Learning((learner,))).run(splits, [1], [20, 30], threads)
    assert [each.message for each in caplog.records if each.levelname == "WARNING"] == [
        "it: UserWarning: Mind the gap."
    ]
    for name in ("leaves", "auc", "log_loss"):
        assert np.isnan(outcome.scores[name]).all()


def test_the_size_of_a_tree_a_forest_and_neither():
    tree, forest = fitted(TREE), fitted(FOREST, n_estimators=3, max_depth=1)
    assert (tree.leaves, forest.leaves, forest.depth) == (18, 6, 1)
    assert (fitted(LOGISTIC).leaves, fitted(LOGISTIC).depth) == (None, None)


@pytest.mark.parametrize(
    ("estimator", "complaint"),
    [
        (
            "Failing",
            r"it failed with 18 training rows. KeyError: 'key' \(estimators.py, line \d+\)",
        ),
        ("Inventing", '"maybe", which is not a class'),
        ("Overconfident", "sum to 1"),
    ],
)
def test_a_faulty_estimator_is_named(estimator, complaint):
    with pytest.raises(InputError, match=complaint):
        fitted(f"tests.estimators.{estimator}").predict(table([0]), with_probabilities=True)


def test_a_class_needs_only_fit_and_predict():
    check(OutsideLearner("it", "tests.estimators.Plain"), needs_probabilities=False)
    plain = fitted("tests.estimators.Plain", table([0, 1, 1, 1]), seed=7)
    assert (plain.training_score, plain.estimator.random_state) == (0.75, 7)


def test_a_class_is_seeded_before_it_is_constructed():
    starts = [fitted("tests.estimators.Drawing", seed=seed).estimator.start for seed in (1, 2, 1)]
    assert starts[0] == starts[2] != starts[1]


def test_the_size_of_a_tree_inside_another_estimator():
    stump, linear = {"estimator": TREE, "params": {"max_depth": 1}}, {"estimator": LOGISTIC}
    search = {"estimator": stump, "param_grid": {"max_depth": [1]}}
    search["cv"] = {"estimator": "sklearn.model_selection.KFold", "params": {"n_splits": 2}}
    learner = OutsideLearner("it", "sklearn.model_selection.GridSearchCV", search)
    assert fit_estimator(learner, table([0, 1] * 9), seed=0).leaves == 2
    assert fitted("sklearn.pipeline.Pipeline", steps=[["tree", stump]]).leaves == 2
    mixed = [["tree", stump], ["linear", linear]]
    assert fitted("sklearn.ensemble.VotingClassifier", estimators=mixed).leaves is None


def test_a_stack_passes_the_check_and_has_probabilities():
    params = {"estimators": [["tree", {"estimator": TREE}]]}
    learner = OutsideLearner("it", "sklearn.ensemble.StackingClassifier", params)
    check(learner, needs_probabilities=True)
    stack = fit_estimator(learner, table([0, 1] * 9), seed=0)
    assert stack.predict(table([0]), with_probabilities=True).probabilities.sum() == pytest.approx(
        1
    )


def test_an_estimator_may_change_its_input_in_place():
    def probabilities(copy):
        steps = [["scale", {"estimator": "sklearn.preprocessing.StandardScaler"}]]
        steps.append(["linear", {"estimator": LOGISTIC}])
        rows = table([0] * 9 + [1] * 9)
        model = fitted("sklearn.pipeline.Pipeline", rows, steps=steps, scale__copy=copy)
        assert model.estimator[0].copy is copy
        return model.predict(rows, with_probabilities=True).probabilities.tolist()

    assert probabilities(copy=False) == probabilities(copy=True)


def test_without_probabilities_costs_change_no_prediction():
    learner, rows = OutsideLearner("it", "sklearn.svm.LinearSVC"), table([0] * 12 + [1] * 6)
    priced = fit_estimator(learner, rows, seed=0, costs={"yes": {"no": 100}})
    plain = fit_estimator(learner, rows, seed=0)
    assert priced.predict(rows, True).values.tolist() == plain.predict(rows, True).values.tolist()
