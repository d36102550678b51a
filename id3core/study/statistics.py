"""Means, intervals and verdicts from the scores of overlapping folds."""

from typing import NamedTuple

import numpy as np

from id3core.study.findings import CurvePoint, Difference, Verdict
from id3core.study.scores import Outcome

LEVEL = 0.95


def rounded(number: float) -> float:
    """Six decimals are more than any score supports, and the same on every machine."""
    return round(float(number), 6) + 0.0


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def corrected_interval(values: np.ndarray, n_folds: int, lowest: float) -> Interval:
    """Nadeau and Bengio's corrected t, cut off at `lowest` and 1.

    Folds share training rows, so for J values the variance of their mean is taken as
    (1/J + test rows / training rows) · s² and not as s²/J. At every size that ratio is the
    split's, one fold to all the others, and not the sample's.
    """
    from scipy.special import stdtrit  # slow to load, and not all that import this module need it

    count, mean = len(values), values.mean()
    error = np.sqrt((1 / count + 1 / (n_folds - 1)) * values.var(ddof=1))
    margin = stdtrit(count - 1, (1 + LEVEL) / 2) * error
    return Interval(*map(rounded, np.clip([mean, mean - margin, mean + margin], lowest, 1)))


def _accuracy(scores: np.ndarray) -> np.ndarray:
    return scores["correct"] / scores["n_test"]


def curve_points(outcome: Outcome) -> list[CurvePoint]:
    points = []
    for learner, by_split in zip(outcome.learners, outcome.grid(), strict=True):
        for scores in by_split.T:
            mean, low, high = corrected_interval(_accuracy(scores), scores["fold"].max(), lowest=0)
            size, leaves = int(scores["size"][0]), rounded(scores["leaves"].mean())
            points.append(CurvePoint(learner, size, mean, low, high, leaves))
    return points


def differences(outcome: Outcome, learner: str, baseline: str) -> list[Difference]:
    """A learner less the baseline, paired by split, at rising sizes."""
    grid, is_repeated = outcome.grid(), outcome.predicted.shape[1] > 1
    own, other = grid[outcome.learners.index(learner)], grid[outcome.learners.index(baseline)]
    points = []
    for scores, other_scores in zip(own.T, other.T, strict=True):
        gaps, size = _accuracy(scores) - _accuracy(other_scores), int(scores["size"][0])
        mean, low, high = corrected_interval(gaps, scores["fold"].max(), lowest=-1)
        verdict: Verdict = "better" if low > 0 else "worse" if high < 0 else "unclear"
        if (
            not is_repeated and size < own["size"].max()
        ):  # one repeat's intervals are too narrow here
            verdict = "unclear"
        points.append(Difference(learner, baseline, size, mean, low, high, verdict))
    return points
