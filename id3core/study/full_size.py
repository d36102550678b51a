"""How full-size models do, on each class and by each metric, beside guessing."""

from statistics import fmean

import numpy as np

from id3core.model.costs import cost_matrix
from id3core.model.option_values import Costs
from id3core.study.findings import ClassScores, Metrics
from id3core.study.fitted import Fitted, has_room_for_probabilities
from id3core.study.guessing import guessing_scores
from id3core.study.regression import numbers_in_folds, numbers_on_test_file
from id3core.study.scores import UNTESTED, Outcome, score_of
from id3core.study.statistics import Statistics, mean_of, rounded
from id3core.table.splits import TRAINING, Splits
from id3core.table.table import Column, Table


def _cross_count(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    cells = rows.astype(np.int64) * shape[1] + columns
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def confusion_matrix(target: Column, predicted: np.ndarray) -> np.ndarray:
    """From one or more rounds of predictions for the target's rows."""
    shape = (len(target.values), len(target.values))
    confusion = np.zeros(shape, np.int64)
    for guesses in predicted:
        tested = guesses != UNTESTED
        confusion += _cross_count(target.data[tested], guesses[tested], shape)
    return confusion


def class_scores(target: Column, confusion: np.ndarray) -> list[ClassScores]:
    right, actual, guessed = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    return [
        ClassScores(
            str(label),
            tested=int(actual[index]),
            recall=rounded(right[index] / actual[index]) if actual[index] else None,
            precision=rounded(right[index] / guessed[index]) if guessed[index] else None,
        )
        for index, label in enumerate(target.values)
    ]


def mean_recall(confusion: np.ndarray) -> float:
    """Of the classes that were tested. Folds are pooled, as each may hold few of a rare class."""
    right, actual = confusion.diagonal(), confusion.sum(axis=1)
    return rounded(np.mean(right[actual > 0] / actual[actual > 0]))


def _prices(costs: Costs | None, target: Column) -> np.ndarray | None:
    """None means that no cost is scored, whereas empty costs price every mistake at 1."""
    return None if costs is None else cost_matrix(costs, target.values)


def guessing_in_folds(
    target: Column, splits: Splits, costs: Costs | None = None
) -> dict[str, float]:
    """By metric, the mean over all folds. For accuracy, this is the majority baseline."""
    prices = _prices(costs, target)
    scores, shape = [], (splits.n_folds + 1 - TRAINING, len(target.values))
    for fold_of_row in splits.fold:
        counts = dict(enumerate(_cross_count(fold_of_row - TRAINING, target.data, shape), TRAINING))
        for fold in range(1, splits.n_folds + 1):
            training = np.sum([counts[each] for each in splits.baseline_folds(fold)], axis=0)
            scores.append(guessing_scores(training, counts[fold], prices))
    return {metric: rounded(fmean(each[metric] for each in scores)) for metric in scores[0]}


def cross_validated(
    outcome: Outcome, splits: Splits, target: Column, costs: Costs | None
) -> list[Metrics]:
    """Each learner's metrics at full size."""
    if target.kind != "categorical":
        return numbers_in_folds(outcome, splits, target)
    accuracy = Statistics(outcome, is_in_time=splits.is_in_time)
    guessing, found = guessing_in_folds(target, splits, costs), []
    for position, learner in enumerate(outcome.learners):
        point, scores = accuracy.at_full_size(learner), outcome.grid()[position, :, -1]
        confusion = confusion_matrix(target, outcome.predicted[position])
        found.append(
            Metrics(
                learner=learner,
                scored_on="folds",
                size=point.size,
                accuracy=point.accuracy,
                low=point.low,
                high=point.high,
                majority_baseline=guessing["accuracy"],
                balanced_accuracy=mean_recall(confusion),
                auc=mean_of(scores["auc"]),
                log_loss=mean_of(scores["log_loss"]),
                cost=mean_of(scores["cost"]),
                guessing=guessing,
                training_accuracy=rounded(scores["training_accuracy"].mean()),
                leaves=point.leaves,
                classes=class_scores(target, confusion),
                confusion=confusion.tolist(),
            )
        )
    return found


def on_test_file(learner: str, final: Fitted, test: Table, costs: Costs | None) -> Metrics:
    """A final model's metrics on a separate test file."""
    if test.is_regression:
        return numbers_on_test_file(learner, final, test)
    predictions = final.predict(test, has_room_for_probabilities(test))
    score = score_of(final, predictions, test, costs)
    confusion = confusion_matrix(test.target, predictions.values[None])
    prices = _prices(costs, test.target)
    guessing = guessing_scores(final.class_rows, confusion.sum(axis=1), prices)
    return Metrics(
        learner=learner,
        scored_on="test_source",
        size=score.n_train,
        accuracy=rounded(score.accuracy),
        majority_baseline=rounded(guessing["accuracy"]),
        balanced_accuracy=mean_recall(confusion),
        auc=mean_of(score.auc),
        log_loss=mean_of(score.log_loss),
        cost=mean_of(score.cost),
        guessing={metric: rounded(value) for metric, value in guessing.items()},
        training_accuracy=rounded(score.training_accuracy),
        leaves=final.leaves,
        classes=class_scores(test.target, confusion),
        confusion=confusion.tolist(),
    )
