"""One column's cells: their distinct spellings, and errors that name a cell's line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa

from id3core.errors import InputError, setting
from id3core.ingest.formats.cells import TEXT_CODES, Cells, factorise
from id3core.ingest.parse import CellError
from id3core.ingest.parse.markers import marker_numbers
from id3core.ingest.parse.numbers import MARK_NAMES, Numbers, looks_like_number, read_plain, unit_in
from id3core.ingest.parse.values import OTHER_MARK, fold, parse_number
from id3core.table.spec import ColumnSpec
from id3core.table.table import Column
from id3core.wording import counted, quoted

Result = TypeVar("Result")

NOUNS = {"numeric": "number", "date": "date", "time": "time"}
MOST_MARKERS = 5  # that a message offers
TICKS_A_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


class Parsed(NamedTuple):
    column: Column  # its spec has what the cells showed, such as their categories or unit
    notes: Sequence[str] = ()


def without_markers(values: np.ndarray, spec: ColumnSpec) -> np.ndarray:
    return (
        np.where(np.isin(values, marker_numbers(spec)), np.nan, values) if spec.missing else values
    )


class ColumnCells:
    def __init__(self, cells: Cells, position: int, name: str) -> None:
        self.raw, self.facts, self.name = cells.columns[position], cells.facts[position], name
        self._cells = cells
        # Programs that write a decimal comma separate fields with semicolons.
        self.point_is_usual = cells.layout.delimiter != "semicolon"
        # Not cached_property, which before Python 3.12 lets only one thread compute at a time.
        self.coded = cache(partial(factorise, self.raw))

    @property
    def is_text(self) -> bool:
        return self.raw.type in (TEXT_CODES, pa.string())

    def of_spellings(self, read: Callable[[pa.Array], Result]) -> Result:
        spellings, codes = self.coded()
        try:
            return read(spellings)
        except CellError as error:
            raise self.fault(int(np.argmax(codes == error.at)), str(error)) from error

    def by_spelling(self, read: Callable[[pa.Array], Numbers]) -> Numbers:
        each, (_, codes) = self.of_spellings(read), self.coded()
        unread = each.unread.take(codes) if each.unread.any() else np.zeros(len(codes), bool)
        return replace(each, values=each.values.take(codes), unread=unread)

    def plain_numbers(self, spec: ColumnSpec, with_point: bool) -> Numbers | None:
        """The quick way: numbers that are stored as such or, `with_point`, written plainly."""
        values: np.ndarray | None
        if not self.is_text:
            values = self._stored_numbers(spec)
        elif not with_point:
            return None
        elif self.raw.type == TEXT_CODES:
            spellings, codes = self.coded()
            values = None if (each := read_plain(spellings)) is None else each.take(codes)
        else:
            values = read_plain(self.raw)
        return None if values is None else Numbers(spec, values, np.zeros(len(values), bool))

    def _stored_numbers(self, spec: ColumnSpec) -> np.ndarray:
        if not pa.types.is_duration(self.raw.type):
            return self.raw.cast(pa.float64(), safe=False).to_numpy()
        ticks = self.raw.cast(pa.int64()).cast(pa.float64(), safe=False).to_numpy()
        return ticks if spec.counts_ticks else ticks / TICKS_A_SECOND[self.raw.type.unit]

    def checked(self, numbers: Numbers, other_remedies: str = "") -> Column:
        """The column, unless a cell could not be read or is infinite."""
        if numbers.unread.any():
            raise self._unread(numbers, other_remedies)
        values = without_markers(numbers.values, numbers.spec)
        if (infinite := np.isinf(values)).any():
            text = self.text(row := int(infinite.argmax()))
            raise self.fault(
                row,
                f"holds {quoted(text)}, which is not a finite number. Correct it, or set "
                f"{setting('missing', [text])}.",
            )
        return Column(numbers.spec, values)

    def _unread(self, numbers: Numbers, other_remedies: str) -> InputError:
        spec, rows = numbers.spec, np.flatnonzero(numbers.unread)
        text, mark = self.text(rows[0]), spec.decimal or "."
        spellings, codes = self.coded()
        strays = spellings.take(np.unique(codes[rows])[:MOST_MARKERS]).to_pylist()
        markers = setting("missing", sorted(set(map(str.strip, strays))))
        form, remedy = "", f"if it means no value, set {markers}"
        if spec.kind == "date":
            form = f" in the form {spec.date_format}"
            remedy += "; or, if all are in another form, set `date_format`"
        elif spec.kind == "numeric" and not np.isnan(parse_number(fold(text), OTHER_MARK[mark])):
            form = f" with {MARK_NAMES[mark]}"
            remedy = f"if all have the other mark, set {setting('decimal', OTHER_MARK[mark])}"
        elif spec.kind == "numeric" and looks_like_number(text) and unit_in(text) != spec.unit:
            form = f' with the unit "{spec.unit}"' if spec.unit else " with no unit"
        are_first_rows = rows[-1] == len(rows) - 1 and len(rows) < min(len(codes), 4)
        if are_first_rows and self._cells.layout.header_line:
            n_rows = 1 + len(self._cells.subheaders) + len(rows)
            remedy = f"if it is part of the header, set `header_rows: {n_rows}`; or, {remedy}"
        return self.fault(
            rows[0],
            f"holds {NOUNS[spec.kind]}s{form}, but {quoted(text)} is not one"
            + (
                f" (nor can {counted(len(rows) - 1, 'further value')} be read)"
                if rows[1:].size
                else ""
            )
            + f". Correct it; or, {remedy}{other_remedies}.",
        )

    def text(self, row: int) -> str:
        return str(self.raw[row].as_py()).strip()

    def fault(self, row: int, message: str) -> InputError:
        return InputError(f'{self._cells.place(row)}: the column "{self.name}" {message}')
