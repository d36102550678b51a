"""Check the rules of reading that a model file stores."""

from collections.abc import Mapping
from types import UnionType
from typing import Any

_TYPES: dict[str, type | UnionType] = {
    "case": str,
    "columns": list,
    "date_format": str | dict,
    "date_formats": dict,
    "decimal": str,
    "decimal_by_delimiter": dict,
    "encoding": str,
    "header": bool,
    "target": str,
    "units": dict,
}


def damaged_keys(reading: Mapping[str, Any]) -> list[str]:
    def fits(key: str) -> bool:
        held = reading[key].values() if isinstance(reading[key], dict) else ()
        are_texts = all(isinstance(value, str | None) for value in held)
        return isinstance(reading[key], _TYPES[key]) and are_texts

    return [key for key in reading if key in _TYPES and not fits(key)]
