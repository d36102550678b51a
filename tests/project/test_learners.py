"""Outside learners and sweeps in the config."""

import pytest

from id3core.errors import InputError
from id3core.project.config import check_estimators, merge_layers
from id3core.project.learners import TASKS
from id3core.project.schema import parse_yaml
from id3core.study.learners import OutsideLearner, Sweep, families

DATASETS = {"datasets": {"d": {"source": "d.csv", "target": "y"}}}
FOREST = "sklearn.ensemble.RandomForestClassifier"
RIDGE = "sklearn.linear_model.Ridge"


def config_of(text):
    return check_estimators(merge_layers([DATASETS, parse_yaml(text, "config")]))


def names(config):
    return [learner.name for learner in config.learners]


def test_params_are_what_they_look_like_unless_quoted():
    written = '[1, 1.0, -2, 1e-300, .5, true, False, null, None, none, no, 007, "3", sqrt, {1: 2}]'
    expected = [1, 1.0, -2, 1e-300, 0.5, True, False, None, None, "none", "no", "007", "3", "sqrt"]
    entry = f"{{estimator: tests.estimators.Remembering, params: {{anything: {written}}}}}"
    (learner,) = config_of(f"learners: {{it: {entry}}}").learners
    assert repr(learner.params["anything"]) == repr([*expected, {"1": 2}])


def test_a_sweep_makes_a_learner_of_each_value():
    config = config_of(f"""
        learners:
          depth: {{preset: cart, pruning: none, sweep: {{max_depth: [2, 8, null]}}}}
          forest:
            estimator: {FOREST}
            params: {{max_depth: 3}}
            sweep: {{max_features: [0.5, sqrt]}}
    """)
    assert names(config) == ["depth-2", "depth-8", "depth-none", "forest-0.5", "forest-sqrt"]
    assert [learner.options.max_depth for learner in config.learners[:3]] == [2, 8, None]
    assert config.learners[3].params == {"max_depth": 3, "max_features": 0.5}
    values = {"depth-2": 2, "depth-8": 8, "depth-none": None}
    assert config.sweeps[0] == Sweep("depth", "max_depth", values)


@pytest.mark.parametrize(
    ("compare", "expected", "n_sweeps"),
    [("[depth, id3]", ["depth-2", "depth-4", "id3"], 1), ("[id3, depth-4]", ["id3", "depth-4"], 0)],
)
def test_compare_names_a_sweep_or_one_of_its_learners(compare, expected, n_sweeps):
    learners = "learners: {id3: {}, depth: {sweep: {max_depth: [2, 4]}}}"
    config = config_of(f"{learners}\ncompare: {compare}")
    assert (names(config), len(config.sweeps)) == (expected, n_sweeps)


def test_only_untuned_trees_that_differ_in_pruning_are_scored_together():
    config = config_of(f"""
        learners:
          id3: {{}}
          cart: {{preset: cart}}
          pruned: {{pruning: reduced_error}}
          alpha: {{preset: cart, sweep: {{alpha: [0.1, 0.01]}}}}
          forest: {{estimator: {FOREST}}}
    """)
    assert [[each.name for each in family] for family in families(config.learners).values()] == [
        ["id3", "pruned"],
        ["cart"],
        ["alpha-0.1", "alpha-0.01"],
        ["forest"],
    ]


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("estimator: sklearn.ensemble.RandomForest", 'no class "RandomForest". Did you mean'),
        ("estimator: sklaern.svm.SVC", 'no module "sklaern.svm"'),
        ("estimator: SVC", "dotted name"),
        ("estimator: os.getcwd", 'no class "getcwd"'),
        ("estimator: pathlib.Path", "no method fit"),
        (f"estimator: {RIDGE}, regression: {{estimator: sklearn.svm.SVR}}", "must be a classifier"),
        (f"estimator: {FOREST}, regression: {{estimator: sklearn.svm.SVC}}", "must be a regressor"),
        (f"regression: {{estimator: {RIDGE}}}", "goes with `estimator`"),
        ("criterion: squared_error, pruning: pessimistic", "pessimistic is only for classes"),
        ("estimator: sklearn.cluster.KMeans", "does not predict classes"),
        ("estimator: sklearn.preprocessing.StandardScaler", "does not predict classes"),
        ("estimator: sklearn.ensemble.VotingClassifier", "missing 1 required"),
        (f"estimator: {FOREST}, params: {{n_estimator: 5}}", 'Did you mean "n_estimators"'),
        (f"estimator: {FOREST}, params: {{n_estimators: many}}", "'n_estimators' parameter"),
        (f"estimator: {FOREST}, sweep: {{max_depth: [1, 0]}}", "it-0.*'max_depth' parameter"),
        (f"estimator: {FOREST}, max_depth: 2", "under `params`"),
        (
            "estimator: sklearn.ensemble.BaggingClassifier, "
            "params: {estimator: {estimator: sklearn.svm.SVC, params: {c: 1}}}",
            'SVC has no parameter "c"',
        ),
        (
            "estimator: sklearn.model_selection.GridSearchCV, "
            "params: {estimator: {estimator: sklearn.svm.SVC}, param_grid: {gama: [1, 2]}}",
            'no parameter "gama". Did you mean',
        ),
        ("params: {max_depth: 2}", "goes with `estimator`"),
        ("sweep: {max_dept: [1, 2]}", 'Did you mean "max_depth"'),
        ("sweep: {max_depth: [1, deep]}", "it-deep: max_depth is 'deep'"),
        ("sweep: {max_depth: [1, 1]}", "twice"),
        ("sweep: {max_depth: [1]}", "two values or more"),
        ("sweep: {max_depth: 1}", "must be a list"),
        ("sweep: {max_depth: [1, 2], bins: [2, 3]}", "names one option"),
        ("max_depth: 1, sweep: {max_depth: [2, 3]}", "both set and swept"),
        ("sweep: {criterion: [gini, ../x]}", "would make the learner"),
    ],
)
def test_a_wrong_learner_is_refused(entry, complaint):
    with pytest.raises(InputError, match=f"config: learners.*{complaint}"):
        config_of(f"learners: {{it: {{{entry}}}}}")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("learners: {a: {sweep: {bins: [2, 3]}}, a-2: {}}", 'both make "a-2"'),
        (
            "learners: {a: {estimator: sklearn.svm.LinearSVC}}\nprotocol: {metric: auc}",
            "predict_proba",
        ),
        ("learners: {a: {}}\nprotocol: {metric: AUC}", 'Did you mean "auc"'),
        ("learners: {a: {}}\nprotocol: {metric: [auc, rsme]}", 'Did you mean "rmse"'),
        ("learners: {a: {}}\nprotocol: {metric: [r2, mae]}", "one metric for classes and one"),
        ("learners: {a: {}}\nprotocol: {sizes: logarithmic}", "linear, log, full"),
        ("learners: {a: {}}\nprotocol: {sizes: [0.1, 0.5]}", "whole number"),
        ("learners: {a: {}}\nprotocol: {sizes: [0, 50]}", "protocol.sizes"),
        (
            "learners: {a: {}}\n"
            "datasets: {d: {source: d, target: y, time: t, bins_from: all_rows}}",
            "later rows",
        ),
    ],
)
def test_a_wrong_study_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        config_of(text)


def test_a_sweep_of_lists():
    config = config_of("""
        learners:
          net:
            estimator: sklearn.neural_network.MLPClassifier
            sweep: {hidden_layer_sizes: [[8], [8, 4]]}
    """)
    assert config.sweeps[0].values == {"net-8": [8], "net-8-4": [8, 4]}


def test_a_learner_has_a_form_for_each_task():
    config = config_of(f"""
        protocol: {{metric: auc}}
        learners:
          cart: {{preset: cart}}
          line:
            estimator: sklearn.linear_model.LogisticRegression
            params: {{C: 2}}
            scale: true
            regression: {{estimator: {RIDGE}, params: {{alpha: 3}}}}
            sweep: {{max_iter: [10, 20]}}
    """)
    (cart, line, _), (numeric_cart, ridge, _) = map(config.learners_for, TASKS)
    assert (cart.options.criterion, numeric_cart.options.criterion) == ("gini", "squared_error")
    assert line.params == {"C": 2, "max_iter": 10}
    assert ridge == OutsideLearner("line-10", RIDGE, {"alpha": 3, "max_iter": 10}, scale=True)
    assert [config.protocol.metric_for(task).name for task in TASKS] == ["auc", "r2"]


@pytest.mark.parametrize(
    ("keys", "text", "complaint"),
    [
        ("task: regression", "learners: {a: {preset: c45}}", "d: learners.a: preset c45 is only"),
        ("task: regression", f"learners: {{a: {{estimator: {FOREST}}}}}", "is a classifier, but"),
        ("relabel: 3", f"learners: {{a: {{estimator: {RIDGE}}}}}", "is a regressor, but"),
        ("task: classification", "learners: {a: {criterion: squared_error}}", "is for regression"),
        ("task: regression, costs: {1: {2: 3}}", "learners: {a: {}}", "costs is only for classes"),
        ("task: regression", "learners: {a: {}}\nprotocol: {metric: auc}", "Use r2 or rmse"),
    ],
)
def test_what_does_not_suit_a_known_task_is_refused_before_any_job(keys, text, complaint):
    with pytest.raises(InputError, match=complaint):
        config_of(f"{text}\ndatasets: {{d: {{source: d.csv, target: y, {keys}}}}}")
