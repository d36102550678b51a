"""A file's cells before they are given a meaning, and what a reader is told about the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.table.arrays import from_numpy, from_texts, to_numpy

Record = tuple[int, list[str]]  # the line on which a row starts, and its fields
TEXT_CODES = pa.dictionary(pa.int32(), pa.string())


@dataclass(frozen=True)
class Request:
    """`expected` holds column names that mark the header. The rest are dataset keys."""

    expected: Sequence[str] = ()
    target: str | None = None
    columns: Sequence[str] | None = None
    header: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    skip_lines: int = 0
    threads: int = 2
    keep_empty_rows: bool = False  # a line of only delimiters is then a row without values


@dataclass(frozen=True, eq=False)
class Origin:
    """For each row, the index of its file and its 1-based line there."""

    file: np.ndarray
    line: np.ndarray


@dataclass(frozen=True, eq=False)
class Cells:
    """Columns of text, plain or dictionary-coded; or of numbers, if the format stores them."""

    files: Sequence[str]
    names: Sequence[str]
    columns: Sequence[pa.ChunkedArray]
    origin: Origin
    layout: dict = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    declared_categorical: frozenset[int] = frozenset()
    has_stored_fractions: bool = False  # they are written here with a point, whatever the locale
    text: bytes = b""  # the file, if rows without values are to be told from blank lines

    def __len__(self) -> int:
        return len(self.origin.line)

    def place(self, row: int) -> str:
        return f"{self.files[self.origin.file[row]]}, line {self.origin.line[row]}"

    def filter(self, kept: np.ndarray) -> "Cells":
        count = int(kept.sum())
        if kept[:count].all():
            columns = [column.slice(0, count) for column in self.columns]
        else:
            mask = from_numpy(kept)
            columns = [column.filter(mask) for column in self.columns]
        origin = Origin(self.origin.file[kept], self.origin.line[kept])
        return replace(self, columns=columns, origin=origin)


def in_one_file(lines: np.ndarray) -> Origin:
    return Origin(np.zeros(len(lines), np.int16), lines)


def gather(records: Iterable[Record], width: int) -> tuple[list[pa.ChunkedArray], Origin]:
    """Turn rows of `width` fields into columns, a batch at a time to bound memory."""
    lines: list[int] = []
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    remaining = iter(records)
    while batch := list(islice(remaining, 4096)):
        lines.extend(line for line, _ in batch)
        for column, texts in zip(chunks, zip(*(row for _, row in batch), strict=True), strict=True):
            column.append(from_texts(texts))
    columns = [pa.chunked_array(column, pa.string()) for column in chunks]
    return columns, in_one_file(np.array(lines, np.int64))


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_floating(column.type):
        numbers = to_numpy(column, np.nan)
        present = ~np.isnan(numbers)
        whole = np.all((numbers == np.floor(numbers)) & (np.abs(numbers) < 2**63), where=present)
        values = np.where(present, numbers, 0).astype(np.int64) if whole else numbers
        column = pa.chunked_array([from_numpy(values, present)])
    text = column.cast(pa.string())
    return pc.coalesce(text, from_texts([""])[0]) if text.null_count else text


def factorise(column: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray]:
    """The spellings that occur in a column, and each row's position among them."""
    if not len(column):
        return from_texts([]), np.zeros(0, np.int32)
    if column.type != TEXT_CODES:
        column = as_text(column).dictionary_encode()
    coded = column.combine_chunks()
    spellings, codes = coded.dictionary, to_numpy(coded.indices)
    # Rows that were left out leave their spellings behind in the dictionary.
    occurs = np.zeros(len(spellings), bool)
    occurs[codes] = True
    if occurs.all():
        return spellings, codes
    return spellings.filter(from_numpy(occurs)), (np.cumsum(occurs) - 1)[codes]


def first_texts(column: pa.ChunkedArray, count: int) -> list[str]:
    return as_text(column.slice(0, count)).to_pylist()
