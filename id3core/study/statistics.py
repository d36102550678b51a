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
            mean, low, high = corrected_interval(_accuracy(scores), outcome.n_folds, lowest=0)
            size, leaves = int(scores["size"][0]), rounded(scores["leaves"].mean())
            points.append(CurvePoint(learner, size, mean, low, high, leaves))
    return points


def paired_gaps(outcome: Outcome, learner: str, baseline: str) -> np.ndarray:
    """A learner's accuracy less the baseline's, by split and then size."""
    accuracy = _accuracy(outcome.grid())
    return accuracy[outcome.learners.index(learner)] - accuracy[outcome.learners.index(baseline)]


def verdict_of(interval: Interval) -> Verdict:
    return "better" if interval.low > 0 else "worse" if interval.high < 0 else "unclear"


def differences(outcome: Outcome, learner: str, baseline: str) -> list[Difference]:
    """A learner less the baseline, paired by split, at rising sizes."""
    points, sizes = [], outcome.sizes
    for size, gaps in zip(sizes, paired_gaps(outcome, learner, baseline).T, strict=True):
        interval = corrected_interval(gaps, outcome.n_folds, lowest=-1)
        # One repeat's intervals are too narrow below the full size.
        is_trusted = outcome.n_repeats > 1 or size == sizes[-1]
        verdict = verdict_of(interval) if is_trusted else "unclear"
        points.append(Difference(learner, baseline, size, *interval, verdict))
    return points
