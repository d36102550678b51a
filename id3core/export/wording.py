"""How names, values and shares are written for people to read."""

import re
from collections.abc import Sequence

from id3core.table.table import Value

# Text that could be taken for part of the sentence around it.
AMBIGUOUS = re.compile(r'^$|^[ "]| $|  |, |[{}]| (and|or|then) ')
ESCAPES = {'"': '\\"', "\\": "\\\\"}
# Python calls these unprintable, but Persian, Hindi, French and Japanese words need them.
JOINERS_AND_SPACES = dict.fromkeys(map(ord, "\u200c\u200d\u00a0\u202f\u3000"))


def _is_visible(text: str) -> bool:
    return text.isprintable() or text.translate(JOINERS_AND_SPACES).isprintable()


def _quoted(text: str) -> str:
    characters = (ESCAPES.get(c, c) if _is_visible(c) else repr(c)[1:-1] for c in text)
    return f'"{"".join(characters)}"'


def readable(text: str) -> str:
    """The text itself or, where that would mislead, in quotes with Python's escapes."""
    return text if _is_visible(text) and not AMBIGUOUS.search(text) else _quoted(text)


def readable_values(values: Sequence[Value]) -> list[str]:
    """A name for each value. The text "1" is quoted if the number 1 is there too."""
    others = {str(value) for value in values if not isinstance(value, str)}
    return [_quoted(v) if v in others else readable(str(v)) for v in values]


def percent(share: float) -> str:
    """A whole percentage that says 0% and 100% only of none and all."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table's lines, with the first and last columns set left and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([first.ljust(widths[0]), *map(str.rjust, middle, widths[1:]), last]).rstrip()
        for first, *middle, last in rows
    ]
