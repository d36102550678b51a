"""The metrics and curves are scikit-learn's."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from id3core.study.metrics import auc, balanced_accuracy, log_loss, mae, r2, rmse
from id3core.study.probabilities import probability_curves
from id3core.study.scores import Outcome
from id3core.table.splits import make_splits
from id3core.table.table import Column, Table


def guesses(seed, n_classes, n_rows=200):
    """With ties and zeros among the probabilities, as a tree has."""
    draw = np.random.default_rng(seed)
    actual = draw.choice(n_classes, n_rows, p=draw.dirichlet([9] * n_classes))
    counts = draw.integers(0, 4, (n_rows, n_classes)).astype(float)
    counts[np.arange(n_rows), np.where(draw.random(n_rows) < 0.7, actual, 0)] += 1
    return actual, counts / counts.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("n_classes", [2, 3, 7])
@pytest.mark.parametrize("seed", range(5))
def test_the_metrics(seed, n_classes):
    actual, probabilities = guesses(seed, n_classes)
    predicted = probabilities.argmax(axis=1)
    ranked = probabilities[:, 1] if n_classes == 2 else probabilities
    assert [
        balanced_accuracy(actual, predicted),
        auc(actual, probabilities),
        log_loss(actual, probabilities),
    ] == pytest.approx(
        [
            metrics.balanced_accuracy_score(actual, predicted),
            metrics.roc_auc_score(actual, ranked, multi_class="ovr"),
            metrics.log_loss(actual, probabilities),
        ],
        rel=1e-12,
    )


def test_auc_covers_the_classes_that_are_tested():
    actual, probabilities = guesses(0, 3)
    actual, probabilities = actual[actual != 1], probabilities[actual != 1]
    areas = [metrics.roc_auc_score(actual == each, probabilities[:, each]) for each in (0, 2)]
    assert auc(actual, probabilities) == pytest.approx(np.mean(areas))
    assert np.isnan(auc(actual[actual == 2], probabilities[actual == 2]))


def test_the_curves_of_two_classes():
    actual, probabilities = guesses(1, 2, n_rows=2000)
    table = Table(Column.categorical("y", actual, ("no", "yes")), ())
    splits = make_splits(table, seed=0, validation_fraction=0, folds=4, repeats=1)
    outcome = Outcome.empty(["with", "without"], 1, table)
    outcome.probabilities[0, 0] = probabilities
    (curves,) = probability_curves(outcome, splits, table.target)

    rarer = np.bincount(actual).argmin()
    assert (curves.learner, curves.positive) == ("with", ("no", "yes")[rarer])
    shares, means = calibration_curve(actual == rarer, probabilities[:, rarer], n_bins=10)
    assert [each.actual for each in curves.calibration] == pytest.approx(shares, abs=1e-6)
    assert [each.predicted for each in curves.calibration] == pytest.approx(means, abs=1e-6)
    folds = [splits.fold[0] == fold for fold in range(1, 5)]
    mean_auc = np.mean([auc(actual[rows], probabilities[rows]) for rows in folds])
    assert metrics.auc(*np.transpose(curves.roc)) == pytest.approx(mean_auc, abs=0.002)


@pytest.mark.parametrize(("centre", "spread"), [(0, 1), (1e9, 1), (1e-5, 1e-6), (-40, 9)])
@pytest.mark.parametrize("noise", [0.1, 3])
def test_the_metrics_of_numbers(centre, spread, noise):
    signal, errors = np.random.default_rng(0).normal(size=(2, 200))
    actual, predicted = centre + spread * signal, centre + spread * (signal + noise * errors)
    theirs = metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error
    assert [metric(actual, predicted) for metric in (r2, rmse, mae)] == pytest.approx(
        [metric(actual, predicted) for metric in theirs], rel=1e-9, abs=0
    )


@pytest.mark.parametrize("actual", [[0.1] * 3, [7.0]])
def test_equal_numbers_have_no_r2(actual):
    assert np.isnan(r2(np.array(actual), np.zeros(len(actual))))
