"""Text and tables in LaTeX. They need only booktabs, and suit any font encoding."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from id3core.export.picture.lettering import wrap

SYMBOLS = {
    **{character: f"\\{character}" for character in "{}&#_%"},
    # After \\, a [ or * would be read as its argument. The braces also keep quotes from pairing.
    **{character: f"{{{character}}}" for character in "[]*'"},
    "\\": r"\textbackslash{}",
    "$": r"\ensuremath{\$}",  # in text, it may come from a bitmap font
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "²": r"\textsuperscript{2}",
    "`": r"\`{}",
    **{sign: rf"\ensuremath{{{name}}}" for sign, name in (("−", "-"), ("×", r"\times"))},
}
# What pdflatex sets from UTF-8 with no package, besides ASCII and the accents below on its letters.
PLAIN = "ßæÆœŒøØłŁı–—…‘’“”¡¿"
ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
ACCENT_COMMANDS = dict(zip(ACCENTS, "`'^~=u.\"rHvc", strict=True))
TEXT_SIZE, MOST_LINES = 8, 8

Row = Sequence[str]


def escaped(text: str) -> str:
    """A letter that pdflatex lacks would stop it, so it gets a ?. LuaLaTeX and XeLaTeX do not."""
    parts = []
    for is_known, letters in groupby(_one_line(text), lambda letter: bool(_spelled(letter))):
        run = "".join(letters)
        if is_known:
            parts.append(re.sub("-(?=-)", "-{}", "".join(map(_spelled, run))))
        else:
            parts.append(rf"\ifdefined\Umathchar {run}\else {'?' * len(run)}\fi{{}}")
    return "".join(parts)


def beyond_pdflatex(text: str) -> bool:
    return not all(map(_spelled, _one_line(text)))


def wrapped(text: str, width: float, align: str = "l", anchor: str = "t") -> str:
    """A cell of the user's text, in lines of about `width` points."""
    lines = wrap(_one_line(text), width, TEXT_SIZE, MOST_LINES)
    return stacked([escaped(line) for line in lines], align, anchor)


def stacked(lines: Sequence[str], align: str = "c", anchor: str = "t") -> str:
    """A cell of several lines. `anchor` says if its top or bottom line is level with the row."""
    if len(lines) == 1:
        return lines[0]
    body = r"\\".join(lines)
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{align}@{{}}}}{body}\end{{tabular}}"


def tabular(columns: str, *sections: Sequence[Row]) -> str:
    """There is a rule between sections. Short rows are filled with empty cells."""

    def line(row: Row) -> str:
        return " & ".join([*row, *[""] * (len(columns) - len(row))]) + " \\\\\n"

    body = "\\midrule\n".join("".join(map(line, rows)) for rows in sections if rows)
    return f"\\begin{{tabular}}{{{columns}}}\n\\toprule\n{body}\\bottomrule\n\\end{{tabular}}%\n"


def _one_line(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    return " ".join("".join(each if each.isprintable() else " " for each in composed).split())


def _spelled(letter: str) -> str:
    """Empty if pdflatex lacks it."""
    if letter in SYMBOLS:
        return SYMBOLS[letter]
    if letter.isascii() or letter in PLAIN:
        return letter
    parts = unicodedata.normalize("NFD", letter)
    base, accent = parts[0], parts[1:]
    if base.isascii() and base.isalpha() and accent in ACCENT_COMMANDS:
        return f"\\{ACCENT_COMMANDS[accent]}{{{base}}}"
    return ""
