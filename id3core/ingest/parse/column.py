"""Give one column of cells its kind and its values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.errors import InputError
from id3core.ingest.formats.cells import TEXT_CODES, Cells, factorise
from id3core.ingest.parse.categories import categorical, full_stop_twins, label_spellings
from id3core.ingest.parse.dates import looks_like_date, read_dates
from id3core.ingest.parse.numbers import (
    Numbers,
    folded,
    looks_like_number,
    read_numbers,
    without_markers,
)
from id3core.ingest.parse.rules import (
    ALWAYS_MISSING,
    NOT_A_NUMBER,
    NOT_AVAILABLE,
    CellError,
    Rules,
)
from id3core.table.arrays import from_numpy, from_texts, to_numpy
from id3core.table.table import Column, Kind
from id3core.wording import all_quoted, counted, quoted

SAMPLE = 1000
FEW_VALUES = 10


@dataclass(frozen=True, eq=False)
class Interpreted:
    column: Column
    notes: Sequence[str] = ()
    date_format: str | None = None
    unit: str = ""


class ColumnReader:
    """Reads the column at `position`, under the name that the table or the model gives it."""

    def __init__(self, cells: Cells, position: int, rules: Rules, name: str | None = None) -> None:
        self._cells, self._rules = cells, rules
        self._raw = cells.columns[position]
        self._name = name or cells.names[position]
        self._markers = rules.markers(self._name)
        self._doubts: list[str] = []
        # Not cached_property, which before Python 3.12 lets only one thread compute at a time.
        self._coded = cache(partial(factorise, self._raw))

    def read(self, kind: Kind | None = None, known: Sequence[str] = ()) -> Interpreted:
        """Read as `kind`, or infer it. Categories are spelled as in `known`."""
        return self.read_ordered(kind) or self.read_categories(known)

    def read_ordered(self, kind: Kind | None) -> Interpreted | None:
        """The column as numbers or dates, unless it holds categories."""
        if kind == "date" or (kind is None and self._may_be_dates()):
            dates = self._dates()
            if self._accept(dates, "date", insist=kind is not None):
                notes = [f'Read "{self._name}" as dates in the form {dates.style}.']
                return Interpreted(Column(self._name, "date", dates.values), notes, dates.style)
        elif kind == "numeric" or (kind is None and self._may_be_numbers()):
            numbers = self._numbers()
            if self._accept(numbers, "number", insist=kind is not None):
                return self._numeric(numbers)
        return None

    def read_categories(self, known: Sequence[str] = ()) -> Interpreted:
        spellings, codes = self._coded()
        texts = spellings.to_pylist()
        markers = [*self._markers, *_gaps_among_numbers(texts, known)]
        try:
            labels, merged = label_spellings(texts, codes, markers, self._rules.case, known)
        except CellError as error:
            raise self._fault(int(np.argmax(codes == error.at)), str(error)) from error
        column = categorical(self._name, labels, codes)
        notes = [*self._doubts, *([f'In "{self._name}", read {merged}.'] if merged else [])]
        if stops := full_stop_twins(column.values):
            notes.append(
                f'"{self._name}" has {all_quoted(stops, 5)} with and without the full stop, '
                "as different values."
            )
        return Interpreted(column, notes)

    def count_text(self) -> tuple[int, int]:
        """The numbers of missing and of distinct values, without the cost of making categories."""
        spellings, codes = self._coded()
        keys = folded(spellings)
        gaps = to_numpy(pc.is_in(keys, folded(from_texts([*ALWAYS_MISSING, *self._markers]))))
        if self._rules.case == "keep":
            keys = pc.utf8_trim_whitespace(spellings)
        keys = keys.filter(from_numpy(~gaps))
        missing = int(np.count_nonzero(gaps.take(codes))) if gaps.any() else 0
        return missing, len(pc.unique(keys))

    def _sample(self) -> list[str]:
        """Spellings from all along the column, without the missing ones."""
        if self._raw.type == TEXT_CODES or len(self._raw) <= SAMPLE:
            texts = self._coded()[0][:: max(1, len(self._coded()[0]) // 100)].to_pylist()
        else:
            rows = range(0, len(self._raw), len(self._raw) // 50)
            texts = [str(self._raw[row].as_py()) for row in rows]
        gaps = {*ALWAYS_MISSING, *NOT_A_NUMBER, *map(str.lower, self._markers)}
        return [text for text in texts if text.strip().lower() not in gaps]

    def _may_be_dates(self) -> bool:
        sample = self._sample()
        return 2 * sum(map(looks_like_date, sample)) > len(sample)

    def _may_be_numbers(self) -> bool:
        sample = self._sample()
        return not sample or any(map(looks_like_number, sample))

    def _numbers(self) -> Numbers:
        if self._raw.type not in (TEXT_CODES, pa.string()):
            values = to_numpy(self._raw.cast(pa.float64(), safe=False), np.nan)
            return without_markers(Numbers(values, np.zeros(len(values), bool)), self._markers)
        if self._raw.type == TEXT_CODES:
            return self._by_spelling(lambda texts: read_numbers(texts, self._markers, self._rules))
        try:
            return read_numbers(self._raw, self._markers, self._rules)
        except CellError as error:
            raise self._fault(error.at, str(error)) from error

    def _dates(self) -> Numbers:
        preferred = self._rules.format_of(self._name)
        return self._by_spelling(lambda texts: read_dates(texts, self._markers, preferred))

    def _by_spelling(self, read: Callable[[pa.Array], Numbers]) -> Numbers:
        spellings, codes = self._coded()
        try:
            each = read(spellings)
        except CellError as error:
            raise self._fault(int(np.argmax(codes == error.at)), str(error)) from error
        unread = each.unread.take(codes) if each.unread.any() else np.zeros(len(codes), bool)
        return replace(each, values=each.values.take(codes), unread=unread)

    def _accept(self, reading: Numbers, noun: str, insist: bool) -> bool:
        """Whether the column is of this kind. One that is, but for a few values, is an error."""
        if not reading.unread.any():
            return insist or not np.isnan(reading.values).all()
        row = int(reading.unread.argmax())
        value = quoted(self._raw[row].as_py().strip())
        if not insist and not self._is_nearly(reading):
            if not np.isnan(reading.values).all():
                self._doubts = [f'Read "{self._name}" as categories, as {value} is not a {noun}.']
            return False
        others = int(reading.unread.sum()) - 1
        raise self._fault(
            row,
            f"holds {noun}s, but {value} is not one"
            + (f" (nor can {counted(others, 'further value')} be read)" if others else "")
            + f". Correct it; or, if it means no value, set `missing: [{value}]`"
            + ("; or set `date_format`" if noun == "date" else "")
            + ("." if insist else "; or list the column under `categorical` or `drop`."),
        )

    def _is_nearly(self, reading: Numbers) -> bool:
        read = reading.values[~np.isnan(reading.values)]
        unread = int(reading.unread.sum())
        many = len(np.unique(read)) > FEW_VALUES
        measured = many or (len(read) > unread and bool(np.any(read != np.floor(read))))
        return measured and (
            10 * unread <= len(read) or len(np.unique(self._coded()[1][reading.unread])) <= 3
        )

    def _numeric(self, numbers: Numbers) -> Interpreted:
        if (infinite := np.isinf(numbers.values)).any():
            row = int(infinite.argmax())
            value = quoted(str(self._raw[row].as_py()).strip())
            raise self._fault(
                row,
                f"holds {value}, which is not a finite number. Correct it, or set "
                f"`missing: [{value}]`.",
            )
        notes = [f'Read "{self._name}" as numbers with {numbers.style}.'] if numbers.style else []
        return Interpreted(Column(self._name, "numeric", numbers.values), notes, unit=numbers.unit)

    def _fault(self, row: int, message: str) -> InputError:
        return InputError(f'{self._cells.place(row)}: the column "{self._name}" {message}')


def _gaps_among_numbers(texts: list[str], known: Sequence[str]) -> list[str]:
    """`NA` and its like are missing where the categories are all numbers."""
    gaps, numbers = [], False
    for text in map(str.strip, (*known, *texts)):
        if text.lower() in NOT_AVAILABLE and text not in known:
            gaps.append(text)
        elif text.lstrip("-").replace(".", "", 1).isdecimal():
            numbers = True
        elif text not in ALWAYS_MISSING:
            return []
    return gaps if numbers else []
