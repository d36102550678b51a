"""The score of each tree on its test fold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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
    def point(self) -> tuple[int, int, int, int]:
        return self.learner, self.repeat, self.fold, self.size

    @property
    def accuracy(self) -> float:
        return self.correct / self.n_test


SCORE = np.dtype([(name, "i8") for name in Score._fields])


class Outcome(NamedTuple):
    learners: list[str]
    scores: np.ndarray  # sorted, with one SCORE for each learner, repeat, fold and size
    predicted: np.ndarray  # by learner, repeat and row: the class at full size, or UNTESTED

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


def join_outcomes(parts: Sequence[Outcome]) -> Outcome:
    """Of consecutive repeats."""
    scores = np.sort(np.concatenate([part.scores for part in parts]))
    predicted = np.concatenate([part.predicted for part in parts], axis=1)
    return Outcome(parts[0].learners, scores, predicted)
