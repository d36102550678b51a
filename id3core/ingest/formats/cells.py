"""A file's cells before they are given a meaning, and what a reader is told about the file."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, NamedTuple
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from id3core.ingest.settings import ReadSettings
from id3core.table.spec import FileSpec, Kind

TEXT_CODES = pa.dictionary(pa.int32(), pa.string())


class TextRow(NamedTuple):
    line: int  # on which it starts
    fields: list[str]


@dataclass(frozen=True)
class Request:
    settings: ReadSettings
    expected: Sequence[str]  # column names, by which the header is known
    threads: int
    # Such a file may lack the target, and a line of only delimiters in it is a row.
    is_for_prediction: bool = False
    training: FileSpec | None = None  # if this is a later file

    @property
    def columns(self) -> Sequence[str]:
        return self.settings.columns


class Layout(Struct, frozen=True):
    """How a file was found to be laid out."""

    format: Literal["text", "workbook", "parquet", "arff", "frame"]
    delimiter: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    encoding: str | None = None

    @property
    def is_free_form(self) -> bool:
        """Whether people may have put titles, blank rows and totals in it."""
        return self.format in ("text", "workbook")


@dataclass(frozen=True, eq=False)
class Origin:
    """For each row, the index of its file and its 1-based line there."""

    file: np.ndarray
    line: np.ndarray


@dataclass(frozen=True)
class ColumnFacts:
    """What a file's format or layout says of a column, apart from its cells."""

    kind: Kind | None = None
    order: tuple[str, ...] = ()  # its categories from the lowest, if they are ranked
    case: str | None = None
    date_format: str | None = None
    written_name: str | None = None
    markers: tuple[str, ...] | None = None  # of no value, if the file leaves no doubt about them
    has_stored_fractions: bool = False  # they are written here with a point, whatever the locale
    has_spaced_quotes: bool = False


@dataclass(frozen=True, eq=False)
class Cells:
    """Columns of text, plain or dictionary-coded; or of numbers, if the format stores them."""

    files: Sequence[str]
    names: Sequence[str]
    columns: Sequence[pa.ChunkedArray]
    facts: Sequence[ColumnFacts]
    origin: Origin
    layout: Layout
    notes: list[str] = field(default_factory=list)
    subheaders: tuple[tuple[str, ...], ...] = ()  # the header's further rows, which were skipped
    text: bytes = b""  # the file, if rows without values are to be told from blank lines

    def __len__(self) -> int:
        return len(self.origin.line)

    def place(self, row: int) -> str:
        unit = "row" if self.layout.format == "frame" else "line"
        return f"{self.files[self.origin.file[row]]}, {unit} {self.origin.line[row]}"

    def filter(self, kept: np.ndarray) -> "Cells":
        mask = pa.array(kept)
        columns = [column.filter(mask) for column in self.columns]
        origin = Origin(self.origin.file[kept], self.origin.line[kept])
        return replace(self, columns=columns, origin=origin)

    def select(self, positions: Sequence[int]) -> "Cells":
        return replace(
            self,
            names=[self.names[at] for at in positions],
            columns=[self.columns[at] for at in positions],
            facts=[self.facts[at] for at in positions],
        )


def in_one_file(lines: np.ndarray) -> Origin:
    return Origin(np.zeros(len(lines), np.int16), lines)


def gather(rows: Iterable[TextRow], width: int) -> tuple[list[pa.ChunkedArray], Origin]:
    """Turn rows of `width` fields into columns, a batch at a time to bound memory."""
    lines: list[int] = []
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    remaining = iter(rows)
    while batch := list(islice(remaining, 4096)):
        lines.extend(line for line, _ in batch)
        for column, texts in zip(chunks, zip(*(row for _, row in batch), strict=True), strict=True):
            column.append(pa.array(texts, pa.string()))
    columns = [pa.chunked_array(column, pa.string()) for column in chunks]
    return columns, in_one_file(np.array(lines, np.int64))


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
        with suppress(pa.ArrowInvalid):  # whole numbers are written without an exponent
            column = column.cast(pa.int64())
    return column.cast(pa.string()).fill_null("")


def equals(column: pa.ChunkedArray, *texts: str) -> np.ndarray:
    """Whether each cell of a column of text is one of these, apart from spaces around it."""

    def matches(cells: pa.Array) -> np.ndarray:
        return np.asarray(pc.is_in(pc.utf8_trim_whitespace(cells), pa.array(texts, pa.string())))

    found = [
        matches(chunk.dictionary).take(chunk.indices.to_numpy())
        if column.type == TEXT_CODES
        else matches(chunk)
        for chunk in column.chunks
    ]
    return np.concatenate([np.zeros(0, bool), *found])


def from_arrow(column: pa.ChunkedArray) -> tuple[pa.ChunkedArray, ColumnFacts]:
    """A typed column as cells. Numbers and durations stay as they are."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    type_ = column.type
    facts = ColumnFacts(
        has_stored_fractions=pa.types.is_floating(type_) or pa.types.is_decimal(type_)
    )
    if pa.types.is_integer(type_) or pa.types.is_duration(type_) or type_ == pa.float64():
        return column, facts
    if type_ in (pa.uuid(), pa.binary(16)):
        texts = [each and str(UUID(bytes=each)) for each in column.cast(pa.binary(16)).to_pylist()]
        column = pa.chunked_array([texts], pa.string())
    # By way of text, a float32 0.1 becomes 0.1 rather than 0.10000000149.
    return as_text(column.cast(pa.string())), facts


def factorise(column: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """The spellings that occur in a column, and each row's position among them."""
    if not len(column):
        return pa.array([], pa.string()), np.zeros(0, np.int32)
    if column.type != TEXT_CODES:
        column = as_text(column).dictionary_encode()
    coded = column.combine_chunks()
    spellings, codes = coded.dictionary, coded.indices.to_numpy()
    # Rows that were left out leave their spellings behind in the dictionary.
    occurs = np.zeros(len(spellings), bool)
    occurs[codes] = True
    if occurs.all():
        return spellings, codes
    return spellings.filter(occurs), (np.cumsum(occurs) - 1)[codes]


def reader_of(content: bytes | memoryview) -> pa.BufferReader:
    """A reader of a copy in Arrow's own memory.

    Arrow's threads let go of their input after a read has returned. If Python owns it and is
    exiting by then, the process aborts.
    """
    copy = pa.BufferOutputStream()
    copy.write(content)
    return pa.BufferReader(copy.getvalue())
