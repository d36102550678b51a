"""Read back what `write_columns` wrote. People may have edited it, so nothing is guessed."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from id3core.errors import InputError, did_you_mean
from id3core.files import StrPath
from id3core.table.formulas import escape_formula, unescape_formula
from id3core.table.intervals import unspell, value_texts
from id3core.table.spec import ColumnSpec
from id3core.table.table import MISSING, Column
from id3core.wording import all_quoted, quoted

_CODED_TEXT = pa.dictionary(pa.int32(), pa.string())
_KIND_NAMES = {"date": "a date such as 2024-01-31", "time": "a time such as 13:30"}


def place(path: StrPath, row: int) -> str:
    """Where a row is, for a message."""
    return f"{path}, row {row}" if _is_parquet(path) else f"{path}, line {row + 2}"


def read_columns(
    path: StrPath, specs: Sequence[ColumnSpec], open_ended: Container[str] = ()
) -> list[Column]:
    """The categories of the columns named in `open_ended` are whatever the file has."""
    types = {spec.name: pa.float64() if spec.kind == "numeric" else _CODED_TEXT for spec in specs}
    try:
        cells = _parquet_cells(path, types) if _is_parquet(path) else _csv_cells(path, types)
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(_explained(path, str(error))) from error
    if not len(cells):
        raise InputError(f"{path} has no rows.")
    return [
        _numbers(path, spec, cells)
        if spec.kind == "numeric"
        else _from_texts(path, spec, cells[spec.name].combine_chunks(), spec.name in open_ended)
        for spec in specs
    ]


def require(path: StrPath, holds: np.ndarray, complaint: str) -> None:
    """Name the first row for which something does not hold."""
    if not holds.all():
        raise InputError(f"{place(path, int(holds.argmin()))}: {complaint}.")


def whole_numbers(path: StrPath, column: Column, low: int = 0, high: int = 2**31 - 1) -> np.ndarray:
    numbers = column.data
    fits = (numbers >= low) & (numbers <= high) & (np.floor(numbers) == numbers)
    limit = f" to {high:,}" if high < 2**31 - 1 else ""
    require(path, fits, f'"{column.name}" must be a whole number from {low}{limit}')
    return numbers.astype(np.int32)


def has_value(column: Column) -> np.ndarray:
    """By row."""
    return column.data != MISSING if column.kind == "categorical" else ~np.isnan(column.data)


def filled(path: StrPath, column: Column) -> np.ndarray:
    """The codes or numbers of a column that needs a value in every row."""
    require(path, has_value(column), f'"{column.name}" is empty')
    return column.data


def _is_parquet(path: StrPath) -> bool:
    return Path(path).suffix == ".parquet"


def _csv_cells(path: StrPath, types: dict[str, pa.DataType]) -> pa.Table:
    with Path(path).open("rb") as file:
        cells = pyarrow.csv.read_csv(
            file,
            # Only on one thread do its errors have a line number.
            pyarrow.csv.ReadOptions(use_threads=False, block_size=2**24),
            pyarrow.csv.ParseOptions(newlines_in_values=True),
            pyarrow.csv.ConvertOptions(
                column_types={escape_formula(name): kind for name, kind in types.items()},
                null_values=[""],
            ),
        )
    names = [unescape_formula(name) for name in cells.column_names]
    _check_names(path, names, list(types))
    return cells.rename_columns(names)


def _parquet_cells(path: StrPath, types: dict[str, pa.DataType]) -> pa.Table:
    from pyarrow import parquet  # most jobs read only CSV, and start sooner without it

    with Path(path).open("rb") as file:
        cells = parquet.ParquetFile(file).read()
    _check_names(path, cells.column_names, list(types))
    return pa.table(
        {
            name: cells[name].cast(pa.string()).fill_null("").dictionary_encode()
            if kind == _CODED_TEXT
            else cells[name].cast(kind)
            for name, kind in types.items()
        }
    )


def _check_names(path: StrPath, found: list[str], wanted: list[str]) -> None:
    if sorted(found) == sorted(wanted):
        return
    if len(found) == 1:
        fault = "has only one column. Save it with commas between the columns"
    elif absent := sorted(set(wanted) - set(found)):
        fault = f"lacks the column {all_quoted(absent)}"
    else:
        extra = list(Counter(found) - Counter(wanted))
        fault = f"has the extra column {all_quoted(extra)}. From pandas, save with index=False"
    raise InputError(f"{path} {fault}.")


def _explained(path: StrPath, message: str) -> str:
    """Arrow's message, in our words if it is one of the usual ones."""
    line = re.search(r"Row #(\d+)", message)
    where = f"{path}, line {line[1]}" if line else str(path)
    if fields := re.search(r"Expected (\d+) columns, got (\d+)", message):
        advice = "Save it with commas between the columns, and quote values that hold one."
        return f"{where}: {fields[2]} fields where the header has {fields[1]}. {advice}"
    if value := re.search(r"to double: invalid value '(.*)'", message, re.DOTALL):
        return f"{where}: {quoted(value[1])} is not a number. Leave a cell empty for no value."
    if re.search("utf-?8", message, re.IGNORECASE):
        return f"{where}: this is not UTF-8. Save it as CSV in UTF-8."
    return f"{where} cannot be read: {message.splitlines()[0]}"


def _numbers(path: StrPath, spec: ColumnSpec, cells: pa.Table) -> Column:
    # Arrow's `to_numpy` would load pandas, which takes longer than most jobs do.
    batches = cells.select([spec.name]).to_batches()
    parts = [np.asarray(batch.to_tensor(null_to_nan=True)) for batch in batches if len(batch)]
    numbers = np.concatenate(parts).ravel()
    require(path, ~np.isinf(numbers), f"{quoted(spec.name)} is infinite")
    return Column(spec, numbers)


def _from_texts(
    path: StrPath, spec: ColumnSpec, cells: pa.DictionaryArray, is_open_ended: bool
) -> Column:
    texts = cells.dictionary.to_pylist()
    codes: np.ndarray = np.from_dlpack(cells.indices)
    if not _is_parquet(path):
        texts = [unescape_formula(text) for text in texts]
    if is_open_ended:
        spec = replace(spec, values=tuple(dict.fromkeys(filter(None, texts))))
    known = value_texts(spec.values)
    positions = {"": MISSING} | {text: position for position, text in enumerate(known)}
    is_categorical = spec.kind == "categorical"
    read = np.empty(len(texts), np.min_scalar_type(-len(positions)) if is_categorical else float)
    for index, text in enumerate(texts):
        try:
            read[index] = positions[text] if is_categorical else unspell(text, spec.kind)
        except (KeyError, ValueError) as error:
            wanted = _KIND_NAMES.get(spec.kind) or f"one of {all_quoted(known)}"
            raise InputError(
                f"{place(path, int(np.argmax(codes == index)))}: {quoted(spec.name)} is "
                f"{quoted(text)}, but must be {wanted}.{did_you_mean(text, known)}"
            ) from error
    return Column(spec, read.take(codes))
