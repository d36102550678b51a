"""Read delimited text strictly: each line is a row, a blank, a comment or an error."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from id3core.errors import InputError
from id3core.ingest.formats.cells import (
    TEXT_CODES,
    Cells,
    Origin,
    Record,
    Request,
    gather,
    in_one_file,
)
from id3core.ingest.formats.header import (
    OPENING_ROWS,
    Header,
    find_header,
    is_blank,
    is_comment,
    known_names,
    usual_width,
)
from id3core.table.arrays import reader_of
from id3core.threads import blocks, parallel_map
from id3core.wording import counted, listed

DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "whitespace": " "}
LONGEST_FIELD = 2**24


@dataclass(frozen=True)
class _Text:
    utf8: bytes
    file: str
    delimiter: str

    def records(self, skip: int) -> Iterator[Record]:
        """The rows after the first `skip` lines."""
        spanned: list[str] = []

        def lines() -> Iterator[str]:
            for text in islice(io.TextIOWrapper(io.BytesIO(self.utf8), "utf-8"), skip, None):
                if self.delimiter == " ":
                    text = text.replace("\t", " ").strip() + "\n"
                spanned.append(text)
                yield text

        line = skip + 1
        try:
            for fields in self._reader(lines(), strict=False):
                if len(spanned) > 1:
                    # A stray quote swallows the lines below it, unless it must close properly.
                    list(self._reader(iter(spanned), strict=True))
                yield line, fields
                line += len(spanned)
                spanned.clear()
        except csv.Error as error:
            raise InputError(
                f"{self.file}, line {line}: a quote opens a value and does not close it. "
                'Close it, or write a quote that is part of a value as "" inside quotes.'
            ) from error

    def opening(self, skip: int) -> Iterator[Record]:
        return islice((row for row in self.records(skip) if not is_blank(row[1])), OPENING_ROWS)

    def _reader(self, lines: Iterator[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)


def read_delimited(utf8: bytes, file: str, request: Request) -> Cells:
    csv.field_size_limit(LONGEST_FIELD)
    skip = request.skip_lines
    delimiter = DELIMITERS.get(request.delimiter or "", request.delimiter)
    if announced := re.match(rb'"?sep=([ -~\t])"?[\r\n]', utf8):  # Excel's convention
        delimiter, skip = delimiter or announced[1].decode(), max(skip, 1)
    if delimiter is None:
        seen = (
            mark for mark in DELIMITERS.values() if mark == "," or mark.encode() in utf8[: 2**20]
        )
        choices = (_Text(utf8, file, mark) for mark in seen)
        delimiter = max(choices, key=lambda text: _fit(text, skip, request)).delimiter
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n':
        raise InputError(
            f'`delimiter` is "{delimiter}". Give one character, or one of {listed([*DELIMITERS])}.'
        )
    text = _Text(utf8, file, delimiter)
    header = find_header(list(text.opening(skip)), request, file)
    notes = [f"Skipped the first {counted(skip, 'line')}."] if skip else []
    notes += header.notes
    if len(header.names) == 1:
        # Here a blank line is a missing value, unless it is at the end.
        text = _Text(utf8.rstrip(), file, delimiter)
    start = header.body[0][0] if header.line is None else _line_below(text, header.line)
    columns, origin = _parse_regular(text, header, start, request.threads) or gather(
        _checked_rows(text, header, start, notes), len(header.names)
    )
    called = next((name for name, mark in DELIMITERS.items() if mark == delimiter), delimiter)
    layout = {"format": "text", "delimiter": called, "header_line": header.line}
    kept = utf8 if request.keep_empty_rows else b""
    return Cells([file], header.names, columns, origin, layout, notes, text=kept)


def _line_below(text: _Text, line: int) -> int:
    _, fields = next(text.records(line - 1))
    return line + 1 + "".join(fields).count("\n")


def _fit(text: _Text, skip: int, request: Request) -> tuple:
    """How well a delimiter explains the opening rows; larger is better."""
    opening: list[Record] = []
    with suppress(InputError):
        opening.extend(text.opening(skip))
    if not opening:
        return ()
    width = usual_width(opening)
    hits = known_names(opening, request)
    # Words of a title may be names too, so only rows as wide as the table count for spaces.
    spaces = text.delimiter == " "
    named = max(
        count if not spaces or width - len(fields) in (0, 1) else 0
        for count, (_, fields) in zip(hits, opening, strict=False)
    )
    regular = sum(len(fields) == width for _, fields in opening) / len(opening)
    return (
        bool(request.columns) and width == len(request.columns or ()),
        named,
        width > 1 and (not spaces or (regular > 0.9 and not named)),
        not spaces,
        regular,
        width > 1 or text.delimiter == ",",
    )


def _parse_regular(
    text: _Text, header: Header, first_line: int, threads: int
) -> tuple[list[pa.ChunkedArray], Origin] | None:
    """Parse with Arrow, which is many times faster, if every line is exactly one row."""
    if text.delimiter == " " or _has_spaced_quotes(text):
        return None
    width = len(header.names)
    if not header.body or len(header.body[0][1]) != width:
        return None
    types = {
        str(at): TEXT_CODES if _repeats(header.body, at) else pa.string() for at in range(width)
    }
    pa.set_cpu_count(threads)
    try:
        table = pyarrow.csv.read_csv(
            reader_of(text.utf8),
            pyarrow.csv.ReadOptions(
                column_names=list(types),
                skip_rows=first_line - 1,
                use_threads=threads > 1,
                block_size=min(max(2**21, width * 2**13), 2**26),
            ),
            pyarrow.csv.ParseOptions(delimiter=text.delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=types, check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    last_line = _count_lines(text.utf8, threads)
    if table.num_rows != last_line - first_line + 1:
        return None
    return table.columns, in_one_file(np.arange(first_line, last_line + 1))


def _has_spaced_quotes(text: _Text) -> bool:
    """Arrow takes a quote after a space as part of the value."""
    if b'"' not in text.utf8 or b" " not in text.utf8:
        return False
    spaced = rb'(?:^|\n|%b) +"' % re.escape(text.delimiter.encode())
    return b' "' in text.utf8 and re.search(spaced, text.utf8) is not None


def _count_lines(utf8: bytes, threads: int) -> int:
    content = np.frombuffer(utf8, np.uint8)
    parts = (content[part] for part in blocks(len(content), 2**19))
    breaks = parallel_map(lambda part: int(np.count_nonzero(part == ord("\n"))), parts, threads)
    return sum(breaks) + (not utf8.endswith(b"\n"))


def _repeats(body: Sequence[Record], at: int) -> bool:
    """Whether a column has few enough values that coding them is faster than copying them."""
    return len({fields[at] for _, fields in body if at < len(fields)}) <= 0.75 * len(body)


def _checked_rows(text: _Text, header: Header, start: int, notes: list[str]) -> Iterator[Record]:
    width = len(header.names)
    comments, broken = [], []
    for line, fields in text.records(start - 1):
        if len(fields) == width:
            if "\n" in "".join(fields):
                broken.append(line)
            yield line, fields
        elif is_blank(fields):
            yield line, [""] * width
        elif is_comment(fields) and (len(fields) == 1 or fields[0].lstrip().startswith("# ")):
            comments.append(line)
        else:
            raise InputError(f"{text.file}, line {line}: {_wrong_width(len(fields), header)}")
    if comments:
        notes.append(f"Skipped {counted(len(comments), 'comment')}, on line {listed(comments)}.")
    if broken:
        notes.append(f"A quoted value runs over several lines from line {listed(broken)}.")


def _wrong_width(count: int, header: Header) -> str:
    width = len(header.names)
    measure = "the header has" if header.line else "the table has"
    if len(header.body) > 1 and all(len(fields) == count for _, fields in header.body):
        fix = "Give every column a name, in the header or in `columns`."
    elif count > width:
        fix = "If a value holds the delimiter, quote it."
    else:
        fix = "Leave a missing value empty between its delimiters, or delete the line."
    return f"{counted(count, 'field')} where {measure} {width}. {fix}"
