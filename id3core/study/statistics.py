"""Means, intervals and verdicts from the scores of overlapping folds."""

from collections.abc import Sequence

import numpy as np

from id3core.study.records import Outcome, Record

LEVEL = 0.95


def rounded(number: float) -> float:
    """Six decimals are more than any score supports, and the same on every machine."""
    return round(float(number), 6) + 0.0


def corrected_interval(values: np.ndarray, test_to_training: float) -> np.ndarray:
    """The mean, low and high along the first axis, by Nadeau and Bengio's corrected t.

    Folds share training rows, so for J values the variance of their mean is taken as
    (1/J + test rows / training rows) · s² and not as s²/J.
    """
    from scipy.special import stdtrit  # slow to load, and not all that import this module need it

    count, mean = len(values), values.mean(axis=0)
    error = np.sqrt((1 / count + test_to_training) * values.var(axis=0, ddof=1))
    margin = stdtrit(count - 1, (1 + LEVEL) / 2) * error
    return np.array([mean, mean - margin, mean + margin])


def _accuracies(outcome: Outcome) -> tuple[np.ndarray, np.ndarray, float]:
    grid = outcome.grid()
    # At every size the ratio is the split's, one fold to all the others, and not the sample's.
    return grid, grid["correct"] / grid["n_test"], 1 / (grid["fold"].max() - 1)


def curve_points(outcome: Outcome, learners: Sequence[str]) -> list[Record]:
    grid, accuracies, ratio = _accuracies(outcome)
    points = []
    for learner, scores, accuracy in zip(learners, grid, accuracies, strict=True):
        numbers = np.vstack(
            [corrected_interval(accuracy, ratio).clip(0, 1), scores["leaves"].mean(0)]
        )
        for size, row in zip(scores["size"][0].tolist(), numbers.T, strict=True):
            fields = zip(("accuracy", "low", "high", "leaves"), map(rounded, row), strict=True)
            points.append({"learner": learner, "size": size, **dict(fields)})
    return points


def differences(outcome: Outcome, learners: Sequence[str], baseline: str) -> list[Record]:
    """Each other learner less the baseline, paired by split."""
    grid, accuracies, ratio = _accuracies(outcome)
    sizes, repeated = grid["size"][0, 0].tolist(), outcome.predicted.shape[1] > 1
    points = []
    for learner, accuracy in zip(learners, accuracies, strict=True):
        if learner == baseline:
            continue
        interval = corrected_interval(accuracy - accuracies[learners.index(baseline)], ratio)
        for size, row in zip(sizes, interval.clip(-1, 1).T, strict=True):
            difference, low, high = map(rounded, row)
            verdict = "better" if low > 0 else "worse" if high < 0 else "unclear"
            if not repeated and size != sizes[-1]:  # one repeat's intervals are too narrow here
                verdict = "unclear"
            points.append(
                {"learner": learner, "baseline": baseline, "size": size}
                | {"difference": difference, "low": low, "high": high, "verdict": verdict}
            )
    return points
