"""Decide which spellings are the same category."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from id3core.ingest.parse import CellError
from id3core.ingest.parse.markers import ALWAYS_MISSING
from id3core.table.formulas import unescape_formula
from id3core.table.spec import ColumnSpec
from id3core.table.table import MISSING, Column
from id3core.wording import all_quoted, listed, quoted

_WHOLE = re.compile(r"(-?\d+)(?:\.0+|,00?)?")
# Full-width letters and spaces only: NFKC would also make m² and m2 one value.
_NARROW = {0xA0: 0x20, 0x3000: 0x20} | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}


def tidy(spelling: str) -> str:
    text = spelling.strip()
    return unescape_formula(text if text.isascii() else unicodedata.normalize("NFC", text))


def value_key(value: str, case: str | None) -> str:
    """Tidy spellings with the same key are one category."""
    value = value if value.isascii() else value.translate(_NARROW)
    if whole := _WHOLE.fullmatch(value):
        return whole[1]
    return value if case == "keep" else value.casefold()


def recoded(
    spec: ColumnSpec, labels: Sequence[str | None], codes: np.ndarray, values: Sequence[str]
) -> Column:
    """A column of `values` in which row i is `labels[codes[i]]`. None and MISSING are missing."""
    positions: dict[str | None, int] = {value: at for at, value in enumerate(values)}
    smallest = np.min_scalar_type(-max(len(values), 1))
    lookup = np.array([*(positions.get(label, MISSING) for label in labels), MISSING], smallest)
    return Column(replace(spec, kind="categorical", values=tuple(values)), lookup.take(codes))


def label_spellings(
    spellings: Sequence[str],
    codes: np.ndarray,
    markers: Collection[str],
    case: str | None,
    known: Sequence[str] = (),
) -> tuple[list[str | None], str]:
    """The category of each spelling, and a note on those that were respelled.

    A category is spelled as in `known`, or else as in most rows.
    """
    texts = [tidy(spelling) for spelling in spellings]
    keys = [value_key(text, case) for text in texts]
    missing = {value_key(tidy(marker), case) for marker in (*ALWAYS_MISSING, *markers)}
    exact = set(known)
    by_key = {key: text for key, text in zip(keys, texts, strict=True) if key not in missing}
    twins = _twins(keys, texts, codes, by_key)
    are_short_codes = all(len(key) <= 2 for key in by_key)
    if case is None and are_short_codes and not exact.issuperset(texts):
        _refuse_twin_codes(twins, texts)
    by_key |= {key: max(sorted(rows), key=rows.__getitem__) for key, rows in twins.items()}
    if all(_WHOLE.fullmatch(key) for key in by_key):
        by_key = {key: key for key in by_key}
    by_key |= {key: value for value in known if (key := value_key(tidy(value), case)) in by_key}
    labels = [
        text if text in exact else by_key.get(key) for key, text in zip(keys, texts, strict=True)
    ]
    changed = {pair for pair in zip(texts, labels, strict=True) if pair[1] not in (None, pair[0])}
    return labels, listed([f"{quoted(old)} as {quoted(new)}" for old, new in sorted(changed)], 5)


def full_stop_twins(values: Sequence[object]) -> list[str]:
    """Values that end in a full stop and also occur without it."""
    texts = set(map(str, values))
    return sorted(text for text in texts if text.endswith(".") and text[:-1] in texts)


def _twins(
    keys: list[str], texts: list[str], codes: np.ndarray, by_key: dict[str, str]
) -> dict[str, Counter[str]]:
    """For each category with several spellings, the number of rows that have each."""
    split = {key for key, text in zip(keys, texts, strict=True) if by_key.get(key, text) != text}
    twins: dict[str, Counter[str]] = defaultdict(Counter)
    if split:
        for key, text, rows in zip(keys, texts, np.bincount(codes).tolist(), strict=True):
            if key in split:
                twins[key][text] += rows
    return twins


def _refuse_twin_codes(twins: dict[str, Counter[str]], texts: list[str]) -> None:
    for key, rows in sorted(twins.items()):
        if not _WHOLE.fullmatch(key):
            raise CellError(
                texts.index(min(rows, key=rows.__getitem__)),
                f"holds the short codes {all_quoted(sorted(rows))}, which differ only in case. "
                "Set `case: fold` if they are one value, or `case: keep` if they are not.",
            )
