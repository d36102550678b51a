"""How full-size trees do on each class, beside always guessing the commonest."""

from statistics import fmean

import numpy as np
from msgspec import structs

from id3core.errors import InputError
from id3core.model.model import Model
from id3core.study.findings import ClassScores, Metrics
from id3core.study.scores import UNTESTED, Outcome
from id3core.study.statistics import curve_points, rounded
from id3core.table.splits import Splits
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


def balanced_accuracy(confusion: np.ndarray) -> float:
    """The mean recall of the classes that were tested."""
    right, actual = confusion.diagonal(), confusion.sum(axis=1)
    return rounded(np.mean(right[actual > 0] / actual[actual > 0]))


def _guessing_accuracy(training: np.ndarray, test: np.ndarray) -> float:
    """From rows by class. Classes that tie are averaged, so that their names decide nothing."""
    return float(test[training == training.max()].mean() / test.sum())


def majority_baseline(target: Column, splits: Splits) -> float:
    """The mean accuracy, over all folds, of the training rows' commonest class."""
    accuracies, shape = [], (splits.n_folds + 1, len(target.values))
    for fold_of_row in splits.fold:
        counts = _cross_count(fold_of_row, target.data, shape)[1:]  # without the validation rows
        for test in counts:
            training = counts.sum(axis=0) - test
            accuracies.append(_guessing_accuracy(training, test))
    return rounded(fmean(accuracies))


def cross_validated(outcome: Outcome, splits: Splits, target: Column) -> list[Metrics]:
    """Each learner's metrics at full size."""
    full_size, baseline = outcome.scores["size"].max(), majority_baseline(target, splits)
    points = [point for point in curve_points(outcome) if point.size == full_size]
    confusions = [confusion_matrix(target, predicted) for predicted in outcome.predicted]
    return [
        Metrics(
            **structs.asdict(point),
            scored_on="folds",
            majority_baseline=baseline,
            balanced_accuracy=balanced_accuracy(confusion),
            classes=class_scores(target, confusion),
            confusion=confusion.tolist(),
        )
        for point, confusion in zip(points, confusions, strict=True)
    ]


def on_test_file(learner: str, model: Model, test: Table, threads: int) -> Metrics:
    """A final tree's metrics on a separate test file."""
    if test.target.values != model.classes:
        raise InputError("test.json and table.json must list the same classes, in the same order.")
    predicted = model.predictions(model.reach(test.attributes, len(test), threads))
    confusion, training = confusion_matrix(test.target, predicted[None]), model.tree.counts[0]
    return Metrics(
        learner,
        size=int(training.sum()),
        accuracy=rounded(np.mean(predicted == test.target.data)),
        low=None,
        high=None,
        leaves=model.tree.n_leaves,
        scored_on="test_source",
        majority_baseline=rounded(_guessing_accuracy(training, confusion.sum(axis=1))),
        balanced_accuracy=balanced_accuracy(confusion),
        classes=class_scores(test.target, confusion),
        confusion=confusion.tolist(),
    )
