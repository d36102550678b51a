"""How full-size trees do on each class, beside always guessing the commonest."""

from collections.abc import Sequence

import numpy as np

from id3core.model.model import Model
from id3core.study.protocol import FOLD
from id3core.study.records import UNTESTED, Outcome, Record
from id3core.study.statistics import curve_points, rounded
from id3core.table.table import Column, Table


def _cross_count(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    cells = rows.astype(np.int64) * shape[1] + columns
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def class_metrics(target: Column, predicted: np.ndarray) -> Record:
    """From one or more rounds of predictions for the target's rows."""
    shape = (len(target.values),) * 2
    confusion = np.zeros(shape, np.int64)
    for guesses in predicted:
        tested = guesses != UNTESTED
        confusion += _cross_count(target.data[tested], guesses[tested], shape)
    right, actual, guessed = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    return {
        "balanced_accuracy": rounded(np.mean(right[actual > 0] / actual[actual > 0])),
        "classes": [
            {
                "class": label,
                "tested": int(actual[index]),
                "recall": rounded(right[index] / actual[index]) if actual[index] else None,
                "precision": rounded(right[index] / guessed[index]) if guessed[index] else None,
            }
            for index, label in enumerate(target.values)
        ],
        "confusion": confusion.tolist(),
    }


def majority_baseline(target: Column, splits: np.ndarray) -> float:
    """The mean accuracy, over all folds, of the training rows' commonest class."""
    accuracies = []
    for repeat in splits:
        shape = (int(repeat[FOLD].max()) + 1, len(target.values))
        counts = _cross_count(repeat[FOLD], target.data, shape)[1:]
        accuracies += [test[(counts.sum(axis=0) - test).argmax()] / test.sum() for test in counts]
    return rounded(np.mean(accuracies))


def cross_validated(
    outcome: Outcome, splits: np.ndarray, target: Column, learners: Sequence[str]
) -> list[Record]:
    """A record for each learner at full size."""
    last_points = {point["learner"]: point for point in curve_points(outcome, learners)}
    shared = {"scored_on": "folds", "majority_baseline": majority_baseline(target, splits)}
    return [
        last_points[learner] | shared | class_metrics(target, predicted)
        for learner, predicted in zip(learners, outcome.predicted, strict=True)
    ]


def on_test_file(model: Model, test: Table, threads: int) -> Record:
    """The like for a final tree and a separate test file."""
    predicted = model.predictions(model.reach(test.attributes, len(test), threads))
    training = model.tree.counts[0]
    return {
        "size": int(training.sum()),
        "accuracy": rounded(np.mean(predicted == test.target.data)),
        "low": None,
        "high": None,
        "leaves": model.tree.n_leaves,
        "scored_on": "test_source",
        "majority_baseline": rounded(np.mean(test.target.data == training.argmax())),
    } | class_metrics(test.target, predicted[None])
