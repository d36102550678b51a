"""Read a test file, or rows to predict, by the specs that the training file gave."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from msgspec import UNSET

from id3core.errors import InputError
from id3core.ingest.formats.cells import TEXT_CODES, Cells, Request, as_text, factorise
from id3core.ingest.formats.file import read_file
from id3core.ingest.formats.header import absence_note, without_names
from id3core.ingest.names import Names
from id3core.ingest.parse.column import ColumnCells, Parsed
from id3core.ingest.parse.date_styles import looks_like_date
from id3core.ingest.parse.numbers import read_plain
from id3core.ingest.parse.read import Trust, read_column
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
        time=None if file.time is UNSET else file.time.name,
        columns=given.columns or file.columns,
        header=file.header if given.header is None else given.header,
    )
    names = [spec.name for spec in wanted]
    request = Request(settings, names, threads, is_for_prediction=True, training=file)
    cells = read_file(path, str(path), request)
    if file.time is not UNSET:
        cells = _target_or_time_absent(cells, settings, file.time)
    columns, notes = read_columns(cells, wanted, file, given, threads)
    return NewRows(cells, columns, [*cells.notes, *notes])


def _target_or_time_absent(cells: Cells, settings: ReadSettings, time: ColumnSpec) -> Cells:
    """A file with one column too few lacks the target, unless it has no time where that belongs."""
    assumed = absence_note([str(settings.target)])
    if assumed not in cells.notes or time.name not in cells.names or not len(cells):
        return cells
    first_row = cells.filter(np.arange(len(cells)) == 0)
    if _holds_time(ColumnCells(first_row, cells.names.index(time.name), time.name), time):
        return cells
    notes = [absence_note([time.name]) if note == assumed else note for note in cells.notes]
    return replace(cells, names=without_names(settings.columns, [time.name]), notes=notes)


def _holds_time(cell: ColumnCells, time: ColumnSpec) -> bool:
    try:
        read_column(cell, time)
    except InputError:
        return time.kind == "date" and looks_like_date(cell.text(0))  # in another form
    return True


def read_columns(
    cells: Cells, specs: Sequence[ColumnSpec], file: FileSpec, given: ReadSettings, threads: int
) -> tuple[tuple[Column, ...], list[str]]:
    names = Names(cells.names, cells.files[0])
    advice = " Add that column, or correct the header."
    positions = {spec.name: names.position(spec.name, "the tree needs", advice) for spec in specs}
    is_written_alike = len(cells.names) == 1 or cells.layout.delimiter == file.delimiter
    trust: Trust = "learned" if is_written_alike else "doubted"

    def read(spec: ColumnSpec) -> Parsed:
        said = given.spec_for(spec.name)
        spec = replace(
            spec,
            missing=spec.missing + said.missing,
            case=said.case or spec.case,
            decimal=said.decimal or spec.decimal,
            date_format=said.date_format or spec.date_format,
        )
        column = ColumnCells(cells, positions[spec.name], spec.name)
        return read_column(column, spec, "given" if said.decimal else trust)

    parsed = parallel_map(read, specs, threads_for_columns(len(cells), threads))
    return tuple(each.column for each in parsed), [note for each in parsed for note in each.notes]


def as_written(cells: Cells) -> list[Column]:
    """Every column as text, to be written out again."""
    return list(map(_as_written, cells.names, cells.columns))


def _as_written(name: str, cells: pa.ChunkedArray) -> Column:
    if cells.type != TEXT_CODES and read_plain(texts := as_text(cells)) is not None:
        return Numerals(ColumnSpec(name, "numeric"), texts)  # spares a Python string for each
    spellings, codes = factorise(cells)
    return Column.categorical(name, codes, [*map(unescape_formula, spellings.to_pylist())])
