"""The opening rows of a file or sheet, and what can be told of each before there is a header."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from id3core.ingest.formats.cells import Request, TextRow
from id3core.ingest.names import name_key
from id3core.table.formulas import unescape_formula

OPENING_ROWS = 100
_COMMENT = re.compile(r"\s*(#|%|//|\||;;; )")
_NUMBER = re.compile(r"\s*[+-]?[\d.,]*\d\s*")


def opening_rows(rows: Iterable[TextRow]) -> list[TextRow]:
    return list(islice((row for row in rows if not is_blank(row.fields)), OPENING_ROWS))


def filled(fields: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, fields)))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_blank(fields: Sequence[str]) -> bool:
    return not any(map(str.strip, fields))


def is_comment(fields: Sequence[str]) -> bool:
    return bool(_COMMENT.match(fields[0]))


def usual_width(opening: Sequence[TextRow]) -> int:
    widths = Counter(len(fields) for _, fields in opening if not is_comment(fields))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def as_names(fields: Sequence[str]) -> list[str]:
    return [unescape_formula(" ".join(text.split())) for text in fields]


def known_names(opening: Sequence[TextRow], request: Request) -> list[int]:
    """For each opening row, how many of the expected column names it holds."""
    known = {name_key(name) for name in (*request.expected, *request.columns)} - {""}
    # A table this wide has its header in the first few rows, and searching all would be slow.
    searched = max(10, 20_000 // usual_width(opening))
    return [len(known & set(map(name_key, as_names(fields)))) for _, fields in opening[:searched]]
