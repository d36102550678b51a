"""scores.csv and predictions.csv, which hold an Outcome."""

from collections.abc import Sequence

import numpy as np

from id3core.errors import InputError
from id3core.files import StrPath
from id3core.study.metrics import METRICS
from id3core.study.scores import SCORE, UNTESTED, Outcome, Score, in_order
from id3core.table.intervals import value_texts
from id3core.table.read import filled, read_columns, require, whole_numbers
from id3core.table.spec import ColumnSpec
from id3core.table.splits import Splits
from id3core.table.table import Column, Table
from id3core.table.write import write_columns

NUMBERS = Score._fields[1:]
ALWAYS_GIVEN = ("accuracy", "balanced_accuracy", "training_accuracy")


def write_scores(path: StrPath, outcome: Outcome) -> None:
    scores = outcome.scores
    numbers = [Column.numeric(name, scores[name]) for name in NUMBERS]
    write_columns(
        path, [Column.categorical("learner", scores["learner"], outcome.learners), *numbers]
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
    for position, name in enumerate(_probability_columns(outcome, target)):
        columns.append(Column.numeric(name, outcome.probabilities[..., position][tested]))
    write_columns(path, columns)


def _probability_columns(outcome: Outcome, target: Column) -> list[str]:
    labels = value_texts(target.values) if outcome.probabilities.shape[-1] else []
    return [f"probability_{label}" for label in labels]


def read_outcome(
    scores: StrPath, predictions: StrPath, learners: Sequence[str], splits: Splits, table: Table
) -> Outcome:
    learner = ColumnSpec("learner", "categorical", tuple(learners))
    outcome = Outcome.empty(learners, len(splits.fold), table)
    outcome = outcome._replace(scores=_read_scores(scores, learner, splits))
    _read_predictions(predictions, learner, splits, table.target, into=outcome)
    return outcome


def _read_scores(path: StrPath, learner: ColumnSpec, splits: Splits) -> np.ndarray:
    numeric = [ColumnSpec(name, "numeric") for name in NUMBERS]
    learners, *columns = read_columns(path, [learner, *numeric])
    scores = np.empty(len(learners.data), SCORE)
    scores["learner"] = filled(path, learners)
    for column in columns:
        is_count = SCORE[column.name].kind == "i"
        scores[column.name] = whole_numbers(path, column) if is_count else _measured(path, column)
    require(path, scores["n_test"] > 0, '"n_test" is 0')
    accuracy = scores["correct"] / scores["n_test"]
    # A spreadsheet may have rounded it.
    is_share = np.abs(scores["accuracy"] - accuracy) < 1e-6
    require(path, is_share, '"accuracy" is not "correct" over "n_test"')
    scores["accuracy"] = accuracy
    scores = in_order(scores)
    repeats, folds = range(1, len(splits.fold) + 1), range(1, splits.n_folds + 1)
    grid = np.meshgrid(
        range(len(learner.values)), repeats, folds, np.unique(scores["size"]), indexing="ij"
    )
    keys = ("learner", "repeat", "fold", "size")
    if not np.array_equal([scores[key] for key in keys], [axis.ravel() for axis in grid]):
        raise InputError(f"{path} must have one line for each learner, repeat, fold and size.")
    return scores


def _measured(path: StrPath, column: Column) -> np.ndarray:
    numbers, name = column.data, column.name
    if name in ALWAYS_GIVEN:
        require(path, ~np.isnan(numbers), f'"{name}" is empty')
    require(path, ~(numbers < 0), f'"{name}" is below 0')
    if metric := METRICS.get(name.removeprefix("training_")):
        require(path, ~(numbers > metric.highest), f'"{name}" is above {metric.highest}')
    return numbers


def _read_predictions(
    path: StrPath, learner: ColumnSpec, splits: Splits, target: Column, into: Outcome
) -> None:
    names = ("repeat", "row", "fold", *_probability_columns(into, target))
    numeric = [ColumnSpec(name, "numeric") for name in names]
    classes = [ColumnSpec(name, "categorical", target.values) for name in ("actual", "predicted")]
    learners, actual, guesses, repeats, rows, folds, *probabilities = read_columns(
        path, [learner, *classes, *numeric]
    )
    repeat = whole_numbers(path, repeats, 1, len(splits.fold)) - 1
    row = whole_numbers(path, rows, 0, len(target.data) - 1)
    require(path, folds.data == splits.fold[repeat, row], '"fold" is not that of the splits')
    require(path, actual.data == target.data[row], '"actual" is not the class in the table')
    where = filled(path, learners), repeat, row
    into.predicted[where] = filled(path, guesses)
    for position, column in enumerate(probabilities):
        is_outside = (column.data < 0) | (column.data > 1)
        require(path, ~is_outside, f'"{column.name}" is not from 0 to 1')
        into.probabilities[(*where, position)] = column.data
    is_listed = into.predicted != UNTESTED
    if len(row) != is_listed.sum() or np.any(is_listed != splits.is_tested):
        raise InputError(f"{path} must have one line for each learner, repeat and tested row.")
