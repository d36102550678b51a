"""The score of each model on its test fold."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self, get_type_hints

import numpy as np

from id3core.model.costs import cost_matrix
from id3core.model.option_values import Costs
from id3core.study.fitted import Fitted, Predictions, has_room_for_probabilities
from id3core.study.metrics import auc, balanced_accuracy, log_loss, mean_cost, regression_scores
from id3core.table.table import Column, Table

UNTESTED = -1  # in place of a class; in place of a number it is NaN
NO_POINT = (0, 0, 0, 0)  # of a score that is on no learning curve


class Score(NamedTuple):
    """A field is NaN where it does not apply."""

    learner: int  # its position among the learners
    repeat: int
    fold: int
    size: int
    n_train: int
    n_test: int
    correct: float = math.nan
    accuracy: float = math.nan
    leaves: float = math.nan
    depth: float = math.nan
    balanced_accuracy: float = math.nan
    auc: float = math.nan
    log_loss: float = math.nan
    training_accuracy: float = math.nan
    cost: float = math.nan
    r2: float = math.nan
    rmse: float = math.nan
    mae: float = math.nan
    training_r2: float = math.nan

    @property
    def point(self) -> tuple[int, int, int, int]:
        return self.learner, self.repeat, self.fold, self.size


SCORE = np.dtype(
    [(name, "i8" if kind is int else "f8") for name, kind in get_type_hints(Score).items()]
)


def score_of(
    fitted: Fitted,
    predictions: Predictions,
    test: Table,
    costs: Costs | None,
    point: tuple[int, int, int, int] = NO_POINT,
) -> Score:
    if test.is_regression:
        scores: dict[str, Any] = regression_scores(test.target.data, predictions.values)
        scores["training_r2"] = fitted.training_score
    else:
        scores = _classification_scores(test.target, predictions, costs)
        scores["training_accuracy"] = fitted.training_score
    leaves, depth = fitted.leaves, fitted.depth
    return Score(
        *point,
        n_train=fitted.n_rows,
        n_test=len(test),
        leaves=math.nan if leaves is None else leaves,
        depth=math.nan if depth is None else depth,
        **scores,
    )


def _classification_scores(
    target: Column, predictions: Predictions, costs: Costs | None
) -> dict[str, float]:
    actual, (predicted, probabilities) = target.data, predictions
    correct = int(np.count_nonzero(predicted == actual))
    scores = {
        "correct": correct,
        "accuracy": correct / len(actual),
        "balanced_accuracy": balanced_accuracy(actual, predicted),
    }
    if probabilities is not None:
        scores |= {"auc": auc(actual, probabilities), "log_loss": log_loss(actual, probabilities)}
    if costs:
        scores["cost"] = mean_cost(actual, predicted, cost_matrix(costs, target.values))
    return scores


def in_order(scores: np.ndarray) -> np.ndarray:
    return scores[np.lexsort([scores[key] for key in ("size", "fold", "repeat", "learner")])]


def is_predicted(predicted: np.ndarray) -> np.ndarray:
    """Which of an Outcome's predictions are of tested rows."""
    return ~np.isnan(predicted) if predicted.dtype.kind == "f" else predicted != UNTESTED


class FoldOutcome(NamedTuple):
    repeat: int
    fold: int
    test_rows: np.ndarray
    scores: list[Score]
    predictions: list[Predictions]  # by learner, at the last size


class Outcome(NamedTuple):
    learners: list[str]
    scores: np.ndarray  # in order, with one SCORE for each learner, repeat, fold and size
    predicted: np.ndarray  # by learner, repeat and row: the class or number at full size
    # By learner, repeat, row and class; NaN where there is none. A table that has no room for
    # them has no classes here.
    probabilities: np.ndarray

    @classmethod
    def empty(cls, learners: Sequence[str], n_repeats: int, table: Table) -> Self:
        shape = (len(learners), n_repeats, len(table))
        n_classes = len(table.target.values) if has_room_for_probabilities(table) else 0
        predicted = (
            np.full(shape, np.nan) if table.is_regression else np.full(shape, UNTESTED, np.int16)
        )
        return cls(
            list(learners), np.empty(0, SCORE), predicted, np.full((*shape, n_classes), np.nan)
        )

    @property
    def sizes(self) -> list[int]:
        return np.unique(self.scores["size"]).tolist()

    @property
    def n_repeats(self) -> int:
        return self.predicted.shape[1]

    @property
    def n_folds(self) -> int:
        return int(self.scores["fold"].max())

    def grid(self) -> np.ndarray:
        """The scores by learner, then split (repeat and fold), then size."""
        return self.scores.reshape(len(self.learners), -1, len(self.sizes))

    def keep_predictions(self, fold: FoldOutcome, repeat_position: int) -> None:
        for learner, (values, probabilities) in enumerate(fold.predictions):
            where = learner, repeat_position, fold.test_rows
            self.predicted[where] = values
            self.probabilities[where] = np.nan if probabilities is None else probabilities
