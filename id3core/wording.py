"""How counts, lists, names, shares and quantities are written for people."""

import math
import re
from collections.abc import Sequence

# Text that could be taken for part of the sentence around it.
AMBIGUOUS = re.compile(r'^$|^[ "]| $|  |, |[{}]| (and|or|then) ')
ESCAPES = {'"': '\\"', "\\": "\\\\"}
# Python calls these unprintable, but Persian, Hindi, French and Japanese words need them.
JOINERS_AND_SPACES = dict.fromkeys(map(ord, "\u200c\u200d\u00a0\u202f\u3000"))

SHOWN_DIGITS, RELIABLE_DIGITS = 3, 15
SMALLEST_PLAIN, LARGEST_PLAIN = 1e-6, 1e15  # beyond these, a quantity has an exponent


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 12) -> str:
    shown = ", ".join(str(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def joined(parts: Sequence[str], word: str = "and") -> str:
    *others, last = parts
    return f"{', '.join(others)} {word} {last}" if others else last


def quoted(value: object) -> str:
    """For a message, so a long value is cut short."""
    text = str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def all_quoted(values: Sequence[object], most: int = 12) -> str:
    return listed([quoted(value) for value in values], most)


def _is_visible(text: str) -> bool:
    return text.isprintable() or text.translate(JOINERS_AND_SPACES).isprintable()


def _escaped(text: str) -> str:
    characters = (ESCAPES.get(c, c) if _is_visible(c) else repr(c)[1:-1] for c in text)
    return f'"{"".join(characters)}"'


def readable(text: str) -> str:
    """The text itself or, where that would mislead, in quotes with Python's escapes."""
    return text if _is_visible(text) and not AMBIGUOUS.search(text) else _escaped(text)


def readable_values(values: Sequence[object]) -> list[str]:
    """A name for each value. The text "1" is quoted if the number 1 is there too."""
    others = {str(value) for value in values if not isinstance(value, str)}
    return [_escaped(str(v)) if v in others else readable(str(v)) for v in values]


def percent(share: float | None, decimals: int = 1) -> str:
    """A percentage that says 0% and 100% only of none and all, and a dash if there is none."""
    if share is None:
        return "–"
    step = 0.01 / 10**decimals
    if 0 < share < step:
        return f"<{step:.{decimals}%}"
    if 1 - step < share < 1:
        return f">{1 - step:.{decimals}%}"
    return f"{share:.{decimals}%}"


def quantity(value: float, spread: float = math.inf) -> str:
    """A number in the target's units: 5.64, 206,856 or 0.0000103.

    It has three digits, or as many more as it takes to show three of `spread`, so that targets
    such as 10⁹ ± 1 can be told apart. With a spread of 0 it has all its digits.
    """
    if not value or not math.isfinite(value):
        return str(value) if value else "0"
    size = _exponent(value)
    further = size - _exponent(min(spread, abs(value))) if spread else RELIABLE_DIGITS
    digits = min(SHOWN_DIGITS + further, RELIABLE_DIGITS)
    if not SMALLEST_PLAIN <= abs(value) < LARGEST_PLAIN:
        return f"{value:.{digits}g}"
    text = f"{value:,.{max(digits - 1 - size, 0)}f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text


def _exponent(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table's lines, with the first and last columns set left and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([first.ljust(widths[0]), *map(str.rjust, middle, widths[1:]), last]).rstrip()
        for first, *middle, last in rows
    ]


def points(difference: float) -> str:
    """Signed percentage points. Small ones get a second decimal, since a verdict may rest on it."""
    scaled = 100 * difference
    return f"{scaled:+.{2 if abs(scaled) < 0.1 else 1}f}".replace("-", "−") if scaled else "0.0"
