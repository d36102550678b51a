"""Fit text into a width without loading a font.

Widths are estimates for DejaVu Sans, which is the widest of the fonts that a picture may be set in.
"""

import unicodedata
from functools import cache

ELLIPSIS = "…"
SIGNS = ("<=", ">", "=", "sd")  # a line does not end in one, so that it stays beside its value
BOLD_WIDENING = 1.14
EMS = {
    **dict.fromkeys("ijl'", 0.28),
    **dict.fromkeys(" .,:;|/\\IJ", 0.33),
    **dict.fromkeys("frt()[]!-", 0.41),
    **dict.fromkeys("cksvxyz", 0.57),
    **dict.fromkeys("w<=>+#&~^→", 0.84),
    **dict.fromkeys("mMW%@…—жфшщюыЖФШЩЮЫМ", 1.0),
}


@cache
def _ems(character: str) -> float:
    if character in EMS:
        return EMS[character]
    if unicodedata.combining(character):
        return 0.0
    if unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So":
        return 1.1
    return 0.76 if character.isupper() else 0.64


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_ems, text)) * size * (BOLD_WIDENING if bold else 1)


def _fitting(text: str, ems: float) -> int:
    """How many of the first characters fit; at least one."""
    for count, character in enumerate(text):
        if (ems := ems - _ems(character)) < 0:
            return max(count, 1)
    return len(text)


def wrap(text: str, width: float, size: float, most_lines: int, bold: bool = False) -> list[str]:
    """Lines that fit. If there would be too many, the last ends in an ellipsis."""
    ems = width / size / (BOLD_WIDENING if bold else 1)
    lines: list[str] = []
    while (end := _fitting(text, ems)) < len(text):
        if len(lines) == most_lines - 1:
            return [*lines, text[: _fitting(text, ems - _ems(ELLIPSIS))].rstrip() + ELLIPSIS]
        space, joint = text.rfind(" ", 0, end + 1), max(text.rfind(c, 0, end) for c in "_/-")
        end = space if space > 0 else joint + 1 or end
        before, _, last = text[:end].rpartition(" ")
        if before and last in SIGNS:
            end = len(before)
        lines.append(text[:end])
        text = text[end:].lstrip(" ")
    return [*lines, text]
