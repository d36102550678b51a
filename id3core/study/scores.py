"""The score of each tree on its test fold, and the files that list them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.files import StrPath
from id3core.table.splits import Splits
from id3core.table.table import Column, save_arrays

UNTESTED = -1


class Score(NamedTuple):
    learner: int  # its position among the learners
    repeat: int
    fold: int
    size: int
    n_train: int
    n_test: int
    correct: int
    leaves: int
    depth: int

    @property
    def accuracy(self) -> float:
        return self.correct / self.n_test


SCORE = np.dtype([(name, "i8") for name in Score._fields])


class Outcome(NamedTuple):
    learners: list[str]
    scores: np.ndarray  # sorted, with one SCORE for each learner, repeat, fold and size
    predicted: np.ndarray  # by learner, repeat and row: the class at full size, or UNTESTED

    def grid(self) -> np.ndarray:
        """The scores by learner, then split (repeat and fold), then size."""
        return self.scores.reshape(len(self.learners), -1, len(np.unique(self.scores["size"])))


def save_outcome(path: StrPath, outcome: Outcome) -> None:
    save_arrays(path, **outcome._asdict())


def load_outcome(paths: Sequence[StrPath]) -> Outcome:
    """Join the outcomes of consecutive repeats."""
    scores, predicted = [], []
    for path in paths:
        with np.load(path) as arrays:
            learners = arrays["learners"].tolist()
            scores.append(arrays["scores"])
            predicted.append(arrays["predicted"])
    return Outcome(learners, np.sort(np.concatenate(scores)), np.concatenate(predicted, axis=1))


def score_columns(outcome: Outcome) -> list[Column]:
    """The columns of scores.csv."""
    scores = outcome.scores
    counts = ("repeat", "fold", "size", "n_train", "n_test", "correct")
    return [
        Column.categorical("learner", scores["learner"], outcome.learners),
        *(Column.numeric(name, scores[name]) for name in counts),
        Column.numeric("accuracy", scores["correct"] / scores["n_test"]),
        *(Column.numeric(name, scores[name]) for name in ("leaves", "depth")),
    ]


def prediction_columns(outcome: Outcome, splits: Splits, target: Column) -> list[Column]:
    """The columns of predictions.csv."""
    tested = outcome.predicted != UNTESTED

    def where_tested(values: np.ndarray) -> np.ndarray:
        return np.broadcast_to(values, tested.shape)[tested]

    learner, repeat, row = np.indices(tested.shape, np.int32, sparse=True)
    return [
        Column.categorical("learner", where_tested(learner), outcome.learners),
        Column.numeric("repeat", where_tested(repeat + 1)),
        Column.numeric("row", where_tested(row)),
        Column.numeric("fold", where_tested(splits.fold)),
        Column.categorical("actual", where_tested(target.data), target.values),
        Column.categorical("predicted", outcome.predicted[tested], target.values),
    ]
