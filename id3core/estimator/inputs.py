"""Check what scikit-learn's conventions let a caller pass, and turn it into columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from id3core.errors import InputError, did_you_mean
from id3core.estimator.frames import categorical, to_columns, without_unused
from id3core.ingest.parse.markers import ALWAYS_MISSING, PANDAS_MARKERS
from id3core.model.encoder import Attribute
from id3core.model.option_values import HEAVIEST
from id3core.table.distribution import check_numeric_target
from id3core.table.spec import ColumnSpec
from id3core.table.table import MISSING, Column

Fit = TypeVar("Fit", bound=Callable)

MAX_CLASSES = 2**16 - 1


def all_or_nothing(fit: Fit) -> Fit:
    """A fit that fails leaves the estimator as it was, though scikit-learn's checks change it."""

    @wraps(fit)
    def guarded(estimator: BaseEstimator, *arguments: Any, **keywords: Any) -> Any:
        before = dict(vars(estimator))
        try:
            return fit(estimator, *arguments, **keywords)
        except BaseException:
            vars(estimator).clear()
            vars(estimator).update(before)
            raise

    return cast(Fit, guarded)


def _as_given(values: Any) -> Any:
    """Left to itself, numpy would turn a list's numbers and NaNs beside strings into strings."""
    return np.array(values, dtype=object) if isinstance(values, list | tuple) else values


def as_frame(X: Any, fitted: Any = None) -> pd.DataFrame:
    """X as a DataFrame. Columns named by numbers are put in the order that `fitted` saw,
    since scikit-learn's conventions match only names that are strings."""
    if hasattr(X, "to_pandas"):  # Polars and Arrow
        X = X.to_pandas()
    if isinstance(X, pd.DataFrame):
        seen = getattr(fitted, "_unnamed_columns", None)
        is_reordered = seen and seen != list(X) and set(seen) == set(X)
        return X[seen] if is_reordered else X
    return pd.DataFrame(check_array(_as_given(X), dtype=None, ensure_all_finite=False), copy=False)


def default_names(n_columns: int) -> list[str]:
    return [f"x{index}" for index in range(n_columns)]


def training_columns(estimator: Any, X: Any, threads: int) -> tuple[Column, ...]:
    """All of X's columns. Also sets `n_features_in_` and `feature_names_in_`."""
    frame = as_frame(X)
    if 0 in frame.shape:
        raise InputError(f"X has the shape {frame.shape}, but needs a row and a column at least.")
    _refuse_repeated_names(frame.columns)
    validate_data(estimator, frame, skip_check_array=True)
    unnamed = isinstance(X, pd.DataFrame) and not hasattr(estimator, "feature_names_in_")
    estimator._unnamed_columns = list(X) if unnamed else None
    names = list(getattr(estimator, "feature_names_in_", default_names(frame.shape[1])))
    columns = to_columns([series for _, series in frame.items()], names, threads=threads)
    return tuple(_with_markers(without_unused(column)) for column in columns)


def _with_markers(column: Column) -> Column:
    """The file behind a frame wrote its NaNs as text, which the model may meet in a later file."""
    if column.kind != "categorical" or column.data.min() != MISSING:
        return column
    markers = sorted({*ALWAYS_MISSING, *PANDAS_MARKERS}.difference(column.values))
    spellings = tuple((marker, None) for marker in markers)
    return Column(replace(column.spec, spellings=spellings), column.data)


def matching_columns(
    estimator: BaseEstimator,
    frame: pd.DataFrame,
    attributes: Sequence[Attribute],
    wanted: Sequence[int],
    threads: int,
) -> tuple[Column, ...]:
    """The wanted attributes' columns: by name if both sides have names, otherwise by position."""
    names = [attributes[index].name for index in wanted]
    if is_matched_by_name(estimator, frame):
        if not frame.columns.is_unique:
            _refuse_repeated_names(frame.columns[frame.columns.isin(names)])
        for name in names:
            if name not in frame.columns:
                raise InputError(f'X has no column "{name}".{did_you_mean(name, frame.columns)}')
        series = [frame[name] for name in names]
    else:
        series = by_position(estimator, frame, wanted)
    columns = to_columns(series, names, [attributes[index].kind for index in wanted], threads)
    for index, column in zip(wanted, columns, strict=True):
        before, now = _value_types(attributes[index]), _value_types(column.spec)
        if before and now and not before & now:  # every row would silently be a fallback
            raise InputError(
                f'"{column.name}" held {before.pop()} in training, but now holds {now.pop()}.'
            )
    return columns


def is_matched_by_name(estimator: BaseEstimator, frame: pd.DataFrame) -> bool:
    return hasattr(estimator, "feature_names_in_") and any(
        isinstance(c, str) for c in frame.columns
    )


def by_position(
    estimator: BaseEstimator, frame: pd.DataFrame, wanted: Sequence[int]
) -> list[pd.Series]:
    validate_data(estimator, frame, skip_check_array=True, reset=False)
    return [frame.iloc[:, index] for index in wanted]


def _value_types(spec: ColumnSpec) -> set[str]:
    """Categories with no order are sorted with numbers before text, so the two ends tell."""
    telling = spec.values if spec.is_ordered else (*spec.values[:1], *spec.values[-1:])
    return {"text" if isinstance(value, str) else "numbers" for value in telling}


def _refuse_repeated_names(names: pd.Index) -> None:
    if not names.is_unique:
        raise InputError(f'X has more than one column named "{names[names.duplicated()][0]}".')


def _per_row(values: Any, what: str, n_rows: int) -> pd.Series:
    if not isinstance(values, pd.Series):
        array = _as_given(values)
        array = array if isinstance(array, pd.Categorical) else column_or_1d(array, warn=True)
        values = pd.Series(array, copy=False).infer_objects()
    if len(values) != n_rows:
        raise InputError(f"X has {n_rows} rows, but {what} has {len(values)}.")
    return values


def _given_target(y: Any, n_rows: int) -> pd.Series:
    if y is None:
        raise InputError("this estimator requires y to be passed, but the target y is None.")
    return _per_row(y, "y", n_rows)


def numeric_target(y: Any, n_rows: int) -> Column:
    series = _given_target(y, n_rows)
    (target,) = to_columns(
        [series], ["y" if series.name is None else str(series.name)], ["numeric"]
    )
    if (missing := np.isnan(target.data)).any():
        raise InputError(f"y contains NaN or another missing value, in row {missing.argmax()}.")
    check_numeric_target(target)
    return target


def target_column(y: Any, n_rows: int) -> tuple[Column, np.ndarray]:
    """The target, and its classes in the labels' own type."""
    series = _given_target(y, n_rows)
    target = categorical("class" if series.name is None else str(series.name), series)
    if target.data.min() == MISSING:
        raise InputError(f"y contains NaN or another missing label, in row {target.data.argmin()}.")
    if any(isinstance(value, float) and not value.is_integer() for value in target.values):
        raise InputError(
            "Unknown label type: y is continuous, or holds infinity; it needs classes. "
            "To predict a number, use TreeRegressor."
        )
    target = without_unused(target)
    example = np.empty(len(target.values), np.intp)
    example[target.data] = np.arange(n_rows)
    if len(target.values) > MAX_CLASSES:
        raise InputError(f"y has {len(target.values):,} classes; the limit is {MAX_CLASSES:,}.")
    return target, np.asarray(series.array.take(example).tolist(), _label_type(series))


def _label_type(series: pd.Series) -> np.dtype | None:
    dtype = series.dtype.categories.dtype if series.dtype == "category" else series.dtype
    return np.dtype(getattr(dtype, "numpy_dtype", dtype) if dtype.kind in "biuf" else object)


def row_weights(weights: Any, n_rows: int) -> np.ndarray | None:
    if weights is None:
        return None
    weights = check_array(weights, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (n_rows,):
        raise InputError(f"X has {n_rows} rows, but sample_weight has the shape {weights.shape}.")
    if weights.min() < 0 or weights.max() == 0:
        raise InputError("sample_weight must have no negative weight, and not all may be zero.")
    if weights.max() > HEAVIEST:
        raise InputError(f"sample_weight has {weights.max():g}, and the limit is {HEAVIEST:g}.")
    # Pruning reads weights as numbers of rows, and would take shares that sum to 1 for one row.
    return weights / min(weights[weights > 0].mean(), 1)


def row_groups(groups: Any, n_rows: int) -> np.ndarray | None:
    if groups is None:
        return None
    return pd.factorize(_per_row(groups, "groups", n_rows), use_na_sentinel=False)[0]
