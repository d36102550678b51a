"""Means, intervals and verdicts from the scores of overlapping folds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from id3core.study.findings import CurvePoint, Difference, Verdict
from id3core.study.metrics import ACCURACY, METRICS, Metric
from id3core.study.scores import Outcome

LEVEL = 0.95


def rounded(number: float) -> float:
    """Six decimals are more than any score supports, and the same on every machine."""
    return round(float(number), 6) + 0.0


def significant(number: float) -> float:
    """Six digits, for a number that may be of any size."""
    return float(f"{number:.6g}") + 0.0


def rounding_of(field: str) -> Callable[[float], float]:
    """For a field of a Score."""
    return significant if field in METRICS and METRICS[field].is_in_target_units else rounded


def mean_of(values: ArrayLike, field: str = "") -> float | None:
    """Of those that are not NaN, if there are any, rounded as suits that field of a Score."""
    known = np.extract(~np.isnan(values), values)
    return rounding_of(field)(known.mean()) if len(known) else None


class Interval(NamedTuple):
    mean: float
    low: float
    high: float
    p: float  # two-sided, of a true mean of zero


def corrected_interval(
    values: np.ndarray,
    n_folds: int,
    lowest: float,
    highest: float = 1,
    rounding: Callable[[float], float] = rounded,
) -> Interval:
    """Nadeau and Bengio's corrected t, cut off at `lowest` and `highest`.

    Folds share training rows, so for J values the variance of their mean is taken as
    (1/J + test rows / training rows) · s² and not as s²/J. At every size that ratio is the
    split's, one fold to all the others, and not the sample's.
    """
    from scipy.special import stdtr, stdtrit  # slow to load, and not all importers need it

    count, mean = len(values), float(values.mean())
    error = math.sqrt((1 / count + 1 / (n_folds - 1)) * values.var(ddof=1))
    margin = stdtrit(count - 1, (1 + LEVEL) / 2) * error
    p = 2 * stdtr(count - 1, -abs(mean) / error) if error else float(mean == 0)
    low, high = max(mean - margin, lowest), min(mean + margin, highest)
    return Interval(rounding(mean), rounding(low), rounding(high), significant(p))


class Estimate(NamedTuple):
    """A mean, and the rest of an Interval if one is valid."""

    mean: float
    low: float | None = None
    high: float | None = None
    p: float | None = None


@dataclass(frozen=True)
class Statistics:
    """Of one outcome, by one metric.

    The correction is for random folds. Periods of time are neither random nor alike, so under
    time order there are no intervals and no verdicts.
    """

    outcome: Outcome
    metric: Metric = ACCURACY
    is_in_time: bool = False

    @cached_property
    def _grids(self) -> dict[str, np.ndarray]:
        """By learner, its scores by split and then size."""
        return dict(zip(self.outcome.learners, self.outcome.grid(), strict=True))

    def curve(self) -> list[CurvePoint]:
        return [
            self._point(learner, scores)
            for learner, by_split in self._grids.items()
            for scores in by_split.T
        ]

    def at_full_size(self, learner: str) -> CurvePoint:
        return self._point(learner, self._grids[learner][:, -1])

    def paired_gaps(self, learner: str, baseline: str) -> np.ndarray:
        """A learner's score less the baseline's, by split and then size."""
        return self._grids[learner][self.metric.name] - self._grids[baseline][self.metric.name]

    def differences(self, learner: str, baseline: str) -> list[Difference]:
        """A learner less the baseline, paired by split, at rising sizes."""
        points, sizes = [], self.outcome.sizes
        widest = self.metric.highest - self.metric.lowest
        for size, gaps in zip(sizes, self.paired_gaps(learner, baseline).T, strict=True):
            gap = self._estimate(gaps, -widest, widest)
            # One repeat's intervals are too narrow below the full size.
            is_trusted = self.outcome.n_repeats > 1 or size == sizes[-1]
            verdict, p = (self._verdict(gap), gap.p) if is_trusted else ("unclear", None)
            points.append(
                Difference(learner, baseline, size, gap.mean, gap.low, gap.high, verdict, p)
            )
        return points

    def _point(self, learner: str, scores: np.ndarray) -> CurvePoint:
        score = self._estimate(scores[self.metric.name], self.metric.lowest, self.metric.highest)
        size, accuracy = int(scores["size"][0]), mean_of(scores["accuracy"])
        leaves = mean_of(scores["leaves"])
        return CurvePoint(learner, size, accuracy, score.mean, score.low, score.high, leaves)

    def _estimate(self, values: np.ndarray, lowest: float, highest: float) -> Estimate:
        known = values[~np.isnan(values)]  # a fold whose targets are all alike has no AUC or R²
        rounding = rounding_of(self.metric.name)
        if self.is_in_time or len(known) < 2:
            return Estimate(rounding(known.mean()))
        return Estimate(*corrected_interval(known, self.outcome.n_folds, lowest, highest, rounding))

    def _verdict(self, gap: Estimate) -> Verdict:
        if gap.low is None or gap.high is None or gap.low <= 0 <= gap.high:
            return "unclear"
        return "better" if self.metric.merit(gap.mean) > 0 else "worse"
