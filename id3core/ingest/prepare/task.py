"""Tell a target of numbers to predict from one of classes, and read those numbers."""

import re

import numpy as np

from id3core.ingest.limits import MAX_CLASSES
from id3core.ingest.parse.column import NOUNS, ColumnCells, Parsed
from id3core.ingest.parse.guess import ColumnGuesser
from id3core.ingest.parse.numbers import has_fractions
from id3core.table.read import has_value
from id3core.table.table import MISSING, Column
from id3core.wording import counted, quoted

MOST_WHOLE_GRADES = 20
MOST_FRACTIONAL_GRADES = 10
MOST_CODES = 3  # so few numbers, such as 0, 1 and 2, are seldom a quantity
IF_CLASSES = "if each value is a class, set `task: classification`"
_STARTS_AS_NUMBER = re.compile(r"\W*\d")


def require_numbers(guesser: ColumnGuesser, cells: ColumnCells) -> Parsed:
    """For a target that `task` says to be a number."""
    if (kind := guesser.likely_kind()) == "numeric":
        return guesser.as_kind("numeric")
    labels = guesser.as_categories().column
    row = int(has_value(labels).argmax())
    held = "text" if kind == "categorical" else f"{NOUNS[kind]}s"
    raise cells.fault(
        row,
        f"holds {held}, such as {quoted(cells.text(row))}, but `task: regression` needs numbers. "
        f"Choose another `target`; or, {IF_CLASSES}.",
    )


def if_continuous(guesser: ColumnGuesser, cells: ColumnCells) -> Parsed | None:
    """The target as numbers, if most of its cells are measurements. The others are then errors."""
    if guesser.likely_kind() == "categorical":
        return None
    rough = guesser.rough_numbers()
    numbers = rough.values[~np.isnan(rough.values)]
    values, counts = np.unique(numbers, return_counts=True)
    if len(numbers) <= rough.unread.sum() or not _are_measurements(values, counts):
        return None
    if code := guesser.padded_code(rough):
        raise cells.fault(
            _first_row_with(code, cells),
            f"holds {quoted(code)}, which is padded with zeros like a code. If it holds "
            f"measurements, set `task: regression`; or, {IF_CLASSES}.",
        )
    column, notes = guesser.as_kind("numeric", f"; or, {IF_CLASSES}")
    note = (
        f'The target "{cells.name}" is continuous ({counted(len(values), "value")}), so this is '
        f"regression. For three classes of equal size, set `relabel: 3`; or, {IF_CLASSES}."
    )
    return Parsed(column, [note, *notes])


def doubts_about_classes(classes: Column, guesser: ColumnGuesser, cells: ColumnCells) -> list[str]:
    """Notes on classes that nobody asked for and that may be a quantity. Dates are refused."""
    labels = [str(label) for label in classes.values]
    sizes = np.bincount(classes.data[classes.data != MISSING])
    if (kind := guesser.likely_kind()) in ("date", "time"):
        if not _are_many_and_rare(sizes):
            return []
        raise cells.fault(
            int(has_value(classes).argmax()),
            f"holds {len(labels):,} different {NOUNS[kind]}s, but a target is a class or a number. "
            f"Predict a number, such as the days or minutes until then; or, {IF_CLASSES}.",
        )
    n_like_numbers = sum(bool(_STARTS_AS_NUMBER.match(label)) for label in labels)
    if len(labels) <= MOST_CODES or n_like_numbers <= len(labels) / 2:
        return []
    taken = f'Took the {len(labels):,} values of "{classes.name}" as classes'
    if not (unread := guesser.rough_numbers().unread).any():
        return [f"{taken}. To predict it as a number, set `task: regression`."]
    if len(labels) <= MOST_WHOLE_GRADES:
        return []
    return [
        f"{taken}, as {quoted(cells.text(int(unread.argmax())))} is not a number, or has a unit "
        "that others lack. For regression, correct such cells or list them under `missing`."
    ]


def _are_measurements(values: np.ndarray, counts: np.ndarray) -> bool:
    """Numbers are measurements, not classes, if they are many or some occur only once."""
    if not has_fractions(values):
        return _are_many_and_rare(counts)
    are_mostly_distinct = counts.sum() > 4 and len(values) > counts.sum() / 2
    return len(values) > MOST_FRACTIONAL_GRADES or are_mostly_distinct


def _are_many_and_rare(counts: np.ndarray) -> bool:
    return len(counts) > MAX_CLASSES or (len(counts) > MOST_WHOLE_GRADES and counts.min() == 1)


def _first_row_with(text: str, cells: ColumnCells) -> int:
    spellings, codes = cells.coded()
    is_it = np.array([spelling.strip() == text.strip() for spelling in spellings.to_pylist()])
    return int(is_it[codes].argmax())
