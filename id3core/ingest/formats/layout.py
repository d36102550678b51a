"""Find how delimited text is laid out, from its opening rows: the delimiter and the header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from id3core.errors import InputError
from id3core.ingest.formats.cells import Request, TextRow
from id3core.ingest.formats.header import Header, find_header
from id3core.ingest.formats.opening import (
    OPENING_ROWS,
    is_blank,
    known_names,
    opening_rows,
    usual_width,
)
from id3core.wording import counted, listed

DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "whitespace": " "}
LONGEST_FIELD = 2**24


@dataclass(frozen=True)
class Text:
    """A file's content, with the delimiter that it is taken to have."""

    utf8: bytes
    file: str
    delimiter: str

    def rows(self, first_line: int) -> Iterator[TextRow]:
        """Slow, so it serves only to look at a few rows."""
        spanned: list[str] = []

        def lines() -> Iterator[str]:
            for line in islice(io.BytesIO(self.utf8), first_line - 1, None):
                spanned.append(self.decoded(line))
                yield spanned[-1]

        try:
            for fields in self.split(lines()):
                if len(spanned) > 1:
                    self.refuse_open_quote(spanned, first_line)
                yield TextRow(first_line, fields)
                first_line += len(spanned)
                spanned.clear()
        except csv.Error:  # a value is past LONGEST_FIELD
            self.refuse_open_quote(spanned, first_line)

    def decoded(self, line: bytes) -> str:
        """Under the delimiter `whitespace`, a tab counts as a space, and a line's margins go."""
        text = line.decode()
        return text.replace("\t", " ").strip() + "\n" if self.delimiter == " " else text

    def split(self, lines: Iterable[str], strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)

    def line(self, number: int) -> str:
        return next(islice(io.BytesIO(self.utf8), number - 1, None)).decode()

    def as_written(self, row: TextRow) -> list[str]:
        """A row's fields with the spaces before them, which most readers keep."""
        fields = next(csv.reader([self.line(row.line)], delimiter=self.delimiter))
        return fields if self.delimiter != " " and len(fields) == len(row.fields) else row.fields

    def refuse_open_quote(self, lines: Iterable[str], line: int) -> None:
        """A stray quote would swallow the lines below it, so a row of several must be exact."""
        try:
            list(self.split(lines, strict=True))
        except csv.Error as error:
            raise InputError(
                f"{self.file}, line {line}: a quote opens a value and does not close it. "
                'Close it, or write a quote that is part of a value as "" inside quotes.'
            ) from error


class TextLayout(NamedTuple):
    text: Text
    header: Header
    first_line: int  # of the rows
    notes: list[str]


def find_layout(utf8: bytes, file: str, request: Request) -> TextLayout:
    csv.field_size_limit(LONGEST_FIELD)
    given, skip = request.settings.delimiter, request.settings.skip_lines or 0
    delimiter = DELIMITERS.get(given or "", given)
    if announced := re.match(rb'"?sep=([ -~\t])"?\n', utf8):  # Excel's convention
        delimiter, skip = delimiter or announced[1].decode(), max(skip, 1)
    if delimiter is None:
        seen = [
            mark for mark in DELIMITERS.values() if mark == "," or mark.encode() in utf8[: 2**20]
        ]
        delimiter = max(seen, key=lambda mark: _fit(Text(utf8, file, mark), skip + 1, request))
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n':
        raise InputError(
            f'`delimiter` is "{delimiter}". Give one character, or one of {listed([*DELIMITERS])}.'
        )
    text = Text(utf8, file, delimiter)
    opening = opening_rows(text.rows(skip + 1))
    starts_quoted = bool(opening) and text.line(opening[-1].line).startswith('"')
    header = find_header(opening, request, file, text.as_written, starts_quoted, delimiter == "\t")
    if header.line is None:
        first_line = header.body[0].line
    else:
        first_line = header.line + 1 + "".join(next(text.rows(header.line)).fields).count("\n")
    notes = [f"Skipped the first {counted(skip, 'line')}."] if skip else []
    return TextLayout(text, header, first_line, notes + header.notes)


class _Fit(NamedTuple):
    """How well a delimiter explains the opening rows. The fields are in order of importance."""

    finds_rows: bool = False
    fits_given_columns: bool = False
    n_known_names: int = 0
    makes_columns: bool = False
    is_not_whitespace: bool = False
    share_of_usual_width: float = 0
    is_plausible: bool = False


def _fit(text: Text, first_line: int, request: Request) -> _Fit:
    opening: list[TextRow] = []
    with suppress(InputError):  # the rows above a quote that does not close still count
        not_blank = (row for row in text.rows(first_line) if not is_blank(row.fields))
        opening.extend(islice(not_blank, OPENING_ROWS))
    if not opening:
        return _Fit()
    width, is_whitespace = usual_width(opening), text.delimiter == " "
    # Words of a title may be names too, so only rows as wide as the table count for spaces.
    n_known_names = max(
        count if not is_whitespace or width - len(row.fields) in (0, 1) else 0
        for count, row in zip(known_names(opening, request), opening, strict=False)
    )
    regular = sum(len(row.fields) == width for row in opening) / len(opening)
    may_be_prose = is_whitespace and (regular <= 0.9 or n_known_names > 0)
    return _Fit(
        finds_rows=True,
        fits_given_columns=width == len(request.columns),
        n_known_names=n_known_names,
        makes_columns=width > 1 and not may_be_prose,
        is_not_whitespace=not is_whitespace,
        share_of_usual_width=regular,
        is_plausible=width > 1 or text.delimiter == ",",
    )
