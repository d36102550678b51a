"""Read a DataFrame for a model that was learned from a file, by that file's specs.

The frame may be that file as `pandas.read_csv` gives it: some columns still text, some typed.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.base import BaseEstimator

from id3core.errors import InputError
from id3core.estimator import frames, inputs
from id3core.ingest.formats.cells import Cells, ColumnFacts, Layout, from_arrow, in_one_file
from id3core.ingest.names import Names
from id3core.ingest.parse.categories import lookups, with_unseen
from id3core.ingest.parse.column import ColumnCells, without_markers
from id3core.ingest.parse.markers import PANDAS_MARKERS
from id3core.ingest.parse.read import read_column
from id3core.ingest.parse.values import read_category
from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.intervals import is_long, spell
from id3core.table.spec import ColumnSpec, Value
from id3core.table.table import MISSING, Column
from id3core.threads import parallel_map, threads_for_columns
from id3core.wording import all_quoted

TOLERANCE = 1e-12  # relative; `read_csv` errs by less
_lookups = lru_cache(maxsize=1024)(lookups)  # for callers who predict one row at a time


def read_columns(
    estimator: BaseEstimator, frame: pd.DataFrame, model: Model, threads: int
) -> tuple[Column, ...]:
    """The attributes that the model tests."""
    tested, specs = model.tree.tested_attributes.tolist(), model.tested()
    if inputs.is_matched_by_name(estimator, frame):
        series = [_named(frame, spec.name) for spec in specs]
    else:
        series = inputs.by_position(estimator, frame, tested)

    def read(at: int) -> Column:
        return (_categories if specs[at].kind == "categorical" else _ordered)(series[at], specs[at])

    return tuple(parallel_map(read, range(len(specs)), threads_for_columns(len(frame), threads)))


def read_labels(y: Any, classes: Sequence[Value]) -> list[str]:
    known = lookups(ColumnSpec("y", "categorical", tuple(classes)))
    return [str(read_category(label, *known)) for label in np.ravel(np.asarray(y, object))]


def _named(frame: pd.DataFrame, name: str) -> pd.Series:
    if name in frame.columns and frame.columns.is_unique:
        return frame[name]
    names = Names([str(each) for each in frame.columns], "X")
    return frame.iloc[:, names.position(name, "the tree needs")]


def _categories(series: pd.Series, spec: ColumnSpec) -> Column:
    codes, found = series.array.factorize()
    values, known = np.asarray(found, object).tolist(), _lookups(spec)
    try:
        labels = [read_category(value, *known) for value in values]
    except ValueError as error:
        raise InputError(f'In "{spec.name}", {error} With pandas, give `dtype=str`.') from error
    if (is_nan := codes == MISSING).any():
        labels.append(_meaning_of_nan(spec, values))
        codes = np.where(is_nan, len(values), codes)
    return with_unseen(spec, labels, codes)


def _meaning_of_nan(spec: ColumnSpec, found: Sequence[Value]) -> Value | None:
    """No value, unless pandas may have made NaN of a category, such as the region NA."""
    meanings = _lookups(spec).by_text
    lost = {meanings.get(text) for text in PANDAS_MARKERS} - {None}
    if not lost or PANDAS_MARKERS.intersection(found):
        return None
    advice = 'Read the file with `keep_default_na=False`, or write "" for no value.'
    if len(lost) > 1 or None in meanings.values():
        raise InputError(
            f'"{spec.name}" holds NaN, which may be no value, or what pandas made of the '
            f"category {all_quoted(sorted(map(str, lost)))}. {advice}"
        )
    (category,) = lost
    warnings.warn(
        f'NaN in "{spec.name}" is taken as "{category}", which pandas reads as NaN. {advice}',
        stacklevel=2,
    )
    return category


def _ordered(series: pd.Series, spec: Attribute) -> Column:
    held = frames.kind_of(series)
    if spec.kind == held == "date":
        (moments,) = frames.to_columns([series], [spec.name], ["date"])
        return Column(spec, without_markers(moments.data, spec))
    if spec.kind == held == "numeric":
        typed = pa.array(series.infer_objects(), from_pandas=True)
        cells, facts = from_arrow(
            typed if isinstance(typed, pa.ChunkedArray) else pa.chunked_array([typed])
        )
    else:
        codes, values = series.array.factorize()
        codes = np.where(codes == MISSING, len(values), codes).astype(np.int32)  # the empty text
        texts = pa.array([*(_as_text(value, spec) for value in values), ""])
        coded = pa.DictionaryArray.from_arrays(codes, texts)
        cells, facts = pa.chunked_array([coded]), ColumnFacts()
    rows = in_one_file(np.arange(1, len(series) + 1))
    table = Cells(["X"], [spec.name], [cells], [facts], rows, Layout("frame"))
    column = read_column(ColumnCells(table, 0, spec.name), spec).column
    if series.dtype != np.float64:
        return column
    _refuse_thousands_as_fractions(column.data, spec)
    return replace(column, data=_onto_long_edges(column.data, spec.edges or ()))


def _as_text(value: object, spec: ColumnSpec) -> str:
    if isinstance(value, timedelta):
        return spell(value.total_seconds(), spec.kind)
    if isinstance(value, float):
        return spell(value, "numeric").replace(".", spec.decimal or ".")
    return str(value)


def _refuse_thousands_as_fractions(numbers: np.ndarray, spec: ColumnSpec) -> None:
    """`read_csv` takes 2.900 for 2.9, and gives floats where whole numbers would be integers."""
    had_only_thousands = "0.0" in spec.forms and not any("," in form for form in spec.forms)
    may_be_misread = np.any(np.abs(numbers) < 1000) and not np.any(np.abs(numbers) >= 1000)
    if spec.decimal == "," and had_only_thousands and may_be_misread:
        raise InputError(
            f'"{spec.name}" holds floats, but its training file had whole numbers such as 2.900 '
            'for 2900. Read the file with `thousands="."` or `dtype=str`.'
        )


def _onto_long_edges(numbers: np.ndarray, edges: Sequence[float]) -> np.ndarray:
    """`read_csv` gets a long number's last digits wrong, which may lift it off a bin's edge."""
    for edge in filter(is_long, edges):
        numbers = np.where(np.abs(numbers - edge) <= abs(edge) * TOLERANCE, edge, numbers)
    return numbers
