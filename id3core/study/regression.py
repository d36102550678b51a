"""How full-size models of a numeric target do, beside always guessing the training mean."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import asdict

from id3core.study.findings import Metrics, NumericTarget, Scatter
from id3core.study.fitted import Fitted
from id3core.study.guessing import scores_of_the_mean
from id3core.study.metrics import R2
from id3core.study.scores import SCORE, Outcome, score_of
from id3core.study.statistics import Estimate, Statistics, mean_of
from id3core.table.distribution import Distribution
from id3core.table.splits import Splits
from id3core.table.table import Column, Table
from id3core.wording import quantity

MOST_POINTS = 1000  # of a scatter
SCORED = ("r2", "rmse", "mae", "training_r2")
# In folds that are like the whole table, guessing the mean has an R² just under 0.
LEAST_USUAL_R2_OF_GUESSING = -0.25
FEWEST_ROWS_FOR_OUTLIER = 20


def numbers_in_folds(outcome: Outcome, splits: Splits, target: Column) -> list[Metrics]:
    guessing, tested = _mean_by_metric(_guessing_by_fold(target, splits)), splits.is_tested[0]
    by_r2, found = Statistics(outcome, R2, splits.is_in_time), []
    for position, learner in enumerate(outcome.learners):
        scores = outcome.grid()[position, :, -1]
        r2 = by_r2.at_full_size(learner) if R2.name in guessing else Estimate(np.nan)
        found.append(
            Metrics(
                learner=learner,
                scored_on="folds",
                size=outcome.sizes[-1],
                low=r2.low,
                high=r2.high,
                guessing=guessing,
                leaves=mean_of(scores["leaves"]),
                scatter=scatter(target.data[tested], outcome.predicted[position, 0, tested]),
                **_means(scores),
            )
        )
    return found


def numbers_on_test_file(learner: str, final: Fitted, test: Table) -> Metrics:
    actual, predictions = test.target.data, final.predict(test, with_probabilities=False)
    return Metrics(
        learner=learner,
        scored_on="test_source",
        size=final.n_rows,
        guessing=_mean_by_metric([scores_of_the_mean(final.target_mean, actual)]),
        leaves=final.leaves,
        scatter=scatter(actual, predictions.values),
        **_means(np.array([score_of(final, predictions, test, costs=None)], SCORE)),
    )


def scatter(actual: np.ndarray, predicted: np.ndarray) -> Scatter:
    places = np.linspace(0, len(actual) - 1, min(len(actual), MOST_POINTS)).round().astype(int)
    rows = np.argsort(actual, kind="stable")[places]
    return Scatter(len(actual), actual[rows].tolist(), predicted[rows].tolist())


def describe_target(target: Column) -> NumericTarget:
    distribution = asdict(Distribution.of(target.data))
    return NumericTarget(**distribution, name=target.name, rows=len(target.data))


def r2_cautions(target: Column, outcome: Outcome, guessing: Mapping[str, float]) -> list[str]:
    """What a reader must know before trusting R² on these folds. `guessing` is by metric."""
    if R2.name not in guessing:
        return ["The target does not vary within any test fold, so there is no R²."]
    by_fold = outcome.grid()[R2.name][0, :, -1]  # a fold that has no R² has none for any learner
    notes = []
    if n_undefined := int(np.isnan(by_fold).sum()):
        notes.append(
            f"The target does not vary within {n_undefined} of the {len(by_fold)} test folds. They "
            "have no R², and count only towards RMSE and MAE."
        )
    if (outlier := _dominant_value(target.data)) is not None:
        notes.append(
            f"One row, whose target is {quantity(outlier, 0)}, holds most of the variance, and so "
            "decides R² and RMSE. Check that it is right. MAE depends on it less."
        )
    elif guessing[R2.name] < LEAST_USUAL_R2_OF_GUESSING:
        notes.append(
            "R² sets each test fold beside its own mean and spread, and here those are far from "
            "the training rows', so even guessing the mean scores well below 0. RMSE and MAE are "
            "steadier."
        )
    return notes


def _dominant_value(numbers: np.ndarray) -> float | None:
    squares = (numbers - _mean(numbers)) ** 2
    is_dominant = len(numbers) >= FEWEST_ROWS_FOR_OUTLIER and squares.max() > squares.sum() / 2
    return float(numbers[squares.argmax()]) if is_dominant else None


def _guessing_by_fold(target: Column, splits: Splits) -> list[dict[str, float]]:
    scores = []
    for fold_of_row in splits.fold:
        for fold in range(1, splits.n_folds + 1):
            training = target.data[np.isin(fold_of_row, splits.baseline_folds(fold))]
            scores.append(scores_of_the_mean(_mean(training), target.data[fold_of_row == fold]))
    return scores


def _mean(numbers: np.ndarray) -> float:
    """About the first, so that equal numbers give just that number."""
    return float(numbers[0] + (numbers - numbers[0]).mean())


def _mean_by_metric(scores: Sequence[Mapping[str, float]]) -> dict[str, float]:
    means = {name: mean_of([each[name] for each in scores], name) for name in scores[0]}
    return {name: mean for name, mean in means.items() if mean is not None}


def _means(scores: np.ndarray) -> dict[str, Any]:
    return {name: mean_of(scores[name], name) for name in SCORED}
