"""How full-size models do, on each class and by each metric, beside guessing."""

from collections.abc import Callable
from statistics import fmean

import numpy as np

from id3core.study.findings import ClassScores, Metrics
from id3core.study.fitted import Fitted, has_room_for_probabilities
from id3core.study.metrics import AUC_OF_GUESSING, LEAST_PROBABILITY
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


def _guessing_accuracy(training: np.ndarray, test: np.ndarray) -> float:
    """From rows by class. Classes that tie are averaged, so that their names decide nothing."""
    return float(test[training == training.max()].mean() / test.sum())


def _guessing_log_loss(training: np.ndarray, test: np.ndarray) -> float:
    shares = (training / training.sum()).clip(LEAST_PROBABILITY)
    return float(-np.log(shares) @ test / test.sum())


def _guessing_balanced_accuracy(training: np.ndarray, test: np.ndarray) -> float:
    one_row_a_class = np.minimum(test, 1)
    return _guessing_accuracy(training, one_row_a_class)


# By metric, what always giving the training rows' class shares scores on the test rows.
_GUESSING: dict[str, Callable[[np.ndarray, np.ndarray], float]] = {
    "accuracy": _guessing_accuracy,
    "balanced_accuracy": _guessing_balanced_accuracy,
    "auc": lambda training, test: AUC_OF_GUESSING,
    "log_loss": _guessing_log_loss,
}


def guessing_score(target: Column, splits: Splits, metric: str = "accuracy") -> float:
    """The mean over all folds. For accuracy, this is the majority baseline."""
    scores, shape = [], (splits.n_folds + 1 - TRAINING, len(target.values))
    for fold_of_row in splits.fold:
        counts = dict(enumerate(_cross_count(fold_of_row - TRAINING, target.data, shape), TRAINING))
        for fold in range(1, splits.n_folds + 1):
            training = np.sum([counts[each] for each in splits.training_folds(fold)], axis=0)
            scores.append(_GUESSING[metric](training, counts[fold]))
    return rounded(fmean(scores))


def cross_validated(outcome: Outcome, splits: Splits, target: Column) -> list[Metrics]:
    """Each learner's metrics at full size."""
    accuracy = Statistics(outcome, is_in_time=splits.is_in_time)
    baseline, found = guessing_score(target, splits), []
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
                majority_baseline=baseline,
                balanced_accuracy=mean_recall(confusion),
                auc=mean_of(scores["auc"]),
                log_loss=mean_of(scores["log_loss"]),
                training_accuracy=rounded(scores["training_accuracy"].mean()),
                leaves=point.leaves,
                classes=class_scores(target, confusion),
                confusion=confusion.tolist(),
            )
        )
    return found


def on_test_file(learner: str, final: Fitted, test: Table) -> Metrics:
    """A final model's metrics on a separate test file."""
    predictions = final.predict(test, has_room_for_probabilities(test))
    score = score_of(final, predictions, test)
    confusion = confusion_matrix(test.target, predictions.classes[None])
    return Metrics(
        learner=learner,
        scored_on="test_source",
        size=score.n_train,
        accuracy=rounded(score.accuracy),
        low=None,
        high=None,
        majority_baseline=rounded(_guessing_accuracy(final.class_rows, confusion.sum(axis=1))),
        balanced_accuracy=mean_recall(confusion),
        auc=mean_of(np.array([score.auc])),
        log_loss=mean_of(np.array([score.log_loss])),
        training_accuracy=rounded(score.training_accuracy),
        leaves=final.leaves,
        classes=class_scores(test.target, confusion),
        confusion=confusion.tolist(),
    )
