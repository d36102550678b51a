"""Decide which spellings are the same category."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from id3core.ingest.parse import CellError
from id3core.ingest.parse.markers import ALWAYS_MISSING, NOT_AVAILABLE_SPELLINGS, category_markers
from id3core.ingest.parse.values import WHOLE, tidy, value_key
from id3core.table.spec import ColumnSpec, Value
from id3core.table.table import MISSING, Column
from id3core.wording import all_quoted, listed, quoted

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
# Pairs of words that pandas or a database may turn into booleans.
_TRUTHS = (("true", "false"), ("yes", "no"), ("t", "f"))


class Lookups(NamedTuple):
    """What `read_category` needs to know of a column. None stands for no value."""

    by_text: dict[str, Value | None]
    by_key: dict[str, Value | None]
    by_number: dict[Value, list[Value]]  # for a value that is a number or a boolean, not text
    case: str | None


def category_key(value: object, case: str | None) -> str:
    return value_key(tidy(str(value)), case)


def lookups(spec: ColumnSpec) -> Lookups:
    key = partial(category_key, case=spec.case)
    by_key: dict[str, Value | None] = dict.fromkeys(map(key, category_markers(spec, spec.values)))
    by_key |= {key(value): value for value in spec.values}
    by_text: dict[str, Value | None] = dict(spec.spellings)
    by_text |= {str(value): value for value in spec.values}
    # A marker that is given for a later file outranks a category.
    markers = dict.fromkeys(map(key, spec.missing))
    by_text |= {text: None for text in by_text if markers and key(text) in markers}
    return Lookups(by_text, by_key | markers, _by_number(spec.values), spec.case)


def _by_number(values: Sequence[Value]) -> dict[Value, list[Value]]:
    typed: dict[Value, list[Value]] = {
        value: [value] for value in values if not isinstance(value, str)
    }
    found: dict[Value, list[Value]] = defaultdict(list)
    for value in values:
        if isinstance(value, str) and _NUMBER.fullmatch(value):
            is_whole = value.lstrip("+-").isdecimal() and len(value) < 400
            found[int(value) if is_whole else float(value)].append(value)
    for truth, value in truth_values(values):
        found[truth].append(value)
    return found | typed


def truth_values(values: Sequence[Value]) -> list[tuple[bool, Value]]:
    """The boolean of each category, if all are such words as true and false."""
    for true, false in _TRUTHS:
        if all(str(value).lower() in (true, false) for value in values):
            return [(str(value).lower() == true, value) for value in values]
    return []


def recoded(
    spec: ColumnSpec, labels: Sequence[Any], codes: np.ndarray, values: Sequence[Value]
) -> Column:
    """A column of `values` in which row i is `labels[codes[i]]`. None and MISSING are missing."""
    positions = {value: at for at, value in enumerate(values)}
    smallest = np.min_scalar_type(-max(len(values), 1))
    lookup = np.array([*(positions.get(label, MISSING) for label in labels), MISSING], smallest)
    return Column(replace(spec, kind="categorical", values=tuple(values)), lookup.take(codes))


def with_unseen(spec: ColumnSpec, labels: Sequence[Any], codes: np.ndarray) -> Column:
    """A column of the spec's categories, and after them those that only `labels` has."""
    values = dict.fromkeys([*spec.values, *(label for label in labels if label is not None)])
    return recoded(spec, labels, codes, list(values))


def guess_labels(spellings: Sequence[str], codes: np.ndarray, spec: ColumnSpec) -> list[str | None]:
    """The category of each spelling, which is spelled as in most rows."""
    texts = [tidy(spelling) for spelling in spellings]
    keys = [value_key(text, spec.case) for text in texts]
    shown_markers = {text for text, value in spec.spellings if value is None}
    keys = ["" if text in shown_markers else key for key, text in zip(keys, texts, strict=True)]
    possible_markers = _keys([*ALWAYS_MISSING, *NOT_AVAILABLE_SPELLINGS, *spec.missing], spec.case)
    others = [text for key, text in zip(keys, texts, strict=True) if key not in possible_markers]
    missing = _keys(category_markers(spec, others or texts), spec.case)

    by_key = {key: text for key, text in zip(keys, texts, strict=True) if key not in missing}
    twins = _twins(keys, texts, codes, by_key)
    are_short_codes = all(len(key) <= 2 for key in by_key)
    if spec.case is None and are_short_codes:
        _refuse_twin_codes(twins, texts)
    by_key |= {key: max(sorted(rows), key=rows.__getitem__) for key, rows in twins.items()}
    if all(re.fullmatch(WHOLE, key) for key in by_key):
        by_key = {key: key for key in by_key}
    return [by_key.get(key) for key in keys]


def _keys(texts: Sequence[str], case: str | None) -> set[str]:
    return {category_key(text, case) for text in texts}


def as_spelled(
    spec: ColumnSpec, spellings: Sequence[str], labels: Sequence[str | None]
) -> ColumnSpec:
    """The spec, with how these spellings differ from their categories."""
    pairs = [(text.strip(" "), label) for text, label in zip(spellings, labels, strict=True)]
    others = {text: label for text, label in pairs if text != label}
    return replace(
        spec,
        spellings=tuple(sorted(others.items())),
        has_spaces=any(text != text.strip(" ") for text in spellings),
        has_mixed_case=any(
            label and text.lower() == label.lower() for text, label in others.items()
        ),
    )


def respelling_notes(name: str, spellings: Sequence[str], labels: Sequence[object]) -> list[str]:
    pairs = zip(map(tidy, spellings), labels, strict=True)
    changed = {(old, str(new)) for old, new in pairs if new is not None and tidy(str(new)) != old}
    changes = [f"{quoted(old)} as {quoted(new)}" for old, new in sorted(changed)]
    return [f'In "{name}", read {listed(changes, 5)}.'] if changes else []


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
        if not re.fullmatch(WHOLE, key):
            raise CellError(
                texts.index(min(rows, key=rows.__getitem__)),
                f"holds the short codes {all_quoted(sorted(rows))}, which differ only in case. "
                "Set `case: fold` if they are one value, or `case: keep` if they are not.",
            )
