"""How an exported Python module reads a row. It holds a copy of those functions that it needs."""

import math
from typing import Any

from id3core.ingest.names import name_key
from id3core.ingest.parse.values import ISO, fold, is_null, parse_date, parse_number, parse_time


def cell(row: Any, name: str) -> Any:
    """Names match whatever their case and spacing."""
    if name in row:
        return row[name]
    matches = [other for other in row.keys() if name_key(other) == name_key(name)]  # noqa: SIM118
    if len(matches) != 1:
        raise KeyError(name)
    return row[matches[0]]


def read_number(value: Any, markers: set, mark: str | None, unit: str) -> float:
    """The number or, for no value, NaN, which fails every comparison."""
    if is_null(value) or fold(str(value)) in markers:
        return math.nan
    if isinstance(value, str) and value.isdecimal():
        number = float(value)
    elif isinstance(value, str):
        number = parse_number(fold(value), mark or ".", unit)
        if math.isnan(number) and mark == ",":  # then a point is unmistakable
            number = parse_number(fold(value), ".", unit)
    elif hasattr(value, "total_seconds"):
        number = value.total_seconds()
    else:  # if training had text, a float32 counts as the number that it prints as
        number = float(str(value) if mark else value)
    return checked(number, value, markers)


def read_date(value: Any, markers: set, formats: list) -> float:
    """Seconds since 1970, or NaN for no value."""
    if is_null(value) or fold(str(value)) in markers:
        return math.nan
    is_typed = hasattr(value, "isoformat")
    return checked(parse_date(str(value), [ISO] if is_typed else [*formats, ISO]), value, markers)


def read_time(value: Any, markers: set) -> float:
    """Seconds since midnight, or NaN for no value."""
    if is_null(value) or fold(str(value)) in markers:
        return math.nan
    if hasattr(value, "total_seconds"):
        return checked(value.total_seconds(), value, markers)
    return checked(parse_time(fold(str(value))), value, markers)


def checked(number: float, value: object, markers: set) -> float:
    if number in markers:
        return math.nan
    if not math.isfinite(number):
        raise ValueError(f"{value!r} is not written as its column was in training.")
    return number
