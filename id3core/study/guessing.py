"""What is scored by a guess that knows only the training rows' class shares, or their mean.

Classes that tie for the guess are averaged, so that their names decide nothing.
"""

import numpy as np

from id3core.study.metrics import AUC_OF_GUESSING, regression_scores
from id3core.tree.nodes import LEAST_PROBABILITY


def guessing_scores(
    training: np.ndarray, test: np.ndarray, costs: np.ndarray | None
) -> dict[str, float]:
    """By metric. `training` and `test` are rows by class."""
    one_row_a_class = np.minimum(test, 1)
    shares = (training / training.sum()).clip(LEAST_PROBABILITY)
    scores = {
        "accuracy": _majority_accuracy(training, test),
        "balanced_accuracy": _majority_accuracy(training, one_row_a_class),
        "auc": AUC_OF_GUESSING,
        "log_loss": float(-np.log(shares) @ test / test.sum()),
    }
    if costs is not None:
        totals = (test @ costs)[cheapest_guesses(training, costs)]
        scores["cost"] = float(totals.mean() / test.sum())
    return scores


def scores_of_the_mean(training_mean: float, actual: np.ndarray) -> dict[str, float]:
    """By metric."""
    return regression_scores(actual, np.full(len(actual), training_mean))


def cheapest_guesses(class_rows: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """The classes that cost least if they are predicted for all of these rows."""
    totals = class_rows @ costs
    return np.flatnonzero(np.isclose(totals, totals.min(), rtol=1e-12, atol=0))


def _majority_accuracy(training: np.ndarray, test: np.ndarray) -> float:
    return float(test[training == training.max()].mean() / test.sum())
