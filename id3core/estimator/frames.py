"""Turn the columns of a DataFrame into a table's, using every value as given."""

from collections.abc import Sequence
from itertools import compress
from numbers import Real

import numpy as np
import pandas as pd

from id3core.errors import InputError
from id3core.ingest.parse.categories import recoded
from id3core.table.spec import ColumnSpec, Kind, Value
from id3core.table.table import MISSING, Column
from id3core.threads import blocks, parallel_map, threads_for_columns

NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "timedelta")
ZONED_FORM = "0-0-0 0:0:0+0:0"
DATES = ("datetime64", "datetime", "date")
BLOCK_ROWS = 10_000


def kind_of(series: pd.Series) -> Kind:
    """Numbers, durations and dates are ordered; strings, booleans and categories are not."""
    if series.dtype.kind == "c":
        raise InputError(f'Complex data not supported, but "{series.name}" holds some.')
    held = pd.api.types.infer_dtype(series) if series.dtype == object else None
    if series.dtype.kind in "iufm" or held in NUMBERS:
        return "numeric"
    return "date" if series.dtype.kind == "M" or held in DATES else "categorical"


def to_columns(
    series: Sequence[pd.Series],
    names: Sequence[str],
    kinds: Sequence[Kind] | None = None,
    threads: int = 1,
) -> tuple[Column, ...]:
    def convert(index: int) -> Column:
        name, column = names[index], series[index]
        kind = kinds[index] if kinds else kind_of(column)
        if kind == "categorical":
            is_ordered = isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered
            return categorical(name, column, bool(is_ordered))
        try:
            held = kind_of(column) if kinds else kind
            forms = (ZONED_FORM,) if getattr(column.dtype, "tz", None) else ()
            return Column(ColumnSpec(name, kind, forms=forms), _as_floats(column, held, kind))
        except ValueError as error:
            raise InputError(f'"{name}" must hold {kind} values: {error}') from error

    threads = threads_for_columns(len(series[0]) if series else 0, threads)
    return tuple(parallel_map(convert, range(len(series)), threads))


def _as_floats(series: pd.Series, held: Kind, kind: Kind) -> np.ndarray:
    if (kind == "date") != (held == "date") and series.notna().any():
        if "numeric" in (kind, held):
            raise ValueError(f"it holds {held} ones")
        series = pd.to_datetime(series, format="ISO8601")
    if kind == "date":
        # Times with a zone become UTC; times without one stay as they are.
        moments = pd.to_datetime(series, utc=True).dt.tz_localize(None).to_numpy()
        # Files and databases are read to the microsecond, too.
        return (moments.astype("datetime64[us]") - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    if series.dtype == object:
        series = series.infer_objects()
    if series.dtype.kind == "m":
        series = series.dt.total_seconds()
    plain = isinstance(series.dtype, np.dtype) and series.dtype != object
    numbers = series.to_numpy(np.float64) if plain else series.to_numpy(np.float64, na_value=np.nan)
    if series.dtype.kind not in "iub" and np.isinf(numbers).any():
        raise ValueError("it holds infinity")
    return numbers


def _plain(value: object) -> Value:
    value = value.item() if isinstance(value, np.number | np.bool_ | np.str_) else value
    return value if isinstance(value, str | int | float) else str(value)


def categorical(name: str, series: pd.Series, is_ordered: bool = False) -> Column:
    """Unless they are ordered, the categories are sorted, numbers before text, so that a
    column's dtype changes no tree."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, found = series.array.codes, series.dtype.categories
    else:
        try:
            codes, found = series.array.factorize()
        except TypeError as error:
            raise TypeError(
                f'in "{name}", each argument must be a string, a number or a date ({error})'
            ) from error
    plain = [_plain(value) for value in np.asarray(found, object).tolist()]
    values = list(dict.fromkeys(plain))
    if not is_ordered:
        values.sort(key=lambda value: (not isinstance(value, Real), value))
    spec = ColumnSpec(name, "categorical", tuple(values), is_ordered)
    small = np.min_scalar_type(-len(values) - 1)
    if values == plain:
        return Column(spec, codes.astype(small, copy=False))
    position = {value: index for index, value in enumerate(values)}
    new_codes = np.array([*(position[value] for value in plain), MISSING], small)
    return Column(spec, new_codes.take(codes))


def without_unused(column: Column) -> Column:
    """A categorical may list values that no row has. Only in an order do they mean something."""
    if column.kind != "categorical" or column.spec.is_ordered:
        return column
    occurs = np.zeros(len(column.values) + 1, bool)  # the last is for MISSING
    for rows in blocks(len(column.data), BLOCK_ROWS):  # the first block usually has them all
        occurs[column.data[rows]] = True
        if occurs[:-1].all():
            return column
    return recoded(column.spec, column.values, column.data, [*compress(column.values, occurs)])
