"""Give a column of a training file its spec: its kind, and how it writes its values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.errors import InputError, setting
from id3core.ingest.formats.cells import TEXT_CODES
from id3core.ingest.parse.categories import (
    as_spelled,
    full_stop_twins,
    guess_labels,
    recoded,
    respelling_notes,
)
from id3core.ingest.parse.column import NOUNS, ColumnCells, Parsed, without_markers
from id3core.ingest.parse.date_styles import looks_like_date, looks_like_time
from id3core.ingest.parse.dates import guess_dates, read_dates, read_times
from id3core.ingest.parse.markers import ALWAYS_MISSING, ordered_markers
from id3core.ingest.parse.numbers import (
    Numbers,
    Readings,
    folded,
    has_fractions,
    looks_like_number,
    shared_unit,
    with_forms,
)
from id3core.ingest.parse.ranks import ranked
from id3core.ingest.parse.values import fold
from id3core.table.spec import ColumnSpec, Kind
from id3core.wording import all_quoted, quoted

SAMPLE = 1000
FEW_VALUES = 10


class ColumnGuesser:
    """`given` holds what the user and the format say, which is obeyed.

    `shown_mark` is the decimal mark of the other columns, for what this one leaves open.
    """

    def __init__(self, cells: ColumnCells, given: ColumnSpec, shown_mark: str | None) -> None:
        self._cells, self._given, self._shown_mark = cells, given, shown_mark
        self.doubts: list[str] = []  # why `if_ordered` said no to a column that looked so

    def as_kind(self, kind: Kind, other_remedies: str = "") -> Parsed:
        """As numbers, dates or times. A cell that is not of that kind is an error."""
        if kind == "date" and not self._given.date_format and self.likely_kind() == "time":
            kind = "time"
        return self._parsed(self._read(replace(self._given, kind=kind)), other_remedies)

    def rough_numbers(self) -> Numbers:
        """To judge a column by: no cell is an error, and an open decimal mark is a point."""
        spec = replace(self._given, kind="numeric")
        try:
            numbers = self._read(spec)
        except InputError:
            numbers = self._read(replace(spec, decimal="."))
        return replace(numbers, values=without_markers(numbers.values, spec))

    def if_ordered(self, must_be_ordered: bool = False) -> Parsed | None:
        """As numbers, dates or times, if that is what the cells hold.

        For a column that `must_be_ordered`, no error advises to drop it or to make it categorical.
        """
        if (kind := self.likely_kind()) == "categorical":
            return None
        spec, name = replace(self._given, kind=kind), self._given.name
        numbers = self._read(spec)
        if not (self._is_of_kind(numbers) or self._is_of_kind_in_another_form(spec)):
            if numbers.unread.any() and not np.isnan(numbers.values).all():
                text = quoted(self._cells.text(int(numbers.unread.argmax())))
                self.doubts = [f'Read "{name}" as categories, as {text} is not a {NOUNS[kind]}.']
            return None
        if kind == "numeric" and (code := self.padded_code(numbers)):
            self.doubts = [
                f'Read "{name}" as categories, as {quoted(code)} is padded with zeros like a code. '
                f"If it holds measurements, set {setting('numeric', [name])}."
            ]
            return None
        remedies = f"; or set {setting('categorical', [name])} or {setting('drop', [name])}"
        return self._parsed(numbers, "" if must_be_ordered else remedies)

    def as_categories(self) -> Parsed:
        name, (spellings, codes) = self._given.name, self._cells.coded()
        texts = spellings.to_pylist()
        labels = self._cells.of_spellings(lambda _: guess_labels(texts, codes, self._given))
        values = sorted({label for label in labels if label is not None})
        notes = [*self.doubts, *respelling_notes(name, texts, labels)]
        if stops := full_stop_twins(values):
            notes.append(
                f'"{name}" has {all_quoted(stops, 5)} with and without the full stop, '
                "as different values."
            )
        if shown := [text for text, _ in self._given.spellings if text in map(str.strip, texts)]:
            note = f'In "{name}", {all_quoted(shown)} means no value, as the file shows.'
            if self._cells.facts.markers is None:
                note += f" If it is a category, set {setting('categorical', [name])}."
            notes.append(note)
        spec = replace(self._given, decimal=None, date_format=None)
        if self._cells.facts.has_spaced_quotes:  # other readers keep these spaces and quotes
            spec = as_spelled(spec, [*texts, *(f' "{text}"' for text in texts)], labels * 2)
        else:
            spec = as_spelled(spec, texts, labels)
        return Parsed(recoded(spec, labels, codes, values), notes)

    def as_ranks(self, order: Sequence[str]) -> Parsed:
        """As ordered categories. A value that `order` lacks is an error."""
        return ranked(self.as_categories(), order, self._cells)

    def count_text(self) -> tuple[int, int]:
        """The numbers of missing and of distinct values, without the cost of making categories."""
        spellings, codes = self._cells.coded()
        keys = folded(spellings)
        markers = [*ALWAYS_MISSING, *self._given.missing, *dict(self._given.spellings)]
        is_missing = np.asarray(pc.is_in(keys, pa.array(map(fold, markers))))
        if self._given.case == "keep":
            keys = pc.utf8_trim_whitespace(spellings)
        n_distinct = len(pc.unique(keys.filter(~is_missing)))
        return int(np.count_nonzero(is_missing.take(codes))), n_distinct

    def likely_kind(self) -> Kind:
        sample = self._sample()
        if sum(map(looks_like_date, sample)) > len(sample) / 2:
            return "date"
        if sum(map(looks_like_time, sample)) > len(sample) / 2:
            return "time"
        return "numeric" if not sample or any(map(looks_like_number, sample)) else "categorical"

    def _sample(self) -> list[str]:
        """Spellings from all along the column, without the missing ones."""
        raw = self._cells.raw
        if not self._cells.is_text:
            return []
        if raw.type == TEXT_CODES or len(raw) <= SAMPLE:
            spellings, _ = self._cells.coded()
            texts = spellings[:: max(1, len(spellings) // 100)].to_pylist()
        else:
            texts = [raw[row].as_py() for row in range(0, len(raw), len(raw) // 50)]
        markers = set(map(fold, ordered_markers(self._given)))
        return [text for text in texts if fold(text) not in markers]

    def _read(self, spec: ColumnSpec) -> Numbers:
        if spec.kind == "numeric":
            return self._numbers(replace(spec, date_format=None, spellings=()))
        spec = replace(spec, decimal=None)
        read = (
            read_times if spec.kind == "time" else read_dates if spec.date_format else guess_dates
        )
        return self._cells.by_spelling(lambda texts: with_forms(read(texts, spec), texts))

    def _numbers(self, spec: ColumnSpec) -> Numbers:
        given = "." if self._cells.facts.has_stored_fractions else spec.decimal
        likely = given or self._shown_mark or ("." if self._cells.point_is_usual else ",")
        if plain := self._cells.plain_numbers(spec, with_point=likely == "."):
            mark = "." if has_fractions(plain.values) else given or self._shown_mark
            return replace(plain, spec=replace(spec, decimal=mark))

        def read(texts: pa.Array) -> Numbers:
            readings = Readings(texts, replace(spec, unit=shared_unit(texts, spec)))
            return with_forms(readings.numbers(given or self._decimal_mark(readings)), texts)

        return self._cells.by_spelling(read)

    def _decimal_mark(self, readings: Readings) -> str | None:
        if readings.evidence(".") != readings.evidence(","):
            return max(".,", key=readings.evidence)
        if self._shown_mark or not readings.is_ambiguous:
            return self._shown_mark
        if readings.all_fit("."):
            readings.refuse_ambiguous(self._cells.point_is_usual)
        return "."

    def _is_of_kind(self, numbers: Numbers) -> bool:
        """Whether all cells were read; or measurements were, and the rest are few or alike."""
        if not numbers.unread.any():
            return not np.isnan(numbers.values).all()
        read, n_unread = numbers.values[~np.isnan(numbers.values)], int(numbers.unread.sum())
        spellings, codes = self._cells.coded()
        others = spellings.take(np.unique(codes[numbers.unread])).to_pylist()
        if numbers.spec.kind == "date" and len(read) and all(map(looks_like_date, others)):
            return True
        has_many_values = len(np.unique(read)) > FEW_VALUES
        are_measured = len(read) > n_unread and has_fractions(read)
        are_strays = n_unread <= len(read) / 10 or len(others) <= 3
        return (has_many_values or are_measured) and are_strays

    def _is_of_kind_in_another_form(self, spec: ColumnSpec) -> bool:
        """Cells that contradict a given format or mark are errors, and not categories."""
        if not (spec.decimal if spec.kind == "numeric" else spec.date_format):
            return False
        try:
            return self._is_of_kind(self._read(replace(spec, decimal=None, date_format=None)))
        except InputError:  # they could be read in two ways
            return True

    def padded_code(self, numbers: Numbers) -> str | None:
        """A spelling such as 007, which would lose its zeros as a number."""
        if not self._cells.is_text:
            return None
        texts = self._cells.coded()[0] if self._cells.raw.type == TEXT_CODES else self._cells.raw
        if pc.any(pc.starts_with(texts[:SAMPLE], " ")).as_py():
            texts = pc.ascii_ltrim(texts, " ")
        suspects = texts.filter(pc.and_not(pc.starts_with(texts, "0"), pc.starts_with(texts, "0.")))
        padded = pc.unique(suspects.filter(pc.match_substring_regex(suspects, "^0[0-9]")))
        code = next((text for text in padded.to_pylist() if text not in self._given.missing), None)
        return code if code and not _are_amounts(numbers) else None

    def _parsed(self, numbers: Numbers, other_remedies: str = "") -> Parsed:
        column = self._cells.checked(numbers, other_remedies)
        read_as = {
            "numeric": numbers.style and f"numbers with {numbers.style}",
            "date": f"dates in the form {column.spec.date_format}",
            "time": "times, in hours and minutes",
        }[column.kind]
        return Parsed(column, [f'Read "{column.name}" as {read_as}.'] if read_as else [])


def _are_amounts(numbers: Numbers) -> bool:
    """Fractions that rarely repeat are measurements, even in a fixed width such as 01.50."""
    values = numbers.values[~np.isnan(numbers.values)]
    rarely_repeat = len(np.unique(values)) > max(FEW_VALUES, len(values) / 2)
    return rarely_repeat and has_fractions(values)
