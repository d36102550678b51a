"""Read a test file, or rows to predict, by the specs that the training file gave."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from id3core.errors import InputError
from id3core.ingest.formats.cells import TEXT_CODES, Cells, Request, as_text, factorise
from id3core.ingest.formats.file import read_file
from id3core.ingest.names import Names
from id3core.ingest.parse.column import ColumnParser, Parsed
from id3core.ingest.parse.numbers import decimal_mark, read_plain
from id3core.ingest.settings import ReadSettings
from id3core.table.formulas import unescape_formula
from id3core.table.spec import ColumnSpec, FileSpec
from id3core.table.table import Column, Numerals
from id3core.threads import parallel_map, threads_for_columns


class NewRows(NamedTuple):
    cells: Cells  # the whole file, as it was written
    columns: tuple[Column, ...]  # the wanted ones
    notes: list[str]  # on what was skipped or respelled


def read_new_rows(
    path: Path, wanted: Sequence[ColumnSpec], file: FileSpec, given: ReadSettings, threads: int
) -> NewRows:
    """Read the rows that a model is to predict. What is `given` overrides what it remembers."""
    settings = replace(
        given,
        target=file.target,
        columns=given.columns or file.columns,
        header=file.header if given.header is None else given.header,
        encoding=given.encoding or file.encoding,
    )
    request = Request(settings, [spec.name for spec in wanted], threads, is_for_prediction=True)
    cells = read_file(path, str(path), request)
    columns, notes = read_columns(cells, adapted(wanted, cells, file, given), threads)
    return NewRows(cells, columns, [*cells.notes, *notes])


def adapted(
    specs: Sequence[ColumnSpec], cells: Cells, file: FileSpec, given: ReadSettings
) -> list[ColumnSpec]:
    """The specs, with what the user says of a later file and the decimal mark that it shows."""
    decimal = given.decimal or decimal_mark(cells)
    same_delimiter = file.delimiter is not None and file.delimiter == cells.layout.delimiter

    def adapt(spec: ColumnSpec) -> ColumnSpec:
        said = given.spec_for(spec.name)
        return replace(
            spec,
            missing=spec.missing + said.missing,
            case=said.case or spec.case,
            decimal=decimal or (spec.decimal if same_delimiter else None),
            given_date_format=said.given_date_format or spec.given_date_format,
        )

    return [adapt(spec) for spec in specs]


def read_columns(
    cells: Cells, specs: Sequence[ColumnSpec], threads: int
) -> tuple[tuple[Column, ...], list[str]]:
    names = Names(cells.names, cells.files[0])
    advice = " Add that column, or correct the header."
    positions = {spec.name: names.position(spec.name, "the tree needs", advice) for spec in specs}

    def read(spec: ColumnSpec) -> Parsed:
        column, notes = ColumnParser(cells, positions[spec.name], spec).read()
        if column.spec.unit not in ("", spec.unit):
            before = f'"{spec.unit}"' if spec.unit else "none"
            raise InputError(
                f'{cells.files[0]}: the column "{spec.name}" has the unit "{column.spec.unit}", '
                f"but in training it had {before}. Convert it, or write bare numbers on the same "
                "scale."
            )
        # A model from a DataFrame may have numbers and booleans as categories.
        by_text = {str(value): value for value in spec.values}
        values = tuple(by_text.get(str(value), value) for value in column.values)
        return Parsed(Column(replace(column.spec, values=values), column.data), notes)

    parsed = parallel_map(read, specs, threads_for_columns(len(cells), threads))
    return tuple(each.column for each in parsed), [note for each in parsed for note in each.notes]


def as_written(cells: Cells) -> list[Column]:
    """Every column as text, to be written out again."""
    return list(map(_as_written, cells.names, cells.columns))


def _as_written(name: str, cells: pa.ChunkedArray) -> Column:
    if cells.type != TEXT_CODES and read_plain(texts := as_text(cells)):
        return Numerals(ColumnSpec(name, "numeric"), texts)  # spares a Python string for each
    spellings, codes = factorise(cells)
    return Column.categorical(name, codes, [*map(unescape_formula, spellings.to_pylist())])
