"""Read a further file by the rules of the one that a tree was trained on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells
from id3core.ingest.names import Names
from id3core.ingest.parse.column import ColumnReader, Interpreted
from id3core.ingest.parse.numbers import decimal_mark
from id3core.ingest.parse.rules import Rules
from id3core.table.table import Column
from id3core.threads import parallel_map, threads_for_columns


def rules_for(cells: Cells, reading: Mapping[str, Any]) -> Rules:
    """The rules for one file, from a dataset's settings or from what a model stored of them."""
    delimiter = cells.layout.get("delimiter")
    usual = reading.get("decimal_by_delimiter", {}).get(delimiter)
    decimal = reading.get("decimal") or decimal_mark(cells) or usual
    # Programs that write a decimal comma separate fields with semicolons.
    likely = decimal or ("," if delimiter == "semicolon" else ".")
    return Rules(
        missing=reading.get("missing"),
        case=reading.get("case"),
        decimal=decimal,
        point_is_decimal=likely == "." or cells.has_stored_fractions,
        date_format=reading.get("date_format"),
        known_date_formats=reading.get("date_formats") or {},
        known_units=reading.get("units") or {},
    )


def read_like(
    cells: Cells, wanted: Sequence[Column], rules: Rules, threads: int
) -> list[Interpreted]:
    """The columns that have the names of `wanted`, in their kinds and spellings."""
    names = Names(cells.names, cells.files[0])
    advice = " Add that column, or correct the header."
    positions = [names.position(column.name, "the tree needs", advice) for column in wanted]

    def read(at: int) -> Interpreted:
        column = wanted[at]
        reader = ColumnReader(cells, positions[at], rules, column.name)
        known = {str(value): value for value in column.values}
        found = reader.read(column.kind, list(known))
        if found.unit not in ("", unit := rules.known_units.get(column.name, "")):
            before = f'"{unit}"' if unit else "none"
            raise InputError(
                f'{cells.files[0]}: the column "{column.name}" has the unit "{found.unit}", but in '
                f"training it had {before}. Convert it, or write bare numbers on the same scale."
            )
        values = tuple(known.get(str(value), value) for value in found.column.values)
        return replace(found, column=replace(found.column, values=values))

    return parallel_map(read, range(len(wanted)), threads_for_columns(len(cells), threads))
