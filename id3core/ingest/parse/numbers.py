"""Read numbers as people write them: 1234.5, 1.234,5, (12), $3, 4 kg."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.ingest.formats.cells import Cells, first_texts
from id3core.ingest.parse.rules import ALWAYS_MISSING, NOT_A_NUMBER, CellError, Rules
from id3core.table.arrays import from_numpy, from_texts, to_numpy
from id3core.wording import quoted

Texts: TypeAlias = pa.Array | pa.ChunkedArray

_GROUPING = {".": ", '’", ",": ". '’"}
_NUMBER = {
    mark: rf"^[+-]?(([0-9]+|[1-9][0-9]{{0,2}}([{groups}][0-9]{{2}})*([{groups}][0-9]{{3}})+)"
    rf"([{mark}][0-9]*)?|[{mark}][0-9]+)(e[+-]?[0-9]+)?$"
    for mark, groups in _GROUPING.items()
}
_MARK_NAMES = {".": "a decimal point", ",": "a decimal comma"}
_ROUGHLY = re.compile(r"\W*\d[\d.,'’\s]*([eE][+-]?\d+)?\W*( \S{1,7})?\s*")
_INFINITY = "^[+-]?inf(inity)?$"
_UNIT = "[$€£¥₹%]| [a-zμ°][a-zμ°/]{0,5}[23]?$"
_COMMON_GAPS = ("", "?", "NA", "N/A", "NULL", "null")


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` has NaN both for missing values and for the `unread` ones."""

    values: np.ndarray
    unread: np.ndarray
    style: str = ""
    unit: str = ""


def looks_like_number(text: str) -> bool:
    return len(text) < 400 and bool(_ROUGHLY.fullmatch(text))


def decimal_mark(cells: Cells) -> str | None:
    """The decimal mark, if the first rows hold numbers that only one of the two can explain."""
    votes: Counter[str] = Counter()
    rows = max(20, 20_000 // max(len(cells.columns), 1))
    point, comma = re.compile(_NUMBER["."]), re.compile(_NUMBER[","])
    for column in cells.columns:
        texts = {text.strip() for text in first_texts(column, rows)}
        for text in (text for text in texts if "." in text or "," in text):
            if (is_point := bool(point.match(text))) != bool(comma.match(text)):
                votes["." if is_point else ","] += 1
    return max(".,", key=votes.__getitem__) if votes else None


def read_numbers(texts: Texts, markers: list[str], rules: Rules) -> Numbers:
    numbers = read_plain(texts) if rules.point_is_decimal else None
    numbers = numbers or _read_styled(texts, markers, rules)
    return without_markers(numbers, markers)


def without_markers(numbers: Numbers, markers: list[str]) -> Numbers:
    """A marker such as -999 also stands for -999.0."""
    for marker in markers:
        with suppress(ValueError):
            values = np.where(numbers.values == float(marker), np.nan, numbers.values)
            numbers = replace(numbers, values=values)
    return numbers


def folded(texts: Texts) -> Texts:
    """Lower case, with no surrounding spaces, and with digits and spaces in their ASCII form."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring(pc.utf8_normalize(texts, "NFKC"), "−", "-")
    return pc.utf8_lower(pc.utf8_trim_whitespace(texts))


def are_gaps(folded_texts: Texts, markers: list[str]) -> np.ndarray:
    gaps = folded(from_texts([*ALWAYS_MISSING, *NOT_A_NUMBER, *markers]))
    return to_numpy(pc.is_in(folded_texts, gaps))


def read_plain(texts: Texts) -> Numbers | None:
    """The numbers, if all are written as programs write them."""
    # Arrow is slow to fail, so the first values are tried before all of them.
    for clean in (lambda part: part, _without_gaps):
        with suppress(pa.ArrowInvalid):
            clean(texts.slice(0, 1000)).cast(pa.float64())
            values = to_numpy(clean(texts).cast(pa.float64()), np.nan)
            return Numbers(values, np.zeros(len(values), bool))
    return None


def _without_gaps(texts: Texts) -> Texts:
    texts = pc.ascii_trim_whitespace(texts)
    return pc.if_else(pc.is_in(texts, from_texts(_COMMON_GAPS)), pa.nulls(1, texts.type)[0], texts)


def _read_styled(texts: Texts, markers: list[str], rules: Rules) -> Numbers:
    bare = folded(texts)
    present = ~are_gaps(bare, markers)
    unit = _shared_unit(bare, present)
    if unit:
        bare = pc.utf8_trim_whitespace(pc.replace_substring(bare, unit, ""))
    bare = pc.replace_substring_regex(bare, r"^\(([0-9.,' ]+)\)$|^([0-9.,' ]+)-$", r"-\1\2")
    readings = {mark: _read_with(bare, mark, present) for mark in ".,"}
    read = {mark: int(np.count_nonzero(~np.isnan(values))) for mark, values in readings.items()}
    mark = max(".,", key=lambda mark: (read[mark], mark == rules.decimal))
    differ = np.abs(np.nan_to_num(readings["."]) - np.nan_to_num(readings[","])) > 0
    unread = present & np.isnan(readings[mark])
    if rules.decimal is None and read["."] == read[","] and differ.any() and not unread.any():
        at = int(differ.argmax())
        if not rules.point_is_decimal or "," in bare[at].as_py():
            raise CellError(
                at,
                f"holds {quoted(texts[at].as_py())}, which could be {readings['.'][at]:.15g} or "
                f'{readings[","][at]:.15g}. Set `decimal: "."` or `decimal: ","`.',
            )
    styles = [_MARK_NAMES[mark]] if differ.any() and (mark == "," or read[","] == read["."]) else []
    styles += [f'the unit "{unit.strip()}"'] if unit else []
    return Numbers(readings[mark], unread, " and ".join(styles), unit.strip())


def _shared_unit(texts: Texts, present: np.ndarray) -> str:
    """A currency sign or unit that nearly every value has."""
    unit = re.search(_UNIT, texts[int(present.argmax())].as_py()) if present.any() else None
    if unit and to_numpy(pc.match_substring(texts, unit[0]))[present].mean() >= 0.9:
        return unit[0]
    return ""


def _read_with(texts: Texts, mark: str, present: np.ndarray) -> np.ndarray:
    fits = present & to_numpy(pc.match_substring_regex(texts, f"{_NUMBER[mark]}|{_INFINITY}"))
    digits = pc.replace_substring_regex(texts.filter(from_numpy(fits)), f"[{_GROUPING[mark]}]", "")
    values = np.full(len(texts), np.nan)
    values[fits] = to_numpy(pc.replace_substring(digits, ",", ".").cast(pa.float64()))
    return values
