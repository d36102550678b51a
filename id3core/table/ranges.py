"""The range of a column of numbers or dates, and a note on new values that lie far outside it."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from id3core.table.intervals import spell
from id3core.table.spec import Kind
from id3core.table.table import Column
from id3core.threads import blocks
from id3core.wording import counted

Range = tuple[float, float]  # the least value and the greatest

BLOCK_ROWS = 10_000
FEWEST_FOR_A_SHIFT = 20


def value_ranges(columns: Sequence[Column]) -> list[Range | None]:
    """None stands for a column of categories, or one without values."""
    ordered = {at: each.data for at, each in enumerate(columns) if each.kind != "categorical"}
    lows, highs = [np.inf] * len(columns), [-np.inf] * len(columns)
    # Columns may be views of one array, of which a block stays in the processor's cache.
    for rows in blocks(max(map(len, ordered.values()), default=0), BLOCK_ROWS):
        for at, numbers in ordered.items():
            lows[at] = np.fmin.reduce(numbers[rows], initial=lows[at])
            highs[at] = np.fmax.reduce(numbers[rows], initial=highs[at])
    # Adding 0 makes 0 of −0, as writing a table does.
    return [
        (float(low) + 0.0, float(high) + 0.0) if low <= high else None
        for low, high in zip(lows, highs, strict=True)
    ]


def range_notes(columns: Sequence[Column], known: Sequence[Range | None]) -> list[str]:
    """A note for each column that has left the range that training knew for it."""
    notes = []
    for column, before, now in zip(columns, known, value_ranges(columns), strict=True):
        if before and now and (now[0] < before[0] or now[1] > before[1]):
            notes.append(_range_note(column, *before))
    return [note for note in notes if note]


def _range_note(column: Column, low: float, high: float) -> str | None:
    """A value is far if it is further from the range than the range is wide.

    A column in a larger unit shrinks towards 0 and is never that far, but most of it is outside.
    """
    if low == high:  # no width to measure by
        return None
    numbers, width = column.data, high - low
    outside = numbers[(numbers < low) | (numbers > high)]
    far = outside[(outside < low - width) | (outside > high + width)]
    n_present = np.count_nonzero(~np.isnan(numbers))
    has_shifted = len(outside) >= FEWEST_FOR_A_SHIFT and 2 * len(outside) > n_present
    if not (len(far) or has_shifted):
        return None
    strays, where = (far, "far outside") if len(far) else (outside, "outside")
    first, last, example = (_spelled(each, column.kind) for each in (low, high, strays[0]))
    return (
        f'"{column.name}" has {counted(len(strays), "value")} {where} the range of the training '
        f"rows, {first} to {last}, such as {example}. A tree treats such a value as the nearest "
        "one that it knows."
    )


def _spelled(number: float, kind: Kind) -> str:
    with suppress(OverflowError):  # a date past the year 9999
        return spell(float(number), kind)
    return spell(number, "numeric")
