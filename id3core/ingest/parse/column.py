"""Give one column of cells its kind and its values."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.errors import InputError
from id3core.ingest.formats.cells import TEXT_CODES, Cells, factorise
from id3core.ingest.parse import CellError
from id3core.ingest.parse.categories import full_stop_twins, label_spellings, recoded
from id3core.ingest.parse.dates import looks_like_date, read_dates
from id3core.ingest.parse.markers import ALWAYS_MISSING, NOT_A_NUMBER, NOT_AVAILABLE
from id3core.ingest.parse.numbers import (
    Numbers,
    folded,
    looks_like_number,
    read_numbers,
    without_markers,
)
from id3core.table.spec import ColumnSpec
from id3core.table.table import Column
from id3core.wording import all_quoted, counted, quoted

SAMPLE = 1000
FEW_VALUES = 10


class Parsed(NamedTuple):
    column: Column  # its spec has what the cells showed, such as their categories or unit
    notes: Sequence[str] = ()


class ColumnParser:
    """Parses the column at `position`, by what `spec` says of it."""

    def __init__(self, cells: Cells, position: int, spec: ColumnSpec) -> None:
        self._cells, self._raw, self._spec = cells, cells.columns[position], spec
        self._doubts: list[str] = []
        # Not cached_property, which before Python 3.12 lets only one thread compute at a time.
        self._coded = cache(partial(factorise, self._raw))

    def read(self) -> Parsed:
        """As the spec's kind. A cell that is not of that kind is an error."""
        if self._spec.kind == "categorical":
            return self.read_categories()
        if self._spec.kind == "date":
            return self._as_dates(self._all_read(self._dates(), "date", is_guess=False))
        return self._as_numbers(self._all_read(self._numbers(), "number", is_guess=False))

    def guess_ordered(self) -> Parsed | None:
        """As dates or numbers, if that is what the cells hold."""
        sample = self._sample()
        if sum(map(looks_like_date, sample)) > len(sample) / 2:
            dates = self._dates()
            if self._is_of_kind(dates, "date"):
                return self._as_dates(self._all_read(dates, "date", is_guess=True))
        elif not sample or any(map(looks_like_number, sample)):
            numbers = self._numbers()
            if self._is_of_kind(numbers, "number"):
                return self._as_numbers(self._all_read(numbers, "number", is_guess=True))
        return None

    def read_categories(self) -> Parsed:
        """Categories that the spec has already are spelled as it spells them."""
        known = [str(value) for value in self._spec.values]
        spellings, codes = self._coded()
        texts = spellings.to_pylist()
        markers = [*self._spec.missing, *_markers_among_numbers(texts, known)]
        try:
            labels, merged = label_spellings(texts, codes, markers, self._spec.case, known)
        except CellError as error:
            raise self._fault(int(np.argmax(codes == error.at)), str(error)) from error
        values = sorted({label for label in labels if label is not None})
        column = recoded(self._spec, labels, codes, values)
        notes = [*self._doubts, *([f'In "{self._spec.name}", read {merged}.'] if merged else [])]
        if stops := full_stop_twins(column.values):
            notes.append(
                f'"{self._spec.name}" has {all_quoted(stops, 5)} with and without the full stop, '
                "as different values."
            )
        return Parsed(column, notes)

    def count_text(self) -> tuple[int, int]:
        """The numbers of missing and of distinct values, without the cost of making categories."""
        spellings, codes = self._coded()
        keys = folded(spellings)
        markers = folded(pa.array([*ALWAYS_MISSING, *self._spec.missing]))
        is_missing = np.asarray(pc.is_in(keys, markers))
        if self._spec.case == "keep":
            keys = pc.utf8_trim_whitespace(spellings)
        return int(np.count_nonzero(is_missing.take(codes))), len(
            pc.unique(keys.filter(~is_missing))
        )

    def _sample(self) -> list[str]:
        """Spellings from all along the column, without the missing ones."""
        if self._raw.type == TEXT_CODES or len(self._raw) <= SAMPLE:
            texts = self._coded()[0][:: max(1, len(self._coded()[0]) // 100)].to_pylist()
        else:
            rows = range(0, len(self._raw), len(self._raw) // 50)
            texts = [str(self._raw[row].as_py()) for row in rows]
        markers = {*ALWAYS_MISSING, *NOT_A_NUMBER, *map(str.lower, self._spec.missing)}
        return [text for text in texts if text.strip().lower() not in markers]

    def _numbers(self) -> Numbers:
        if self._raw.type not in (TEXT_CODES, pa.string()):
            values = self._raw.cast(pa.float64(), safe=False).to_numpy()
            return without_markers(Numbers(values, np.zeros(len(values), bool)), self._spec.missing)
        if self._raw.type == TEXT_CODES:
            return self._by_spelling(lambda texts: read_numbers(texts, self._spec, self._cells))
        try:
            return read_numbers(self._raw, self._spec, self._cells)
        except CellError as error:
            raise self._fault(error.at, str(error)) from error

    def _dates(self) -> Numbers:
        preferred = self._spec.given_date_format or self._spec.date_format
        return self._by_spelling(lambda texts: read_dates(texts, self._spec.missing, preferred))

    def _by_spelling(self, read: Callable[[pa.Array], Numbers]) -> Numbers:
        spellings, codes = self._coded()
        try:
            each = read(spellings)
        except CellError as error:
            raise self._fault(int(np.argmax(codes == error.at)), str(error)) from error
        unread = each.unread.take(codes) if each.unread.any() else np.zeros(len(codes), bool)
        return replace(each, values=each.values.take(codes), unread=unread)

    def _is_of_kind(self, parsed: Numbers, noun: str) -> bool:
        """Whether the column is of this kind, if perhaps with a few stray values."""
        if np.isnan(parsed.values).all():
            return False
        if not parsed.unread.any() or self._has_only_strays(parsed):
            return True
        value = self._quoted_cell(int(parsed.unread.argmax()))
        self._doubts = [f'Read "{self._spec.name}" as categories, as {value} is not a {noun}.']
        return False

    def _all_read(self, parsed: Numbers, noun: str, is_guess: bool) -> Numbers:
        if not parsed.unread.any():
            return parsed
        row = int(parsed.unread.argmax())
        value = self._quoted_cell(row)
        others = int(parsed.unread.sum()) - 1
        raise self._fault(
            row,
            f"holds {noun}s, but {value} is not one"
            + (f" (nor can {counted(others, 'further value')} be read)" if others else "")
            + f". Correct it; or, if it means no value, set `missing: [{value}]`"
            + ("; or set `date_format`" if noun == "date" else "")
            + ("; or list the column under `categorical` or `drop`." if is_guess else "."),
        )

    def _has_only_strays(self, parsed: Numbers) -> bool:
        """Whether the cells that were read are measurements, and the others few or alike."""
        read = parsed.values[~np.isnan(parsed.values)]
        n_unread = int(parsed.unread.sum())
        has_many_values = len(np.unique(read)) > FEW_VALUES
        has_fractions = len(read) > n_unread and bool(np.any(read != np.floor(read)))
        if not (has_many_values or has_fractions):
            return False
        _, codes = self._coded()
        return n_unread <= len(read) / 10 or len(np.unique(codes[parsed.unread])) <= 3

    def _as_dates(self, dates: Numbers) -> Parsed:
        spec = replace(self._spec, kind="date", date_format=dates.style)
        notes = [f'Read "{spec.name}" as dates in the form {dates.style}.']
        return Parsed(Column(spec, dates.values), notes)

    def _as_numbers(self, numbers: Numbers) -> Parsed:
        if (infinite := np.isinf(numbers.values)).any():
            row = int(infinite.argmax())
            value = self._quoted_cell(row)
            raise self._fault(
                row,
                f"holds {value}, which is not a finite number. Correct it, or set "
                f"`missing: [{value}]`.",
            )
        notes = (
            [f'Read "{self._spec.name}" as numbers with {numbers.style}.'] if numbers.style else []
        )
        return Parsed(
            Column(replace(self._spec, kind="numeric", unit=numbers.unit), numbers.values), notes
        )

    def _quoted_cell(self, row: int) -> str:
        return quoted(str(self._raw[row].as_py()).strip())

    def _fault(self, row: int, message: str) -> InputError:
        return InputError(f'{self._cells.place(row)}: the column "{self._spec.name}" {message}')


def _markers_among_numbers(texts: list[str], known: Sequence[str]) -> list[str]:
    """`NA` and its like are missing where the categories are all numbers."""
    markers, numbers = [], False
    for text in map(str.strip, (*known, *texts)):
        if text.lower() in NOT_AVAILABLE and text not in known:
            markers.append(text)
        elif text.lstrip("-").replace(".", "", 1).isdecimal():
            numbers = True
        elif text not in ALWAYS_MISSING:
            return []
    return markers if numbers else []
