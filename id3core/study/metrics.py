"""The metrics that a study can be judged by. Tests hold them to sklearn.metrics."""

import math
from typing import NamedTuple

import numpy as np

from id3core.table.table import Task
from id3core.tree.nodes import LEAST_PROBABILITY

ONLY_ROUNDING = 1e-15
AUC_OF_GUESSING = 0.5
GUESSING_THE_MEAN = "guessing the mean"


class Metric(NamedTuple):
    name: str
    words: str  # as it is written within a sentence
    is_percentage: bool = False
    needs_probabilities: bool = False
    lower_is_better: bool = False
    lowest: float = 0
    highest: float = 1
    guess: str = "guessing"  # the name of what learners are set beside
    task: Task = "classification"
    is_in_target_units: bool = False  # so it may be of any size, and datasets' do not compare

    def merit(self, score: float) -> float:
        """The score, turned so that higher is better."""
        return -score if self.lower_is_better else score


def _error_in_units(name: str) -> Metric:
    return Metric(
        name,
        name.upper(),
        lower_is_better=True,
        highest=math.inf,
        guess=GUESSING_THE_MEAN,
        task="regression",
        is_in_target_units=True,
    )


METRICS = {
    metric.name: metric
    for metric in (
        Metric("accuracy", "accuracy", is_percentage=True, guess="majority class"),
        Metric("balanced_accuracy", "balanced accuracy", is_percentage=True),
        Metric("auc", "AUC", needs_probabilities=True),
        Metric(
            "log_loss", "log loss", needs_probabilities=True, lower_is_better=True, highest=math.inf
        ),
        Metric(
            "cost", "cost per row", lower_is_better=True, highest=math.inf, guess="cheapest guess"
        ),
        Metric("r2", "R²", lowest=-math.inf, guess=GUESSING_THE_MEAN, task="regression"),
        _error_in_units("rmse"),
        _error_in_units("mae"),
    )
}
ACCURACY, COST = METRICS["accuracy"], METRICS["cost"]
R2, RMSE, MAE = METRICS["r2"], METRICS["rmse"], METRICS["mae"]
DEFAULT_METRICS: dict[Task, Metric] = {"classification": ACCURACY, "regression": R2}


def balanced_accuracy(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The mean recall of the classes that are among `actual`."""
    rows = np.bincount(actual)
    right = np.bincount(actual[actual == predicted], minlength=len(rows))
    recalls = right[rows > 0] / rows[rows > 0]
    return math.fsum(recalls) / len(recalls)


def auc(actual: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean AUC of each class that is among `actual` against the rest. NaN if it is alone."""
    present = np.flatnonzero(np.bincount(actual))
    if len(present) < 2:
        return math.nan
    if probabilities.shape[1] == 2:  # both classes have the same AUC
        present = present[1:]
    areas = [_area_under_roc(actual == label, probabilities[:, label]) for label in present]
    return math.fsum(areas) / len(areas)


def _area_under_roc(is_positive: np.ndarray, probability: np.ndarray) -> float:
    """The share of pairs in which the positive row ranks above the negative. A tie counts half."""
    positives, negatives = np.sort(probability[is_positive]), np.sort(probability[~is_positive])
    below = negatives.searchsorted(positives, "left").sum()
    below_or_tied = negatives.searchsorted(positives, "right").sum()
    return int(below + below_or_tied) / (2 * len(positives) * len(negatives))


def log_loss(actual: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean of −ln p, where p is the probability that a row's actual class was given."""
    given = probabilities[np.arange(len(actual)), actual]
    return float(-np.log(given.clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)).mean())


def mean_cost(actual: np.ndarray, predicted: np.ndarray, costs: np.ndarray) -> float:
    """`costs` is by actual and predicted class."""
    return float(costs[actual, predicted].mean())


def r2(actual: np.ndarray, predicted: np.ndarray) -> float:
    """1 − Σ(actual − predicted)² / Σ(actual − their mean)². NaN if `actual` does not vary."""
    offsets = actual - actual[0]  # exactly 0 if they are equal, which a mean need not give
    variance = offsets.var()
    return float(1 - np.mean((actual - predicted) ** 2) / variance) if variance else math.nan


def rmse(actual: np.ndarray, predicted: np.ndarray) -> float:
    return math.sqrt(np.mean((actual - predicted) ** 2))


def mae(actual: np.ndarray, predicted: np.ndarray) -> float:
    return float(np.abs(actual - predicted).mean())


def regression_scores(actual: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """By metric. Errors that are all rounding count as none, so that they decide no verdict."""
    if np.allclose(predicted, actual, rtol=ONLY_ROUNDING, atol=0):
        predicted = actual
    return {
        "r2": r2(actual, predicted),
        "rmse": rmse(actual, predicted),
        "mae": mae(actual, predicted),
    }
