"""Find the header, and the first row of the table, among the opening rows of a file or sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from id3core.errors import InputError
from id3core.ingest.formats.cells import Record, Request
from id3core.ingest.limits import check_columns
from id3core.ingest.names import name_key
from id3core.table.formulas import unguard
from id3core.wording import counted, listed, quoted

OPENING_ROWS = 100
_COMMENT = re.compile(r"\s*(#|%|//|\||;;; )")
_NUMBER = re.compile(r"\s*[+-]?[\d.,]*\d\s*")


@dataclass(frozen=True)
class Header:
    """`names` has one name a field, and `body` is the opening rows below them."""

    names: list[str]
    line: int | None
    body: Sequence[Record]
    notes: list[str]


def filled(fields: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, fields)))


def is_blank(fields: Sequence[str]) -> bool:
    return not any(map(str.strip, fields))


def is_comment(fields: Sequence[str]) -> bool:
    return bool(_COMMENT.match(fields[0]))


def usual_width(opening: Sequence[Record]) -> int:
    widths = Counter(len(fields) for _, fields in opening if not is_comment(fields))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def known_names(opening: Sequence[Record], request: Request) -> list[int]:
    """For each opening row, how many of the expected column names it holds."""
    known = {name_key(name) for name in (*request.expected, *(request.columns or ()))} - {""}
    # A table this wide has its header in the first few rows, and searching all would be slow.
    searched = max(10, 20_000 // usual_width(opening))
    return [len(known & set(map(name_key, _names(fields)))) for _, fields in opening[:searched]]


def find_header(opening: Sequence[Record], request: Request, file: str) -> Header:
    """`opening` holds the first rows that are not blank."""
    if not opening:
        raise InputError(f"{file}: the file is empty.")
    width = usual_width(opening)
    check_columns(width, file)
    at = _header_row(opening, request, width)
    if at is None:
        return _without_header(opening, request, width, file)
    line, fields = opening[at]
    body = opening[at + 1 :]
    names = _names(fields)
    if request.columns and _is_renamed(names, request, width):
        names = _given_names(request, width)
    elif _ends_in_delimiter(body, len(names)):
        names = [*names, ""]
    elif _has_row_names(body, len(names)):
        names = ["", *names]
    elif body and not names[-1] and all(len(row) == len(names) - 1 for _, row in body):
        names = names[:-1]
    notes = _skipped(opening[:at])
    if 2 * sum(bool(_NUMBER.fullmatch(name)) and "." in name for name in names) > len(names):
        notes.append(
            f"Line {line} is taken as the header. If it is a row of values, set `columns`."
        )
    return Header(names, line, body, notes)


def _without_header(opening: Sequence[Record], request: Request, width: int, file: str) -> Header:
    start = _first_row(opening, width)
    body, notes = opening[start:], _skipped(opening[:start])
    if request.header is None:
        _refuse_unknown_header(body, file)
    names = _given_names(request, width)
    if len(names) < len(request.columns or ()):
        notes.append(
            f'With no header and one column too few, "{request.target}" is taken as absent.'
        )
    return Header(
        [*names, ""] if _ends_in_delimiter(body, len(names)) else names, None, body, notes
    )


def _header_row(opening: Sequence[Record], request: Request, width: int) -> int | None:
    if request.header is False:
        return None
    first = _first_row(opening, width)
    hits = known_names(opening, request)
    rows = [fields for _, fields in opening]
    if request.columns and not request.header:
        opening_hits = enumerate(hits[: first + 1])
        wide = (at for at, count in opening_hits if count and len(rows[at]) >= width - 1)
        return next((at for at in wide if _is_header(rows, at, hits[at], request)), None)
    last = next((at for at, row in enumerate(rows) if _is_values(row, width)), len(rows))
    candidates = [
        at
        for at, count in enumerate(hits[: last + 1])
        if count > 1 or (count and _is_no_chance(rows, at, hits, width))
    ]
    return max(
        candidates,
        key=lambda at: (hits[at], not is_comment(rows[at]), filled(rows[at][1:])),
        default=first,
    )


def _is_no_chance(rows: Sequence[Sequence[str]], at: int, hits: Sequence[int], width: int) -> bool:
    """Whether a row with one known name may be the header, and not a `y` in a column of y and n.

    The more the rows above it look like a table, the less it may look like one of its rows.
    """
    full = [row for row in rows[:at] if _fills(row, width)]
    if not full:
        return True
    alone = 2 * at <= len(rows) and not any(hits[at + 1 :])
    return (alone or all(map(is_comment, full))) and _stands_out(rows, at)


def _fills(fields: Sequence[str], width: int) -> bool:
    """The first field may be empty or absent, as it is above a column of row names."""
    return filled(fields[1:]) >= width - 1 or filled(fields) == len(fields) == width - 1 > 2


def _is_header(rows: Sequence[Sequence[str]], at: int, hits: int, request: Request) -> bool:
    """Whether a file that needs no header has one all the same."""
    return 2 * hits > len(rows[at]) or (hits >= len(request.expected) and _stands_out(rows, at))


def _is_values(fields: Sequence[str], width: int) -> bool:
    return filled(fields) == width > 2 and any(_NUMBER.fullmatch(text) for text in fields)


def _stands_out(rows: Sequence[Sequence[str]], at: int) -> bool:
    """Whether a row holds no number, and nothing that another row has in the same column."""
    row = rows[at]
    others = rows[at + 1 :]
    return not any(_NUMBER.fullmatch(text) for text in row) and not any(
        text and text == below for other in others for text, below in zip(row, other, strict=False)
    )


def _refuse_unknown_header(table: Sequence[Record], file: str) -> None:
    rows = [fields for _, fields in table]
    if len(rows) >= 10 and filled(rows[0]) == len(rows[0]) > 1 and _stands_out(rows, 0):
        raise InputError(
            f"{file}, line {table[0][0]}: this looks like a header, but `columns` has other names. "
            "Set `header: true` to replace it, or `header: false` if it is a row of values."
        )


def _is_renamed(names: Sequence[str], request: Request, width: int) -> bool:
    """Whether `columns` replaces a header. One that has only those names keeps its own order."""
    given = request.columns or ()
    if len(names) == len(given) - 1 == width - 1:
        return True
    return bool(request.header) and not set(map(name_key, names)) <= set(map(name_key, given))


def _ends_in_delimiter(body: Sequence[Record], named: int) -> bool:
    return bool(body) and all(len(row) == named + 1 and not row[-1].strip() for _, row in body)


def _has_row_names(body: Sequence[Record], named: int) -> bool:
    """R writes its row numbers first, and no name for them."""
    return bool(body) and all(
        len(row) == named + 1 and row[0] == str(number) for number, (_, row) in enumerate(body, 1)
    )


def _first_row(opening: Sequence[Record], width: int) -> int:
    """The first row that is neither a comment nor a title."""
    for at, (_, fields) in enumerate(opening):
        comment = is_comment(fields) and len(fields) != width
        lone = filled(fields) == 1 and fields[0].strip() and not _NUMBER.fullmatch(fields[0])
        if not comment and not (lone and (width > 2 or len(fields) < width)):
            return at
    return 0


def _given_names(request: Request, width: int) -> list[str]:
    if not request.columns:
        return [""] * width
    names = [str(name) for name in request.columns]
    if request.target and width == len(names) - 1:
        return [name for name in names if name_key(name) != name_key(request.target)]
    return names


def _names(fields: Sequence[str]) -> list[str]:
    return [unguard(" ".join(text.split())) for text in fields]


def _skipped(above: Sequence[Record]) -> list[str]:
    if not above:
        return []
    lines = [
        f"line {line} ({quoted(' '.join(' '.join(fields).split()))})" for line, fields in above
    ]
    return [f"Skipped {counted(len(above), 'line')} above the table: {listed(lines, 5)}."]
