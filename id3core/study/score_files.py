"""scores.csv and predictions.csv, which hold an Outcome."""

from collections.abc import Sequence

import numpy as np

from id3core.errors import InputError
from id3core.files import StrPath
from id3core.study.metrics import METRICS
from id3core.study.scores import SCORE, Outcome, Score, in_order, is_predicted
from id3core.table.intervals import value_texts
from id3core.table.read import filled, read_columns, require, whole_numbers
from id3core.table.spec import ColumnSpec
from id3core.table.splits import Splits
from id3core.table.table import Column, Table, Task
from id3core.table.write import write_columns

NUMBERS = Score._fields[1:]
ALWAYS_GIVEN: dict[Task, tuple[str, ...]] = {
    "classification": ("accuracy", "balanced_accuracy", "training_accuracy"),
    "regression": ("rmse", "mae"),
}


def write_scores(path: StrPath, outcome: Outcome) -> None:
    scores = outcome.scores
    numbers = [Column.numeric(name, scores[name]) for name in NUMBERS]
    write_columns(
        path, [Column.categorical("learner", scores["learner"], outcome.learners), *numbers]
    )


def write_predictions(path: StrPath, outcome: Outcome, splits: Splits, target: Column) -> None:
    tested = is_predicted(outcome.predicted)
    shape: Sequence[int] = tested.shape

    def where_tested(values: np.ndarray) -> np.ndarray:
        return np.broadcast_to(values, shape)[tested]

    learner, repeat, row = np.indices(shape, np.int32, sparse=True)
    columns = [
        Column.categorical("learner", where_tested(learner), outcome.learners),
        Column.numeric("repeat", where_tested(repeat + 1)),
        Column.numeric("row", where_tested(row)),
        Column.numeric("fold", where_tested(splits.fold)),
        Column(_like(target, "actual"), where_tested(target.data)),
        Column(_like(target, "predicted"), outcome.predicted[tested]),
    ]
    for position, name in enumerate(_probability_columns(outcome, target)):
        columns.append(Column.numeric(name, outcome.probabilities[..., position][tested]))
    write_columns(path, columns)


def _like(target: Column, name: str) -> ColumnSpec:
    return ColumnSpec(name, target.kind, target.values)


def _probability_columns(outcome: Outcome, target: Column) -> list[str]:
    labels = value_texts(target.values) if outcome.probabilities.shape[-1] else []
    return [f"probability_{label}" for label in labels]


def read_outcome(
    scores: StrPath, predictions: StrPath, learners: Sequence[str], splits: Splits, table: Table
) -> Outcome:
    learner = ColumnSpec("learner", "categorical", tuple(learners))
    outcome = Outcome.empty(learners, len(splits.fold), table)
    outcome = outcome._replace(scores=_read_scores(scores, learner, splits, table.task))
    _read_predictions(predictions, learner, splits, table.target, into=outcome)
    return outcome


def _read_scores(path: StrPath, learner: ColumnSpec, splits: Splits, task: Task) -> np.ndarray:
    numeric = [ColumnSpec(name, "numeric") for name in NUMBERS]
    learners, *columns = read_columns(path, [learner, *numeric])
    scores = np.empty(len(learners.data), SCORE)
    scores["learner"] = filled(path, learners)
    for column in columns:
        if column.name in ALWAYS_GIVEN[task]:
            require(path, ~np.isnan(column.data), f'"{column.name}" is empty')
        is_count = SCORE[column.name].kind == "i"
        scores[column.name] = whole_numbers(path, column) if is_count else _measured(path, column)
    require(path, scores["n_test"] > 0, '"n_test" is 0')
    if task == "classification":
        scores["accuracy"] = _exact_accuracy(path, scores)
    scores = in_order(scores)
    repeats, folds = range(1, len(splits.fold) + 1), range(1, splits.n_folds + 1)
    grid = np.meshgrid(
        range(len(learner.values)), repeats, folds, np.unique(scores["size"]), indexing="ij"
    )
    keys = ("learner", "repeat", "fold", "size")
    if not np.array_equal([scores[key] for key in keys], [axis.ravel() for axis in grid]):
        raise InputError(f"{path} must have one line for each learner, repeat, fold and size.")
    return scores


def _exact_accuracy(path: StrPath, scores: np.ndarray) -> np.ndarray:
    """A spreadsheet may have rounded the one in the file."""
    accuracy = whole_numbers(path, Column.numeric("correct", scores["correct"])) / scores["n_test"]
    is_share = np.abs(scores["accuracy"] - accuracy) < 1e-6
    require(path, is_share, '"accuracy" is not "correct" over "n_test"')
    return accuracy


def _measured(path: StrPath, column: Column) -> np.ndarray:
    numbers, name = column.data, column.name
    metric = METRICS.get(name.removeprefix("training_"))
    lowest, highest = (metric.lowest, metric.highest) if metric else (0, np.inf)
    require(path, ~(numbers < lowest), f'"{name}" is below {lowest}')
    require(path, ~(numbers > highest), f'"{name}" is above {highest}')
    return numbers


def _read_predictions(
    path: StrPath, learner: ColumnSpec, splits: Splits, target: Column, into: Outcome
) -> None:
    names = ("repeat", "row", "fold", *_probability_columns(into, target))
    numeric = [ColumnSpec(name, "numeric") for name in names]
    targets = [_like(target, name) for name in ("actual", "predicted")]
    learners, actual, guesses, repeats, rows, folds, *probabilities = read_columns(
        path, [learner, *targets, *numeric]
    )
    repeat = whole_numbers(path, repeats, 1, len(splits.fold)) - 1
    row = whole_numbers(path, rows, 0, len(target.data) - 1)
    require(path, folds.data == splits.fold[repeat, row], '"fold" is not that of the splits')
    noun = "class" if target.values else "number"
    require(path, actual.data == target.data[row], f'"actual" is not the {noun} in the table')
    where = filled(path, learners), repeat, row
    require(path, is_predicted(guesses.data), '"predicted" is empty')
    into.predicted[where] = guesses.data
    for position, column in enumerate(probabilities):
        is_outside = (column.data < 0) | (column.data > 1)
        require(path, ~is_outside, f'"{column.name}" is not from 0 to 1')
        into.probabilities[(*where, position)] = column.data
    is_listed = is_predicted(into.predicted)
    if len(row) != is_listed.sum() or np.any(is_listed != splits.is_tested):
        raise InputError(f"{path} must have one line for each learner, repeat and tested row.")
