"""Read numbers as people write them: 1234.5, 1.234,5, (12), $3, 4 kg."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.ingest.formats.cells import Cells, as_text
from id3core.ingest.parse import CellError
from id3core.ingest.parse.markers import ALWAYS_MISSING, NOT_A_NUMBER
from id3core.table.spec import ColumnSpec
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
_COMMON_MARKERS = ("", "?", "NA", "N/A", "NULL", "null")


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
        texts = {text.strip() for text in as_text(column[:rows]).to_pylist()}
        for text in (text for text in texts if "." in text or "," in text):
            if (is_point := bool(point.match(text))) != bool(comma.match(text)):
                votes["." if is_point else ","] += 1
    return max(".,", key=votes.__getitem__) if votes else None


def read_numbers(texts: Texts, spec: ColumnSpec, cells: Cells) -> Numbers:
    # Programs that write a decimal comma separate fields with semicolons.
    likely_mark = spec.decimal or ("," if cells.layout.delimiter == "semicolon" else ".")
    point_is_decimal = likely_mark == "." or cells.has_stored_fractions
    numbers = read_plain(texts) if point_is_decimal else None
    return without_markers(numbers or _read_styled(texts, spec, point_is_decimal), spec.missing)


def without_markers(numbers: Numbers, markers: Sequence[str]) -> Numbers:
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


def are_missing(folded_texts: Texts, markers: Sequence[str]) -> np.ndarray:
    all_markers = folded(pa.array([*ALWAYS_MISSING, *NOT_A_NUMBER, *markers]))
    return np.asarray(pc.is_in(folded_texts, all_markers))


def read_plain(texts: Texts) -> Numbers | None:
    """The numbers, if all are written as programs write them."""
    # Arrow is slow to fail, so the first values are tried before all of them.
    for clean in (lambda part: part, _without_missing):
        with suppress(pa.ArrowInvalid):
            clean(texts.slice(0, 1000)).cast(pa.float64())
            values = np.asarray(clean(texts).cast(pa.float64()))
            return Numbers(values, np.zeros(len(values), bool))
    return None


def _without_missing(texts: Texts) -> Texts:
    texts = pc.ascii_trim_whitespace(texts)
    return pc.if_else(pc.is_in(texts, pa.array(_COMMON_MARKERS)), None, texts)


def _read_styled(texts: Texts, spec: ColumnSpec, point_is_decimal: bool) -> Numbers:
    bare = folded(texts)
    present = ~are_missing(bare, spec.missing)
    unit = _shared_unit(bare, present)
    if unit:
        bare = pc.utf8_trim_whitespace(pc.replace_substring(bare, unit, ""))
    # Accountants write −12 as (12) or 12-.
    bare = pc.replace_substring_regex(bare, r"^\(([0-9.,' ]+)\)$|^([0-9.,' ]+)-$", r"-\1\2")
    readings = {mark: _read_with(bare, mark, present) for mark in ".,"}
    read = {mark: int(np.count_nonzero(~np.isnan(values))) for mark, values in readings.items()}
    mark = max(".,", key=lambda mark: (read[mark], mark == spec.decimal))
    differ = np.abs(np.nan_to_num(readings["."]) - np.nan_to_num(readings[","])) > 0
    unread = present & np.isnan(readings[mark])
    is_ambiguous = read["."] == read[","] and differ.any()
    if is_ambiguous and spec.decimal is None and not unread.any():
        at = int(differ.argmax())
        if not point_is_decimal or "," in bare[at].as_py():
            raise CellError(
                at,
                f"holds {quoted(texts[at].as_py())}, which could be {readings['.'][at]:.15g} or "
                f'{readings[","][at]:.15g}. Set `decimal: "."` or `decimal: ","`.',
            )
    styles = [_MARK_NAMES[mark]] if is_ambiguous or (mark == "," and differ.any()) else []
    styles += [f'the unit "{unit.strip()}"'] if unit else []
    return Numbers(readings[mark], unread, " and ".join(styles), unit.strip())


def _shared_unit(texts: Texts, present: np.ndarray) -> str:
    """A currency sign or unit that nearly every value has."""
    unit = re.search(_UNIT, texts[int(present.argmax())].as_py()) if present.any() else None
    if unit and np.asarray(pc.match_substring(texts, unit[0]))[present].mean() >= 0.9:
        return unit[0]
    return ""


def _read_with(texts: Texts, mark: str, present: np.ndarray) -> np.ndarray:
    fits = present & np.asarray(pc.match_substring_regex(texts, f"{_NUMBER[mark]}|{_INFINITY}"))
    digits = pc.replace_substring_regex(texts.filter(fits), f"[{_GROUPING[mark]}]", "")
    values = np.full(len(texts), np.nan)
    values[fits] = np.asarray(pc.replace_substring(digits, ",", ".").cast(pa.float64()))
    return values
