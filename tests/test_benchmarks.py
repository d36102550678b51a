"""The accuracy benchmark scores every learner alike, and reads its targets off the figures."""

import os
import shutil
from importlib.util import find_spec
from math import log
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks import regression
from benchmarks.accuracy import Score, score
from benchmarks.accuracy_tables import ACCURATE, C50, RANKER, report, targets
from benchmarks.peers import PEERS, REGRESSION_PEERS, Outcome, weka
from benchmarks.peers.hs_tree import tuning_rows

HAS_R = "RSCRIPT" in os.environ  # an R that happens to be on PATH may lack the packages
INSTALLED = {
    "HSTree": find_spec("imodels"),
    "YDF CART": find_spec("ydf"),
    "J48": shutil.which("java") and Path(os.environ.get("WEKA_JAR", weka.DEBIAN_JAR)).exists(),
    "C5.0": HAS_R,
    "rpart": HAS_R,
    "rpart, pruned": HAS_R,
}


@pytest.mark.parametrize("peer", PEERS)
@pytest.mark.parametrize("n_classes", [2, 12])
def test_probabilities_are_in_class_order_though_training_lacks_classes(peer, n_classes):
    if not INSTALLED.get(peer, True):
        pytest.skip(f"{peer} is not installed")
    # The rows are sorted by class, and training lacks the first and the last class.
    codes = np.repeat(np.arange(1, n_classes + 1), 50 + 5 * np.arange(n_classes))
    codes = np.array([0, *codes, n_classes + 1])
    labels = pd.Series([f"class {code:02}" for code in codes])
    frame = pd.DataFrame({"x": codes.astype(float), "same": "a", "blank": np.nan})
    frame.loc[::2, "blank"] = 1
    training, test = np.arange(1, len(codes) - 1), np.arange(1, len(codes) - 1, 25)

    (outcome,) = PEERS[peer].run(frame, labels, [(training, test)])

    assert list(outcome.predictions) == list(labels[test])
    assert list(outcome.probabilities.argmax(axis=1)) == list(codes[test])
    assert outcome.probabilities.shape == (len(test), n_classes + 2)
    assert outcome.probabilities[:, [0, -1]].max() == 0
    assert outcome.probabilities.sum(axis=1) == pytest.approx(1, abs=1e-6)
    assert outcome.leaves == n_classes


def test_each_of_the_folds_that_tune_the_shrinkage_has_every_class():
    labels = pd.Series(list("aaaaaabbbcc"), index=range(100, 111))
    folds = np.array_split(tuning_rows(labels, 3), 3)
    assert ["".join(labels.iloc[fold]) for fold in folds] == ["aab"] * 3


def test_a_score_is_the_mean_over_folds():
    labels, first, second = pd.Series(list("cacc")), np.array([0, 1]), np.array([2, 3])
    outcomes = [
        Outcome(np.array(["c", "a"]), np.array([[0.25, 0.75], [0.5, 0.5]]), 2, 0),
        Outcome(np.array(["c", "a"]), np.array([[0.0, 1.0], [1.0, 0.0]]), 5, 0),
    ]
    unsure = -log(0.75) - log(0.5)
    assert score(outcomes, labels, [(second, first), (first, second)]) == pytest.approx(
        Score(
            accuracy=75,
            leaves=3.5,
            auc=1,  # the second fold has one class, and so no AUC
            log_loss=(unsure + 52 * log(2)) / 4,
            floored_log_loss=(unsure + log(1.001) + log(1001)) / 4,
        )
    )


def test_targets_are_read_off_the_figures():
    scores = pd.DataFrame.from_dict(
        {
            ("one", C50): Score(80, 10, 0.7, 0.9, 0.4),
            ("one", "other"): Score(70, 10, 0.9, 0.7, 0.6),
            ("one", ACCURATE): Score(83, 1, 0.7, 0.5, 0.5),
            ("one", RANKER): Score(80, 10, 0.8, 0.3, 0.3),
            ("two", C50): Score(80, 10, 0.7, 0.9, 0.4),
            ("two", "other"): Score(70, 10, 0.9, 0.7, 0.6),
            ("two", ACCURATE): Score(79, 16, 0.7, 0.5, 0.5),
            ("two", RANKER): Score(80, 10, 0.8, 0.3, 0.3),
        },
        "index",
    )
    scores.index = pd.MultiIndex.from_tuples(scores.index)
    assert [(target.is_met, target.figures) for target in targets(scores, [C50, "other"])] == [
        (True, "+1.00 points, with a standard error of 2.00"),
        (True, "0.400 times as many"),
        (True, "0.500 against 0.900 for C5.0"),
        (False, "0.500 against 0.400 for C5.0"),
        (False, "0.800 against 0.900 for other"),
        (True, "0.300 against 0.700 for other"),
        (True, "0.300 against 0.400 for C5.0"),
    ]
    printed = report(scores, [C50, "other"])
    assert printed.count("**missed**") == 2
    assert "| two | 80.0 (10) | 70.0 (10) | 79.0 (16) | 80.0 (10) |" in printed


@pytest.mark.parametrize("peer", REGRESSION_PEERS)
def test_a_regression_peer_predicts_numbers_and_counts_its_leaves(peer):
    if not INSTALLED.get(peer, True):
        pytest.skip(f"{peer} is not installed")
    frame, rows = pd.DataFrame({"kind": list("abc") * 40}), np.arange(120)
    numbers = frame["kind"].map({"a": -1.5, "b": 0.25, "c": 7.0})
    (outcome,) = REGRESSION_PEERS[peer].run(frame, numbers, [(rows, rows[:3])])
    assert (list(outcome.predictions), outcome.leaves) == (pytest.approx([-1.5, 0.25, 7]), 3)


def test_regression_targets_are_set_against_the_peer_with_the_best_r2():
    figures = {"large": (0.5, 30), "small": (0.4, 5), ACCURATE: (0.45, 20)}
    learners = pd.DataFrame.from_dict(figures, "index", columns=["r2", "leaves"])
    found = regression.targets(pd.concat({"one": learners, "two": learners}), ["small", "large"])
    assert [(target.is_met, target.figures) for target in found] == [
        (False, "-0.050 against large, with a standard error of 0.000"),
        (True, "20.0 against 30.0"),
    ]
