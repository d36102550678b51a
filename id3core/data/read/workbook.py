"""Read one sheet of an Excel or OpenDocument workbook."""

import io
from collections.abc import Iterator
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from id3core.data.read.cells import Cells, Record, Request, gather
from id3core.data.read.header import OPENING_ROWS, filled, find_header, known_names
from id3core.data.wording import all_quoted
from id3core.errors import InputError, did_you_mean


def read_workbook(content: bytes, file: str, request: Request) -> Cells:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet, rows = _choose_sheet(book, file, request)
    except CalamineError as error:
        raise InputError(f"{file}: not a readable workbook ({error}). Save it again.") from error
    header = find_header(rows[:OPENING_ROWS], request, file)
    if len(header.names) != len(rows[0][1]):
        raise InputError(
            f"{file}: the sheet has {len(rows[0][1])} columns, but `columns` names "
            f"{len(header.names)}. Give every column a name."
        )
    body = [row for row in rows if header.body and row[0] >= header.body[0][0]]
    columns, origin = gather(body, len(header.names))
    layout = {"format": "workbook", "sheet": sheet, "header_line": header.line}
    notes = [f'Read the sheet "{sheet}".'] if len(book.sheet_names) > 1 else []
    return Cells([file], header.names, columns, origin, layout, notes + header.notes)


def _choose_sheet(book: CalamineWorkbook, file: str, request: Request) -> tuple[str, list[Record]]:
    if request.sheet is None:
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    elif (name := str(request.sheet)) in book.sheet_names:
        names = [name]
    else:
        raise InputError(
            f'{file}: `sheet` is "{name}", but the sheets are {all_quoted(book.sheet_names)}.'
            + did_you_mean(name, book.sheet_names)
        )
    sheets = {
        name: rows
        for name in names
        if (rows := list(_records(book.get_sheet_by_name(name), request.skip_lines)))
    }
    if not sheets:
        raise InputError(f"{file}: the workbook is empty.")
    hits = {name: max(known_names(rows[:OPENING_ROWS], request)) for name, rows in sheets.items()}
    best = [name for name in sheets if hits[name] == max(hits.values())]
    if len(best) > 1:
        raise InputError(
            f"{file}: the table could be on any of the sheets {all_quoted(best)}. "
            "Name one with `sheet`."
        )
    return best[0], sheets[best[0]]


def _records(sheet: CalamineSheet, skip: int) -> Iterator[Record]:
    first_line = sheet.start[0] + 1 if sheet.start else 1
    rows = enumerate(sheet.to_python(preserve_errors=True), first_line)
    for line, row in islice(rows, max(0, skip + 1 - first_line), None):
        if filled(fields := [_text(cell) for cell in row]):
            yield line, fields


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
