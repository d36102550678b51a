"""Bring a model file of format 1 up to format 2.

Format 1 kept one `reading` for all columns, and did not record the forms of their values. So each
column is taken to have had all the usual ones.
"""

from typing import Any

import msgspec
from msgspec import Struct

from id3core.ingest.settings import ReadSettings

_USUAL_NUMBERS = ("(0)", "−0", "0-", "0 0", "0\xa00", "0\u202f0", "0'0")


class _Reading(Struct):
    columns: list | None = None
    header: bool | None = None
    encoding: str | None = None
    missing: Any = None
    case: str | None = None
    date_format: str | dict[str, str | None] | None = None
    target: str | None = None
    decimal_by_delimiter: dict[str, str | None] = {}
    date_formats: dict[str, str | None] = {}
    units: dict[str, str] = {}


class _Model(Struct):
    attributes: list[dict[str, Any]]
    reading: _Reading


def upgraded(content: dict[str, Any]) -> dict[str, Any]:
    model = msgspec.convert(content, _Model)
    reading = model.reading
    if reading == _Reading():
        return content | {"file": None}
    settings = ReadSettings.of(msgspec.structs.asdict(reading))
    delimiter, decimal = next(iter(reading.decimal_by_delimiter.items()), (None, None))
    may_be_from_parquet = delimiter is None

    def with_spec(attribute: dict[str, Any]) -> dict[str, Any]:
        name, kind = str(attribute.get("name")), attribute.get("kind")
        given = settings.spec_for(name)
        spec: dict[str, Any] = {"missing": given.missing, "case": given.case}
        if kind == "categorical":
            spec |= {"spellings": [("", None)], "has_spaces": True}
            spec["has_mixed_case"] = given.case != "keep"
        elif kind == "date":
            spec["date_format"] = reading.date_formats.get(name) or given.date_format
        else:
            spec |= {"decimal": decimal, "unit": reading.units.get(name, "")}
            spec["forms"] = _USUAL_NUMBERS
            spec["counts_ticks"] = may_be_from_parquet
        return attribute | spec

    file = {key: getattr(settings, key) for key in ("target", "columns", "header", "encoding")}
    attributes = [with_spec(attribute) for attribute in model.attributes]
    return content | {"attributes": attributes, "file": file | {"delimiter": delimiter}}
