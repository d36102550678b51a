"""ROC and calibration curves of the out-of-fold probabilities of two classes."""

import numpy as np

from id3core.study.findings import CalibrationBin, ProbabilityCurves
from id3core.study.scores import Outcome
from id3core.study.statistics import rounded
from id3core.table.splits import Splits
from id3core.table.table import Column

FALSE_POSITIVE_RATES = np.linspace(0, 1, 101)
CALIBRATION_BINS = 10


def probability_curves(outcome: Outcome, splits: Splits, target: Column) -> list[ProbabilityCurves]:
    """For each learner that has probabilities. The positive class is the rarer one."""
    if len(target.values) != 2:
        return []
    positive = int(np.mean(target.data) <= 0.5)
    is_positive = np.broadcast_to(target.data == positive, splits.fold.shape)
    curves, tested = [], splits.is_tested
    for learner, probabilities in zip(outcome.learners, outcome.probabilities, strict=True):
        probability = probabilities[..., positive]
        if not np.isnan(probability[tested]).any():
            roc = _mean_roc(is_positive, probability, splits)
            calibration = _calibration(is_positive[tested], probability[tested])
            curves.append(
                ProbabilityCurves(learner, str(target.values[positive]), roc, calibration)
            )
    return curves


def _mean_roc(
    is_positive: np.ndarray, probability: np.ndarray, splits: Splits
) -> list[tuple[float, float]]:
    """The mean of the folds' curves, since different models' probabilities do not rank together."""
    from sklearn.metrics import roc_curve  # slow to load

    heights = []
    for repeat, fold_of_row in enumerate(splits.fold):
        for fold in range(1, splits.n_folds + 1):
            rows = repeat, fold_of_row == fold
            if 0 < is_positive[rows].mean() < 1:
                false_rates, true_rates, _ = roc_curve(is_positive[rows], probability[rows])
                heights.append(np.interp(FALSE_POSITIVE_RATES, false_rates, true_rates))
    if not heights:
        return []
    points = zip(FALSE_POSITIVE_RATES, np.mean(heights, axis=0), strict=True)
    return [(0.0, 0.0), *((rounded(x), rounded(y)) for x, y in points)]


def _calibration(is_positive: np.ndarray, probability: np.ndarray) -> list[CalibrationBin]:
    """Bins of equal width that are closed on the right, as scikit-learn's are."""
    bins = np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1].searchsorted(probability)
    totals = (np.bincount(bins, weights) for weights in (None, probability, is_positive))
    return [
        CalibrationBin(rounded(expected / rows), rounded(positives / rows), int(rows))
        for rows, expected, positives in zip(*totals, strict=True)
        if rows
    ]
