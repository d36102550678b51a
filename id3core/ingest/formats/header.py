"""Find the header, and the first row of the table, among the opening rows of a file or sheet."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from id3core.errors import InputError
from id3core.ingest.formats.cells import Request, TextRow
from id3core.ingest.limits import check_columns
from id3core.ingest.names import name_key
from id3core.table.formulas import unescape_formula
from id3core.wording import counted, listed, quoted

OPENING_ROWS = 100
_COMMENT = re.compile(r"\s*(#|%|//|\||;;; )")
_NUMBER = re.compile(r"\s*[+-]?[\d.,]*\d\s*")


@dataclass(frozen=True)
class Header:
    """`names` has one name a field, and `body` is the opening rows below them."""

    names: list[str]
    line: int | None
    body: Sequence[TextRow]
    notes: list[str]
    written_names: Sequence[str]  # before they were tidied; empty for a name that we were given


def filled(fields: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, fields)))


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_blank(fields: Sequence[str]) -> bool:
    return not any(map(str.strip, fields))


def is_comment(fields: Sequence[str]) -> bool:
    return bool(_COMMENT.match(fields[0]))


def opening_rows(rows: Iterable[TextRow]) -> list[TextRow]:
    return list(islice((row for row in rows if not is_blank(row.fields)), OPENING_ROWS))


def usual_width(opening: Sequence[TextRow]) -> int:
    widths = Counter(len(fields) for _, fields in opening if not is_comment(fields))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def known_names(opening: Sequence[TextRow], request: Request) -> list[int]:
    """For each opening row, how many of the expected column names it holds."""
    known = {name_key(name) for name in (*request.expected, *request.columns)} - {""}
    # A table this wide has its header in the first few rows, and searching all would be slow.
    searched = max(10, 20_000 // usual_width(opening))
    return [len(known & set(map(name_key, _names(fields)))) for _, fields in opening[:searched]]


def find_header(
    opening: Sequence[TextRow],
    request: Request,
    file: str,
    as_written: Callable[[TextRow], list[str]] = lambda row: row.fields,
    has_quoted_names: bool = False,
    has_tabs: bool = False,
) -> Header:
    if not opening:
        raise InputError(f"{file}: the file is empty.")
    width = usual_width(opening)
    check_columns(width, file)
    at = _header_row(opening, request, width)
    if at is None:
        return _without_header(opening, request, width, file)
    line, fields = opening[at]
    body = opening[at + 1 :]
    names, notes = _names(fields), _skipped(opening[:at])
    if request.columns and _is_renamed(names, request, width):
        names = _given_names(request, width)
    elif _ends_in_delimiter(body, len(names)):
        names = [*names, ""]
    elif _has_row_names(body, len(names), has_quoted_names, has_tabs):
        names = ["", *names]
        notes.append("The header is one name short, so the first column is taken as row names.")
    elif body and not names[-1] and all(len(row.fields) == len(names) - 1 for row in body):
        names = names[:-1]
    n_fractions = sum(_is_number(name) and "." in name for name in names)
    if n_fractions > len(names) / 2:
        notes.append(
            f"Line {line} is taken as the header. If it is a row of values, set `columns`."
        )
    written: dict[str, str] = {}
    for name, text in zip(_names(fields), as_written(opening[at]), strict=True):
        written.setdefault(name, text)
    return Header(names, line, body, notes, [written.get(name, "") for name in names])


def _without_header(opening: Sequence[TextRow], request: Request, width: int, file: str) -> Header:
    start = _first_row(opening, width)
    body, notes = opening[start:], _skipped(opening[:start])
    if request.settings.header is None:
        _refuse_unknown_header(body, file)
    names = _given_names(request, width)
    if absent := _absent_names(request, width):
        notes.append(absence_note(absent))
    if _ends_in_delimiter(body, len(names)):
        names.append("")
    return Header(names, None, body, notes, [""] * len(names))


def _header_row(opening: Sequence[TextRow], request: Request, width: int) -> int | None:
    """The row with the most known names, of those down to the first row of values."""
    if request.settings.header is False:
        return None
    first = _first_row(opening, width)
    hits = known_names(opening, request)
    rows = [fields for _, fields in opening]
    if request.columns and not request.settings.header:
        opening_hits = enumerate(hits[: first + 1])
        wide = (at for at, count in opening_hits if count and len(rows[at]) >= width - 1)
        return next((at for at in wide if _is_header(rows, at, hits[at], request)), None)
    last = next((at for at, row in enumerate(rows) if _is_values(row, width)), len(rows))
    candidates = [
        at
        for at, count in enumerate(hits[: last + 1])
        if count > 1 or (count and _is_likely_header(rows, at, hits, width))
    ]
    return max(
        candidates,
        key=lambda at: (hits[at], not is_comment(rows[at]), filled(rows[at][1:])),
        default=first,
    )


def _is_likely_header(
    rows: Sequence[Sequence[str]], at: int, hits: Sequence[int], width: int
) -> bool:
    """Whether a row with one known name is the header, and not a `y` in a column of y and n.

    It is, if only titles are above it. Below full rows, it must also differ from those under it.
    """
    full = [row for row in rows[:at] if _fills(row, width)]
    if not full:
        return True
    is_only_hit = at <= len(rows) / 2 and not any(hits[at + 1 :])
    return (is_only_hit or all(map(is_comment, full))) and _stands_out(rows, at)


def _fills(fields: Sequence[str], width: int) -> bool:
    """The first field may be empty or absent, as it is above a column of row names."""
    fills_all_but_first = filled(fields[1:]) >= width - 1
    lacks_first = len(fields) == width - 1 and filled(fields) == len(fields)
    return fills_all_but_first or (lacks_first and len(fields) > 2)


def _is_header(rows: Sequence[Sequence[str]], at: int, hits: int, request: Request) -> bool:
    """Whether a row is a header, although `columns` has named the columns already."""
    is_mostly_names, has_all_expected = hits > len(rows[at]) / 2, hits >= len(request.expected)
    return is_mostly_names or (has_all_expected and _stands_out(rows, at))


def _is_values(fields: Sequence[str], width: int) -> bool:
    return width > 2 and filled(fields) == width and any(map(_is_number, fields))


def _stands_out(rows: Sequence[Sequence[str]], at: int) -> bool:
    """Whether a row holds no number, and nothing that another row has in the same column."""
    pairs = (pair for other in rows[at + 1 :] for pair in zip(rows[at], other, strict=False))
    recurs_below = any(text and text == below for text, below in pairs)
    return not recurs_below and not any(map(_is_number, rows[at]))


def _refuse_unknown_header(table: Sequence[TextRow], file: str) -> None:
    rows = [fields for _, fields in table]
    is_full = len(rows[0]) > 1 and filled(rows[0]) == len(rows[0])
    if len(rows) >= 10 and is_full and _stands_out(rows, 0):
        raise InputError(
            f"{file}, line {table[0].line}: this looks like a header, but `columns` has other "
            "names. Set `header: true` to replace it, or `header: false` if it is a row of values."
        )


def _is_renamed(names: Sequence[str], request: Request, width: int) -> bool:
    """Whether `columns` replaces a header. One with only those names keeps its own order."""
    given = request.columns
    if len(given) == width and len(names) == width - 1:  # the header leaves a column unnamed
        return True
    return bool(request.settings.header) and not set(map(name_key, names)) <= set(
        map(name_key, given)
    )


def _ends_in_delimiter(body: Sequence[TextRow], named: int) -> bool:
    return bool(body) and all(len(row) == named + 1 and not row[-1].strip() for _, row in body)


def _has_row_names(body: Sequence[TextRow], named: int, is_quoted: bool, has_tabs: bool) -> bool:
    """R writes its row numbers or names first, and no name for them."""
    if not body or any(len(row) != named + 1 for _, row in body):
        return False
    firsts = [row[0] for _, row in body]
    are_row_numbers = firsts == [str(number + 1) for number in range(len(body))]
    # An unquoted comma or space inside a value would make a further field too.
    are_names = is_quoted or (has_tabs and len(body) > 2 and not any(map(_is_number, firsts)))
    return are_row_numbers or (are_names and len(set(firsts)) == len(firsts))


def _first_row(opening: Sequence[TextRow], width: int) -> int:
    """The first row that is neither a comment nor a title."""
    for at, (_, fields) in enumerate(opening):
        is_remark = is_comment(fields) and len(fields) != width
        is_one_phrase = filled(fields) == 1 and fields[0].strip() and not _is_number(fields[0])
        is_title = is_one_phrase and (width > 2 or len(fields) < width)
        if not is_remark and not is_title:
            return at
    return 0


def _given_names(request: Request, width: int) -> list[str]:
    if not request.columns:
        return [""] * width
    return without_names(request.columns, _absent_names(request, width))


def _absent_names(request: Request, width: int) -> list[str]:
    """Rows to predict may lack the target, and then the `time` too."""
    if not request.is_for_prediction:
        return []
    optional = [request.settings.target, request.settings.time]
    known = {name_key(name) for name in request.columns}
    names = [name for name in optional if name and name_key(name) in known]
    n_absent = len(request.columns) - width
    return names[:n_absent] if 0 < n_absent <= len(names) else []


def without_names(names: Sequence[str], absent: Sequence[str]) -> list[str]:
    return [name for name in names if name_key(name) not in map(name_key, absent)]


def absence_note(absent: Sequence[str]) -> str:
    if len(absent) == 1:
        return f'With no header and one column too few, "{absent[0]}" is taken as absent.'
    target, time = absent
    return f'With no header and two columns too few, "{target}" and "{time}" are taken as absent.'


def _names(fields: Sequence[str]) -> list[str]:
    return [unescape_formula(" ".join(text.split())) for text in fields]


def _skipped(above: Sequence[TextRow]) -> list[str]:
    if not above:
        return []
    lines = [
        f"line {line} ({quoted(' '.join(' '.join(fields).split()))})" for line, fields in above
    ]
    return [f"Skipped {counted(len(above), 'line')} above the table: {listed(lines, 5)}."]
