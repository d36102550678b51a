"""Notice what a later column holds that training's did not: new categories, or far-off numbers."""

from contextlib import suppress

import numpy as np

from id3core.table.intervals import spell
from id3core.table.spec import ColumnSpec, Kind
from id3core.table.table import Column
from id3core.wording import all_quoted, counted

Range = tuple[float, float]  # the least value and the greatest

FEWEST_FOR_A_SHIFT = 20
VALUES_SHOWN = 3


def value_range(column: Column) -> Range | None:
    """None stands for a column of categories, or one without values."""
    if column.kind == "categorical":
        return None
    low = np.fmin.reduce(column.data, initial=np.inf)
    high = np.fmax.reduce(column.data, initial=-np.inf)
    # Adding 0 makes 0 of −0, as writing a table does.
    return (float(low) + 0.0, float(high) + 0.0) if low <= high else None


def unseen_note(column: Column, trained: ColumnSpec, known: Range | None) -> str | None:
    if trained.kind == "categorical":
        return _category_note(column, trained)
    return _range_note(column, known)


def _category_note(column: Column, trained: ColumnSpec) -> str | None:
    if column.values == trained.values:
        return None
    markers = (text for text, value in trained.spellings if value is None)
    known = {*trained.values, *markers}
    is_new = np.array([*(value not in known for value in column.values), False])  # last, MISSING
    if not is_new.any():
        return None
    codes = column.data[is_new.take(column.data)]
    if not len(codes):  # a categorical may list values that no row has
        return None
    values = [column.values[code] for code in np.unique(codes).tolist()]
    return (
        f'"{column.name}" has {counted(len(codes), "row")} with a category that training never '
        f"saw: {all_quoted(values, VALUES_SHOWN)}."
    )


def _range_note(column: Column, known: Range | None) -> str | None:
    """A note if the column has left the range that training knew for it.

    A value is far if it is further from the range than the range is wide. A column in a larger
    unit shrinks towards 0 and is never that far, but most of it is outside.
    """
    if known is None or known[0] == known[1]:  # no width to measure by
        return None
    numbers, (low, high) = column.data, known
    outside = numbers[(numbers < low) | (numbers > high)]
    if not len(outside):
        return None
    width = high - low
    far = outside[(outside < low - width) | (outside > high + width)]
    if not (len(far) or _has_shifted(numbers, len(outside))):
        return None
    strays, where = (far, "far outside") if len(far) else (outside, "outside")
    first, last, example = (_spelled(each, column.kind) for each in (low, high, strays[0]))
    return (
        f'"{column.name}" has {counted(len(strays), "value")} {where} the range of the training '
        f"rows, {first} to {last}, such as {example}. A tree treats such a value as the nearest "
        "one that it knows."
    )


def _has_shifted(numbers: np.ndarray, n_outside: int) -> bool:
    if n_outside < FEWEST_FOR_A_SHIFT:
        return False
    n_present = len(numbers) - np.count_nonzero(np.isnan(numbers))
    return bool(2 * n_outside > n_present)


def _spelled(number: float, kind: Kind) -> str:
    with suppress(OverflowError):  # a date past the year 9999
        return spell(float(number), kind)
    return spell(number, "numeric")
