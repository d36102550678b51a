"""Decide which spellings are the same category."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from id3core.data.formulas import unguard
from id3core.data.interpret.rules import ALWAYS_MISSING, CellError
from id3core.data.table import MISSING, Column
from id3core.data.wording import all_quoted, listed, quoted

_WHOLE = re.compile(r"(-?\d+)(?:\.0+|,00?)?")


def tidy(spelling: str) -> str:
    text = spelling.strip()
    return unguard(text if text.isascii() else unicodedata.normalize("NFC", text))


def value_key(value: str, case: str | None) -> str:
    """Tidy spellings with the same key are one category."""
    if whole := _WHOLE.fullmatch(value):
        return whole[1]
    value = value.replace("\xa0", " ")
    return value if case == "keep" else value.casefold()


def categorical(name: str, labels: Sequence[str | None], codes: np.ndarray) -> Column:
    """A column in which row i has the value `labels[codes[i]]`; None is missing."""
    values = sorted({label for label in labels if label is not None})
    return recoded(name, labels, codes, values)


def recoded(
    name: str, labels: Sequence[str | None], codes: np.ndarray, values: Sequence[str]
) -> Column:
    """The same, with `values` in a given order. A code of MISSING stays missing."""
    positions: dict[str | None, int] = {value: at for at, value in enumerate(values)}
    smallest = np.min_scalar_type(-max(len(values), 1))
    lookup = np.array([*(positions.get(label, MISSING) for label in labels), MISSING], smallest)
    return Column(name, "categorical", lookup.take(codes), tuple(values))


def label_spellings(
    spellings: Sequence[str],
    codes: np.ndarray,
    markers: Collection[str],
    case: str | None,
    known: Sequence[str] = (),
) -> tuple[list[str | None], str]:
    """The category of each spelling, and a note on those that were merged.

    A category is spelled as in `known`, or else as in most rows.
    """
    texts = [tidy(spelling) for spelling in spellings]
    keys = [value_key(text, case) for text in texts]
    gaps = {value_key(tidy(marker), case) for marker in (*ALWAYS_MISSING, *markers)}
    labels = {key: text for key, text in zip(keys, texts, strict=True) if key not in gaps}
    twins: dict[str, Counter[str]] = defaultdict(Counter)
    if split := {
        key for key, text in zip(keys, texts, strict=True) if labels.get(key, text) != text
    }:
        for key, text, rows in zip(keys, texts, np.bincount(codes).tolist(), strict=True):
            if key in split:
                twins[key][text] += rows
        if case is None and all(len(key) <= 2 for key in labels):
            _refuse_twin_codes(twins, texts)
        labels |= {key: max(sorted(rows), key=rows.__getitem__) for key, rows in twins.items()}
    if all(_WHOLE.fullmatch(key) for key in labels):
        labels = {key: key for key in labels}
    labels |= {key: value for value in known if (key := value_key(value, case)) in labels}
    merged = sorted(
        {
            (text, labels[key])
            for key, text in zip(keys, texts, strict=True)
            if labels.get(key, text) != text
        }
    )
    note = listed([f"{quoted(text)} as {quoted(label)}" for text, label in merged], 5)
    return [labels.get(key) for key in keys], note


def _refuse_twin_codes(twins: dict[str, Counter[str]], texts: list[str]) -> None:
    for key, rows in sorted(twins.items()):
        if not _WHOLE.fullmatch(key):
            raise CellError(
                texts.index(min(rows, key=rows.__getitem__)),
                f"holds the short codes {all_quoted(sorted(rows))}, which differ only in case. "
                "Set `case: fold` if they are one value, or `case: keep` if they are not.",
            )
