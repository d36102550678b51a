"""Read one sheet of an Excel or OpenDocument workbook."""

import io
from collections.abc import Sequence
from datetime import timedelta
from itertools import product
from typing import NamedTuple

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from id3core.errors import InputError, did_you_mean
from id3core.ingest.formats.cells import Cells, ColumnFacts, Layout, Request, TextRow, gather
from id3core.ingest.formats.header import find_header
from id3core.ingest.formats.opening import filled, known_names, opening_rows
from id3core.table.intervals import spell
from id3core.wording import all_quoted


class _Fraction(str):
    """The text of a cell that holds a number with a fraction, rather than typed characters."""


class _Merge(NamedTuple):
    lines: range
    positions: range  # among a row's fields


class _Sheet(NamedTuple):
    name: str
    rows: list[TextRow]
    merges: list[_Merge]


def read_workbook(content: bytes, file: str, request: Request) -> Cells:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet, rows, merges = _choose_sheet(book, file, request)
    except CalamineError as error:
        raise InputError(f"{file}: not a readable workbook ({error}). Save it again.") from error
    header = find_header(opening_rows(rows), request, file)
    if len(header.names) != len(rows[0].fields):
        raise InputError(
            f"{file}: the sheet has {len(rows[0].fields)} columns, but `columns` names "
            f"{len(header.names)}. Give every column a name."
        )
    start = header.line + 1 if header.line else header.body[0].line
    body = [row for row in rows if row.line >= start]
    _fill_merged(body, merges, header.names)
    columns, origin = gather(body, len(header.names))
    layout = Layout("workbook", sheet=sheet, header_line=header.line)
    notes = [f'Read the sheet "{sheet}".'] if len(book.sheet_names) > 1 else []
    notes += header.notes
    facts = [
        ColumnFacts(
            written_name=written,
            has_stored_fractions=any(isinstance(fields[at], _Fraction) for _, fields in body),
        )
        for at, written in enumerate(header.written_names)
    ]
    return Cells([file], header.names, columns, facts, origin, layout, notes)


def _fill_merged(body: list[TextRow], merges: list[_Merge], names: list[str]) -> None:
    """A merged range stores its value in its first cell alone.

    Merges that only make a row taller or a column wider add no row and no column.
    """
    rows = {line: fields for line, fields in body if filled(fields)}
    for lines, positions in merges:
        first = rows.get(lines.start, [])
        is_remark = len(positions) > 1 and filled(first) == 1
        if positions.start in range(len(first)) and not is_remark:
            named = [at for at in positions if at == positions.start or any(names[at : at + 1])]
            for line, at in product(filter(rows.__contains__, lines), named):
                rows[line][at] = first[positions.start]


def _choose_sheet(book: CalamineWorkbook, file: str, request: Request) -> _Sheet:
    if request.settings.sheet is None:
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    elif (name := request.settings.sheet) in book.sheet_names:
        names = [name]
    else:
        raise InputError(
            f'{file}: `sheet` is "{name}", but the sheets are {all_quoted(book.sheet_names)}.'
            + did_you_mean(name, book.sheet_names)
        )
    read = (_sheet(book, name, request.settings.skip_lines or 0) for name in names)
    sheets = {sheet.name: sheet for sheet in read if opening_rows(sheet.rows)}
    if not sheets:
        raise InputError(f"{file}: the workbook is empty.")
    hits = {
        name: max(known_names(opening_rows(sheet.rows), request)) for name, sheet in sheets.items()
    }
    best = [name for name in sheets if hits[name] == max(hits.values())]
    if len(best) > 1:
        raise InputError(
            f"{file}: the table could be on any of the sheets {all_quoted(best)}. "
            "Name one with `sheet`."
        )
    return sheets[best[0]]


def _sheet(book: CalamineWorkbook, name: str, skip: int) -> _Sheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged_ranges = sheet.merged_cell_ranges or []
    except MergedCellsNotSupported:  # in OpenDocument
        sheet, merged_ranges = book.get_sheet_by_name(name, load_merged_cells=False), []
    top_margin, left_margin = sheet.start or (0, 0)
    cells: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    rows = [
        TextRow(line, [*map(_text, row)])
        for line, row in enumerate(cells, top_margin + 1)
        if line > skip
    ]
    merges = [
        _Merge(range(top + 1, bottom + 2), range(left - left_margin, right - left_margin + 1))
        for (top, left), (bottom, right) in merged_ranges
    ]
    return _Sheet(name, rows, merges)


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        return spell(cell.total_seconds(), "time")
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0") if cell.is_integer() else _Fraction(cell)
    return str(cell)
