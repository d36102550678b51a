"""Read one sheet of an Excel or OpenDocument workbook."""

import io
from collections.abc import Sequence
from datetime import timedelta
from itertools import product

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from id3core.errors import InputError, did_you_mean
from id3core.ingest.formats.cells import Cells, ColumnFacts, Layout, Request, TextRow, gather
from id3core.ingest.formats.header import filled, find_header, known_names, opening_rows
from id3core.table.intervals import spell
from id3core.wording import all_quoted


class _Fraction(str):
    """The text of a cell that holds a number with a fraction, rather than typed characters."""


def read_workbook(content: bytes, file: str, request: Request) -> Cells:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet, rows = _choose_sheet(book, file, request)
        merges = _merges(book, sheet)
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


def _merges(book: CalamineWorkbook, name: str) -> list[tuple[range, range]]:
    """The lines and the fields of each merged range."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    margin = sheet.start[1] if sheet.start else 0
    return [
        (range(top + 1, bottom + 2), range(left - margin, right - margin + 1))
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ()
    ]


def _fill_merged(body: list[TextRow], merges: list[tuple[range, range]], names: list[str]) -> None:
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


def _choose_sheet(book: CalamineWorkbook, file: str, request: Request) -> tuple[str, list[TextRow]]:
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
    sheets = {name: _rows(book, name, request.settings.skip_lines or 0) for name in names}
    sheets = {name: rows for name, rows in sheets.items() if opening_rows(rows)}
    if not sheets:
        raise InputError(f"{file}: the workbook is empty.")
    hits = {name: max(known_names(opening_rows(rows), request)) for name, rows in sheets.items()}
    best = [name for name in sheets if hits[name] == max(hits.values())]
    if len(best) > 1:
        raise InputError(
            f"{file}: the table could be on any of the sheets {all_quoted(best)}. "
            "Name one with `sheet`."
        )
    return best[0], sheets[best[0]]


def _rows(book: CalamineWorkbook, name: str, skip: int) -> list[TextRow]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    first_line = sheet.start[0] + 1 if sheet.start else 1
    rows: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
    return [
        TextRow(line, [*map(_text, row)])
        for line, row in enumerate(rows, first_line)
        if line > skip
    ]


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
