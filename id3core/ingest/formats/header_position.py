"""Find which of the opening rows holds the columns' names, below any titles and comments."""

from collections.abc import Sequence

from id3core.errors import InputError
from id3core.ingest.formats.cells import Request, TextRow
from id3core.ingest.formats.opening import (
    filled,
    is_comment,
    is_number,
    known_names,
)


def header_position(opening: Sequence[TextRow], request: Request, width: int) -> int | None:
    """The row with the most known names, of those down to the first row of values."""
    if request.settings.header is False:
        return None
    first = first_row(opening, width)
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


def first_row(opening: Sequence[TextRow], width: int) -> int:
    """The first row that is neither a comment nor a title."""
    for at, (_, fields) in enumerate(opening):
        is_remark = is_comment(fields) and len(fields) != width
        is_one_phrase = filled(fields) == 1 and fields[0].strip() and not is_number(fields[0])
        is_title = is_one_phrase and (width > 2 or len(fields) < width)
        if not is_remark and not is_title:
            return at
    return 0


def refuse_unknown_header(table: Sequence[TextRow], file: str) -> None:
    rows = [fields for _, fields in table]
    is_full = len(rows[0]) > 1 and filled(rows[0]) == len(rows[0])
    if len(rows) >= 10 and is_full and _stands_out(rows, 0):
        raise InputError(
            f"{file}, line {table[0].line}: this looks like a header, but `columns` has other "
            "names. Set `header: true` to replace it, or `header: false` if it is a row of values."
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
    return width > 2 and filled(fields) == width and any(map(is_number, fields))


def _stands_out(rows: Sequence[Sequence[str]], at: int) -> bool:
    """Whether a row holds no number, and nothing that another row has in the same column."""
    pairs = (pair for other in rows[at + 1 :] for pair in zip(rows[at], other, strict=False))
    recurs_below = any(text and text == below for text, below in pairs)
    return not recurs_below and not any(map(is_number, rows[at]))
