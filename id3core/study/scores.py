"""The score of each model on its test fold."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self, get_type_hints

import numpy as np

from id3core.model.costs import cost_matrix
from id3core.model.options import Costs
from id3core.study.fitted import Fitted, Predictions, has_room_for_probabilities
from id3core.study.metrics import auc, balanced_accuracy, log_loss, mean_cost
from id3core.table.table import Table

UNTESTED = -1
NO_POINT = (0, 0, 0, 0)  # of a score that is on no learning curve


class Score(NamedTuple):
    """A field is NaN where it does not apply."""

    learner: int  # its position among the learners
    repeat: int
    fold: int
    size: int
    n_train: int
    n_test: int
    correct: int
    accuracy: float
    leaves: float
    depth: float
    balanced_accuracy: float
    auc: float
    log_loss: float
    training_accuracy: float
    cost: float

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
    actual, (predicted, probabilities) = test.target.data, predictions
    correct, leaves, depth = int(np.count_nonzero(predicted == actual)), fitted.leaves, fitted.depth
    prices = cost_matrix(costs, test.target.values) if costs else None
    return Score(
        *point,
        n_train=int(fitted.class_rows.sum()),
        n_test=len(test),
        correct=correct,
        accuracy=correct / len(test),
        leaves=math.nan if leaves is None else leaves,
        depth=math.nan if depth is None else depth,
        balanced_accuracy=balanced_accuracy(actual, predicted),
        auc=math.nan if probabilities is None else auc(actual, probabilities),
        log_loss=math.nan if probabilities is None else log_loss(actual, probabilities),
        training_accuracy=fitted.training_accuracy,
        cost=math.nan if prices is None else mean_cost(actual, predicted, prices),
    )


def in_order(scores: np.ndarray) -> np.ndarray:
    return scores[np.lexsort([scores[key] for key in ("size", "fold", "repeat", "learner")])]


class FoldOutcome(NamedTuple):
    repeat: int
    fold: int
    test_rows: np.ndarray
    scores: list[Score]
    predictions: list[Predictions]  # by learner, at the last size


class Outcome(NamedTuple):
    learners: list[str]
    scores: np.ndarray  # in order, with one SCORE for each learner, repeat, fold and size
    predicted: np.ndarray  # by learner, repeat and row: the class at full size, or UNTESTED
    # By learner, repeat, row and class; NaN where there is none. A table that has no room for
    # them has no classes here.
    probabilities: np.ndarray

    @classmethod
    def empty(cls, learners: Sequence[str], n_repeats: int, table: Table) -> Self:
        shape = (len(learners), n_repeats, len(table))
        n_classes = len(table.target.values) if has_room_for_probabilities(table) else 0
        predicted = np.full(shape, UNTESTED, np.int16)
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
        for learner, (classes, probabilities) in enumerate(fold.predictions):
            where = learner, repeat_position, fold.test_rows
            self.predicted[where] = classes
            self.probabilities[where] = np.nan if probabilities is None else probabilities
