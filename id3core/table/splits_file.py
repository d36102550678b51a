"""splits.csv: for each repeat and row, its fold and its place in the shuffle."""

import numpy as np

from id3core.errors import InputError
from id3core.files import StrPath
from id3core.table.periods import spell_time
from id3core.table.read import filled, read_columns, require, whole_numbers
from id3core.table.spec import ColumnSpec
from id3core.table.splits import TRAINING, VALIDATION, Splits
from id3core.table.table import Column, Table
from id3core.table.write import write_columns

_COLUMNS = (
    ColumnSpec("repeat", "numeric"),
    ColumnSpec("row", "numeric"),
    ColumnSpec("fold", "categorical"),
    ColumnSpec("order", "numeric"),
)


def _fold_names(n_folds: int, first: int = TRAINING) -> list[str]:
    words = {TRAINING: "training", VALIDATION: "validation"}
    return [words.get(label, str(label)) for label in range(first, n_folds + 1)]


def write_splits(path: StrPath, splits: Splits) -> None:
    repeats, n_rows = splits.fold.shape
    first = TRAINING if splits.is_in_time else VALIDATION  # Parquet would store an unused name
    columns = [
        Column.numeric("repeat", np.arange(1, repeats + 1, dtype=np.int32).repeat(n_rows)),
        Column.numeric("row", np.tile(np.arange(n_rows, dtype=np.int32), repeats)),
        Column.categorical("fold", splits.fold.ravel() - first, _fold_names(splits.n_folds, first)),
        Column.numeric("order", splits.order.ravel()),
    ]
    write_columns(path, columns)


def read_splits(path: StrPath, n_rows: int) -> Splits:
    """The lines may be in any order, but each repeat needs every row of the table once."""
    repeats, rows, folds, orders = read_columns(path, _COLUMNS, open_ended=["fold"])
    repeat, row = whole_numbers(path, repeats, low=1) - 1, whole_numbers(path, rows, 0, n_rows - 1)
    n_repeats = int(repeat.max()) + 1
    if len(row) != n_repeats * n_rows:
        raise InputError(
            f"{path} has {len(row):,} rows, but needs {n_repeats * n_rows:,}: each repeat must "
            f"list all {n_rows:,} rows of the table."
        )
    cell = repeat.astype(np.int64) * n_rows + row
    require(path, np.bincount(cell)[cell] == 1, "this row is listed twice in its repeat")
    splits = Splits(*np.empty((2, n_repeats, n_rows), np.int32))
    splits.fold.ravel()[cell] = _fold_numbers(path, folds)
    splits.order.ravel()[cell] = whole_numbers(path, orders)
    _check_folds(path, splits)
    return splits


def _fold_numbers(path: StrPath, folds: Column) -> np.ndarray:
    number = {name: at for at, name in enumerate(_fold_names(len(folds.values)))}
    numbers = np.array([number.get(str(name), -1) for name in folds.values], np.int32)
    numbers = numbers.take(filled(path, folds))
    require(
        path,
        numbers >= 0,
        '"fold" must be "training", "validation" or a number, from 1 without gaps',
    )
    return numbers + TRAINING


def _check_folds(path: StrPath, splits: Splits) -> None:
    n_folds = max(int(splits.fold.max()), 2)
    for repeat, fold_of_row in enumerate(splits.fold, 1):
        sizes = np.bincount(fold_of_row[fold_of_row > VALIDATION], minlength=n_folds + 1)[1:]
        if not sizes.all():
            raise InputError(
                f"{path}: repeat {repeat} has no rows in fold {sizes.argmin() + 1}. Every repeat "
                "needs the same folds, and at least two."
            )


def check_own_splits(path: StrPath, splits: Splits, table: Table, needs_validation: bool) -> None:
    """Refuse what the seeded splits never do, and what would give wrong scores with no error."""
    if table.times is not None:
        _check_time_order(path, splits, table, table.times)
    elif TRAINING in splits.fold:
        raise InputError(
            f'{path} has "training" rows, which only a dataset with `time` may have. Set `time`, '
            "or give those rows a fold."
        )
    for repeat, (fold, order) in enumerate(zip(*splits, strict=True), 1):
        where = f"{path}: repeat {repeat}"
        if len(np.unique(order)) < len(order):
            raise InputError(f'{where} gives two rows the same "order".')
        if needs_validation and VALIDATION not in fold:
            raise InputError(f'{where} has no "validation" rows, but a learner prunes on them.')
        if table.groups is not None:
            _, first_rows, groups = np.unique(table.groups, return_index=True, return_inverse=True)
            is_parted = fold != fold[first_rows[groups]]
            if is_parted.any():
                row = int(is_parted.argmax())
                raise InputError(
                    f"{where} separates rows {first_rows[groups[row]]} and {row}, which `group` or "
                    "`duplicates` keeps together."
                )


def _check_time_order(path: StrPath, splits: Splits, table: Table, times: np.ndarray) -> None:
    if not splits.is_in_time:
        raise InputError(
            f'{path} has no "training" rows, so its folds learn from later ones, which `time` '
            'forbids. Label the earliest rows "training" and number the folds in order of time, '
            "or delete the file."
        )
    if len(splits.fold) > 1:
        raise InputError(f"{path} has {len(splits.fold)} repeats, but `time` allows only one.")
    (fold_of_row,) = splits.fold
    for fold in range(1, splits.n_folds + 1):
        learned, tested = np.flatnonzero(fold_of_row < fold), np.flatnonzero(fold_of_row == fold)
        latest, earliest = learned[times[learned].argmax()], tested[times[tested].argmin()]
        if times[earliest] <= times[latest]:
            raise InputError(
                f"{path}: fold {fold} tests row {earliest} ({spell_time(table, times[earliest])}) "
                f"but learns from row {latest} ({spell_time(table, times[latest])}). With `time`, "
                "every test row must be later than the rows that its fold learns from."
            )
