"""Leave out what is not part of the table: blank rows, repeated headers, totals, empty margins."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3core.ingest.formats.cells import Cells, Request, as_text, equals
from id3core.ingest.formats.header_rows import count_subheaders, refuse_values_as_header, row_of
from id3core.wording import counted, listed

_TOTAL = re.compile(r"\s*((grand )?totals?|sum)\s*:?\s*", re.IGNORECASE)
_CURRENCY_OR_UNIT = re.compile(r"[$€£¥₹]|\D+$")
_GROUPING = {".": re.compile(r"[,'\s]"), ",": re.compile(r"[.'\s]")}  # by the decimal mark
ROUNDING = 1e-3  # a spreadsheet sums its numbers before it rounds them for display


def without_strays(cells: Cells, request: Request) -> Cells:
    if not cells.layout.is_free_form:
        return cells
    if len(cells.names) > 1:
        cells = _without(cells, _blank_rows(cells), "blank row")
        cells = _without(cells, _repeated_headers(cells), "repeated header")
    if cells.layout.header_line:
        refuse_values_as_header(cells, request)
        cells = _without_subheaders(cells, count_subheaders(cells, request))
    if _ends_with_totals(cells):
        cells = _without(cells, np.array([len(cells) - 1]), "totals row")
    kept = [
        at
        for at, (name, column) in enumerate(zip(cells.names, cells.columns, strict=True))
        if name or not equals(column, "").all()
    ]
    return cells.select(kept)


def _without_subheaders(cells: Cells, count: int) -> Cells:
    rows = tuple(row_of(cells, row) for row in range(count))
    advice = " If that is wrong, set `header_rows: 1`."
    return replace(_without(cells, np.arange(count), "further header row", advice), subheaders=rows)


def _without(cells: Cells, rows: np.ndarray, noun: str, advice: str = "") -> Cells:
    if not len(rows):
        return cells
    note = (
        f"Skipped {counted(len(rows), noun)}, on line {listed(cells.origin.line[rows].tolist())}."
    )
    cells = replace(cells, notes=[*cells.notes, note + advice])
    kept = np.ones(len(cells), bool)
    kept[rows] = False
    return cells.filter(kept)


def _blank_rows(cells: Cells) -> np.ndarray:
    rows = _rows_equal_to(cells, [""] * len(cells.names))
    if cells.text and len(rows):  # a line of only delimiters is a row
        lines = cells.text.split(b"\n")
        return rows[[not lines[line - 1].strip(b" ") for line in cells.origin.line[rows]]]
    return rows


def _repeated_headers(cells: Cells) -> np.ndarray:
    """Rows that equal the header, unless each name is an ordinary value of its column."""
    rows = _rows_equal_to(cells, cells.names)
    named = zip(cells.columns, cells.names, strict=True)
    if len(rows) and all(equals(column, name).sum() > len(rows) for column, name in named):
        return rows[:0]
    return rows


def _rows_equal_to(cells: Cells, texts: Sequence[str]) -> np.ndarray:
    rows = np.flatnonzero(equals(cells.columns[0], texts[0]))
    for column, text in zip(cells.columns[1:], texts[1:], strict=True):
        if len(rows):
            rows = rows[equals(column.take(rows), text)]
    return rows


def _ends_with_totals(cells: Cells) -> bool:
    """Whether the last row calls itself a total, and some number in it is one."""
    if len(cells) < 3:
        return False
    last = (column[-1].as_py() for column in cells.columns)
    if not _TOTAL.fullmatch(next(filter(str.strip, last), "")):
        return False
    for column in cells.columns:
        texts = as_text(column).to_pylist()
        for mark in ".,":
            *above, total = (_digits(text, mark) for text in texts)
            if total and math.isclose(sum(above), total, rel_tol=ROUNDING):
                return True
    return False


def _digits(text: str, mark: str) -> float:
    """A number's value, near enough to recognise a sum; zero for anything else."""
    bare = _CURRENCY_OR_UNIT.sub("", text).replace("(", "-")
    try:
        return float(_GROUPING[mark].sub("", bare).replace(mark, "."))
    except ValueError:
        return 0.0
