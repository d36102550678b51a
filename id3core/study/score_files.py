"""scores.csv and predictions.csv, which hold an Outcome."""

from collections.abc import Sequence

import numpy as np

from id3core.errors import InputError
from id3core.files import StrPath
from id3core.study.scores import SCORE, UNTESTED, Outcome, Score
from id3core.table.read import filled, read_columns, require, whole_numbers
from id3core.table.spec import ColumnSpec
from id3core.table.splits import VALIDATION, Splits
from id3core.table.table import Column
from id3core.table.write import write_columns

COUNTS = Score._fields[1:]


def write_scores(path: StrPath, outcome: Outcome) -> None:
    scores = outcome.scores
    counts = [Column.numeric(name, scores[name]) for name in COUNTS]
    accuracy = Column.numeric("accuracy", scores["correct"] / scores["n_test"])
    counts.insert(COUNTS.index("correct") + 1, accuracy)
    write_columns(
        path, [Column.categorical("learner", scores["learner"], outcome.learners), *counts]
    )


def write_predictions(path: StrPath, outcome: Outcome, splits: Splits, target: Column) -> None:
    tested = outcome.predicted != UNTESTED

    def where_tested(values: np.ndarray) -> np.ndarray:
        return np.broadcast_to(values, tested.shape)[tested]

    learner, repeat, row = np.indices(tested.shape, np.int32, sparse=True)
    columns = [
        Column.categorical("learner", where_tested(learner), outcome.learners),
        Column.numeric("repeat", where_tested(repeat + 1)),
        Column.numeric("row", where_tested(row)),
        Column.numeric("fold", where_tested(splits.fold)),
        Column.categorical("actual", where_tested(target.data), target.values),
        Column.categorical("predicted", outcome.predicted[tested], target.values),
    ]
    write_columns(path, columns)


def read_outcome(
    scores: StrPath, predictions: StrPath, learners: Sequence[str], splits: Splits, target: Column
) -> Outcome:
    learner = ColumnSpec("learner", "categorical", tuple(learners))
    return Outcome(
        list(learners),
        _read_scores(scores, learner, splits),
        _read_predictions(predictions, learner, splits, target),
    )


def _read_scores(path: StrPath, learner: ColumnSpec, splits: Splits) -> np.ndarray:
    numeric = [ColumnSpec(name, "numeric") for name in ("accuracy", *COUNTS)]
    learners, accuracy, *counts = read_columns(path, [learner, *numeric])
    scores = np.empty(len(accuracy.data), SCORE)
    scores["learner"] = filled(path, learners)
    for column in counts:
        scores[column.name] = whole_numbers(path, column)
    require(path, scores["n_test"] > 0, '"n_test" is 0')
    # A spreadsheet may have rounded it.
    is_share = np.abs(accuracy.data - scores["correct"] / scores["n_test"]) < 1e-6
    require(path, is_share & (accuracy.data <= 1), '"accuracy" is not "correct" over "n_test"')
    scores.sort()
    repeats, folds = range(1, len(splits.fold) + 1), range(1, splits.n_folds + 1)
    grid = np.meshgrid(
        range(len(learner.values)), repeats, folds, np.unique(scores["size"]), indexing="ij"
    )
    keys = ("learner", "repeat", "fold", "size")
    if not np.array_equal([scores[key] for key in keys], [axis.ravel() for axis in grid]):
        raise InputError(f"{path} must have one line for each learner, repeat, fold and size.")
    return scores


def _read_predictions(
    path: StrPath, learner: ColumnSpec, splits: Splits, target: Column
) -> np.ndarray:
    numeric = [ColumnSpec(name, "numeric") for name in ("repeat", "row", "fold")]
    classes = [ColumnSpec(name, "categorical", target.values) for name in ("actual", "predicted")]
    learners, repeats, rows, folds, actual, guesses = read_columns(
        path, [learner, *numeric, *classes]
    )
    repeat = whole_numbers(path, repeats, 1, len(splits.fold)) - 1
    row = whole_numbers(path, rows, 0, len(target.data) - 1)
    require(path, folds.data == splits.fold[repeat, row], '"fold" is not that of the splits')
    require(path, actual.data == target.data[row], '"actual" is not the class in the table')
    predicted = np.full((len(learner.values), *splits.fold.shape), UNTESTED, np.int16)
    predicted[filled(path, learners), repeat, row] = filled(path, guesses)
    is_listed = predicted != UNTESTED
    if len(row) != is_listed.sum() or np.any(is_listed != (splits.fold != VALIDATION)):
        raise InputError(f"{path} must have one line for each learner, repeat and tested row.")
    return predicted
