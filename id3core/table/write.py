"""Write columns as CSV or Parquet."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from id3core.files import StrPath, atomic
from id3core.table.formulas import escape_formula
from id3core.table.intervals import SECONDS_A_DAY, spell, value_texts
from id3core.table.table import MISSING, Column, Numerals

CELLS_A_BATCH = 2**21


def write_columns(destination: StrPath | BinaryIO, columns: Sequence[Column]) -> None:
    """Write CSV; or Parquet, to a path that ends in .parquet."""
    columns = [_spelled(column) if column.kind == "time" else column for column in columns]
    if not isinstance(destination, str | os.PathLike):
        _write_csv(destination, columns)
        return
    write = _write_parquet if Path(destination).suffix.lower() == ".parquet" else _write_csv
    with atomic(destination) as file:
        write(file, columns)


def _spelled(times: Column) -> Column:
    seconds, codes = np.unique(times.data, return_inverse=True)
    texts = [spell(each, "time") for each in seconds[~np.isnan(seconds)].tolist()]
    return Column.categorical(times.name, np.where(np.isnan(times.data), MISSING, codes), texts)


def _write_csv(file: BinaryIO, columns: Sequence[Column]) -> None:
    # In a lone column, a cell with no text at all would be taken for a blank line.
    no_value = '""' if len(columns) == 1 else ""

    def write(rows: pl.DataFrame) -> None:
        # Python does the writing, as polars would hide which error a full disk or closed pipe is.
        file.write(rows.write_csv(include_header=False, null_value=no_value).encode())

    # Polars wants distinct names, so the real ones are written as a row.
    write(pl.DataFrame([_escaped([column.name]) for column in columns]))
    frame = pl.DataFrame(
        {str(at): column.data for at, column in enumerate(columns)}, nan_to_null=True
    )
    cells = [_cells(column, pl.col(str(at))).alias(str(at)) for at, column in enumerate(columns)]
    for batch in frame.iter_slices(CELLS_A_BATCH // len(columns)):
        write(batch.select(cells))


def _cells(column: Column, data: pl.Expr) -> pl.Expr:
    if isinstance(column, Numerals):
        return data.replace("", None)
    if column.kind == "categorical":
        # MISSING is −1, so it gathers the last text, which is the empty one.
        return pl.lit(_escaped([*value_texts(column.values), ""])).gather(data)
    if column.kind == "date":
        return (data * 1e6).round().cast(pl.Datetime("us")).dt.to_string(_iso_form(column.data))
    if column.data.dtype.kind == "f":
        return data.cast(pl.String).str.strip_suffix(".0").replace("-0", "0")
    return data


def _escaped(texts: Sequence[str]) -> pl.Series:
    return pl.Series([escape_formula(text) or None for text in texts], dtype=pl.String)


def _iso_form(seconds: np.ndarray) -> str:
    """The shortest that loses nothing."""
    if np.any(seconds % 1 > 0):
        return "%Y-%m-%dT%H:%M:%S%.6f"
    return "%Y-%m-%dT%H:%M:%S" if np.any(seconds % SECONDS_A_DAY > 0) else "%Y-%m-%d"


def _write_parquet(file: BinaryIO, columns: Sequence[Column]) -> None:
    import pyarrow as pa  # most jobs write only CSV, and start sooner without it
    import pyarrow.parquet

    def array(column: Column) -> pa.Array:
        if isinstance(column, Numerals):
            return column.data
        if column.kind == "categorical":
            codes = pa.array(column.data, pa.int32(), mask=column.data == MISSING)
            return pa.DictionaryArray.from_arrays(
                codes, pa.array(value_texts(column.values), pa.string())
            )
        if column.kind == "date":
            return pa.array(np.round(column.data * 1e6), pa.int64(), from_pandas=True).cast(
                "timestamp[us]"
            )
        return pa.array(column.data, from_pandas=True)

    table = pa.table([array(column) for column in columns], [column.name for column in columns])
    # Without Arrow's own schema, readers see plain text where this has dictionaries.
    pyarrow.parquet.write_table(table, file, compression="zstd", store_schema=False)
