"""Read a column of numbers as people write them: 1234.5, 1.234,5, (12), $3, 4 kg."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.ingest.parse import CellError
from id3core.ingest.parse.markers import ordered_markers
from id3core.ingest.parse.values import (
    ACCOUNTANTS_MINUS,
    GROUPING,
    NUMBER,
    OTHER_MARK,
    fold,
    unit_as_written,
)
from id3core.table.spec import ColumnSpec
from id3core.wording import quoted

Texts: TypeAlias = pa.Array | pa.ChunkedArray

MARK_NAMES = {".": "a decimal point", ",": "a decimal comma"}
_ROUGHLY = re.compile(r"\W*\d[\d.,'’\s]*([eE][+-]?\d+)?\W*( \S{1,7})?\s*")
_INFINITY = "^[+-]?inf(inity)?$"
_UNIT = "[$€£¥₹%]| [a-zμ°][a-zμ°/]{0,5}[23]?$"
_PLAIN_FORM = re.compile(r"[+-]?0?\.?0?(e[+-]?0)?")
_COMMON_MARKERS = ("", "?", "NA", "N/A", "NULL", "null")


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` has NaN both for missing values and for the `unread` ones."""

    spec: ColumnSpec  # with what the cells showed
    values: np.ndarray
    unread: np.ndarray
    style: str = ""  # for a note, if it is worth one


def looks_like_number(text: str) -> bool:
    return len(text) < 400 and bool(_ROUGHLY.fullmatch(text))


def has_fractions(numbers: np.ndarray) -> bool:
    """NaN is not one."""
    return bool(np.any(numbers > np.floor(numbers)))


def folded(texts: Texts) -> Texts:
    """`fold` of each text."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring(pc.utf8_normalize(texts, "NFKC"), "−", "-")
    return pc.utf8_lower(pc.utf8_trim_whitespace(texts))


def are_missing(folded_texts: Texts, spec: ColumnSpec) -> np.ndarray:
    return np.asarray(pc.is_in(folded_texts, pa.array(map(fold, ordered_markers(spec)))))


def with_forms(numbers: Numbers, texts: pa.Array) -> Numbers:
    """Add to the spec how `texts`, which gave `numbers`, write values and the lack of one."""
    spec, was_read = numbers.spec, ~np.isnan(numbers.values)
    markers = {text.strip(" ") for text in texts.filter(~was_read & ~numbers.unread).to_pylist()}
    written = pc.ascii_lower(pc.ascii_trim(texts.filter(was_read), " "))
    forms = sorted(pc.unique(pc.replace_substring_regex(written, "[0-9]+", "0")).to_pylist())
    if spec.kind == "numeric" and spec.decimal != ",":
        forms = [form for form in forms if not _PLAIN_FORM.fullmatch(form)]
    spellings = tuple((marker, None) for marker in sorted(markers))
    return replace(numbers, spec=replace(spec, spellings=spellings, forms=tuple(forms)))


def read_plain(texts: Texts) -> np.ndarray | None:
    """The numbers, if all are written as programs write them."""
    # Arrow is slow to fail, so the first values are tried before all of them.
    for clean in (lambda part: part, _without_missing):
        with suppress(pa.ArrowInvalid):
            clean(texts.slice(0, 1000)).cast(pa.float64())
            return np.asarray(clean(texts).cast(pa.float64()))
    return None


def _without_missing(texts: Texts) -> Texts:
    texts = pc.ascii_trim(texts, " ")
    return pc.if_else(pc.is_in(texts, pa.array(_COMMON_MARKERS)), None, texts)


def unit_in(text: str) -> str:
    found = re.search(_UNIT, fold(text))
    return found[0].strip() if found else ""


def shared_unit(texts: pa.Array, spec: ColumnSpec) -> str:
    """A currency sign or unit that nearly every spelling has."""
    bare = folded(texts)
    present = bare.filter(~are_missing(bare, spec))
    for unit in {unit_in(text): None for text in present[:10].to_pylist()}:
        if unit and np.asarray(pc.match_substring(present, unit_as_written(unit))).mean() >= 0.9:
            return unit
    return ""


class Readings:
    """A column's spellings, read with each decimal mark."""

    def __init__(self, texts: pa.Array, spec: ColumnSpec) -> None:
        self._texts, self._spec = texts, spec
        bare = folded(texts)
        self._present = ~are_missing(bare, spec)
        if spec.unit:
            bare = pc.utf8_trim_whitespace(
                pc.replace_substring(bare, unit_as_written(spec.unit), "")
            )
        bare = pc.replace_substring_regex(bare, ACCOUNTANTS_MINUS, r"-\1\2")
        self._values = {mark: _read_with(bare, mark, self._present) for mark in ".,"}
        self._fits = {mark: ~np.isnan(values) for mark, values in self._values.items()}
        differ = self._values["."] != self._values[","]
        self._ambiguous = self._fits["."] & self._fits[","] & differ

    def evidence(self, mark: str) -> int:
        """How many spellings only this mark explains."""
        return int(np.count_nonzero(self._fits[mark] & ~self._fits[OTHER_MARK[mark]]))

    def all_fit(self, mark: str) -> bool:
        return not np.any(self._present & ~self._fits[mark])

    @property
    def is_ambiguous(self) -> bool:
        return bool(self._ambiguous.any())

    def refuse_ambiguous(self, point_is_usual: bool) -> None:
        """Where the point is usual, 1.234 is no cause for doubt, but 1,234 is."""
        doubtful = self._ambiguous
        if point_is_usual:
            doubtful = doubtful & np.asarray(pc.match_substring(folded(self._texts), ","))
        if doubtful.any():
            at = int(doubtful.argmax())
            raise CellError(
                at,
                f"holds {quoted(self._texts[at].as_py())}, which could be "
                f"{self._values['.'][at]:.15g} or {self._values[','][at]:.15g}. "
                'Set `decimal: "."` or `decimal: ","`.',
            )

    def numbers(self, decimal: str | None) -> Numbers:
        mark, spec = decimal or ".", self._spec
        is_notable = self.is_ambiguous or (mark == "," and self.evidence(","))
        styles = [MARK_NAMES[mark]] if is_notable else []
        styles += [f'the unit "{spec.unit}"'] if spec.unit else []
        return Numbers(
            replace(spec, decimal=decimal),
            self._values[mark],
            self._present & ~self._fits[mark],
            " and ".join(styles),
        )


def _read_with(texts: Texts, mark: str, present: np.ndarray) -> np.ndarray:
    fits = present & np.asarray(pc.match_substring_regex(texts, f"{NUMBER[mark]}|{_INFINITY}"))
    digits = pc.replace_substring_regex(texts.filter(fits), f"[{GROUPING[mark]}]", "")
    values = np.full(len(texts), np.nan)
    values[fits] = np.asarray(pc.replace_substring(digits, ",", ".").cast(pa.float64()))
    return values
