"""Parse delimited text strictly: each line is a row, a blank, a comment or an error."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from id3core.errors import InputError
from id3core.ingest.formats.cells import (
    TEXT_CODES,
    Cells,
    Layout,
    Request,
    TextRow,
    in_one_file,
    reader_of,
)
from id3core.ingest.formats.header import Header, is_blank, is_comment
from id3core.ingest.formats.layout import DELIMITERS, TextLayout, find_layout, squeezed
from id3core.wording import counted, listed

LARGEST_BLOCK = 2**30


def read_delimited(utf8: bytes, file: str, request: Request) -> Cells:
    if b"\r" in utf8:
        utf8 = utf8.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    found = find_layout(utf8, file, request)
    body = _body(found)
    table, misfits = _parse(body, found, request.threads)
    table, lines, notes = _account_for_lines(table, misfits, body, found)
    mark, header = found.text.delimiter, found.header
    delimiter = next((name for name, known in DELIMITERS.items() if known == mark), mark)
    layout = Layout("text", delimiter, header_line=header.line)
    text = utf8 if request.is_for_prediction else b""
    return Cells(
        [file],
        header.names,
        table.columns,
        in_one_file(lines),
        layout,
        found.notes + notes,
        text=text,
    )


def _body(layout: TextLayout) -> bytes:
    """The lines below the header, with no space before an opening quote and none repeated
    between fields, since Arrow would take those as part of a value."""
    utf8, delimiter = layout.text.utf8, layout.text.delimiter
    lines_above = re.match(rb"(?:.*\n?){%d}" % (layout.first_line - 1), utf8)
    body = utf8[lines_above.end() if lines_above else 0 :]
    if len(layout.header.names) == 1:  # a blank line is then a missing value, unless at the end
        body = body.rstrip()
    if delimiter == " ":
        body = b"".join(squeezed(line) + b"\n" for line in body.splitlines())
    field_start = rb"(?m)(^|%b)" % re.escape(delimiter.encode())
    if delimiter == " " or (
        b'"' in body and b' "' in body and re.search(field_start + b' +"', body)
    ):
        body = re.sub(field_start + rb' *("(?:[^"]+|"")*+"?)?', rb"\1\2", body)
    return body


def _parse(body: bytes, layout: TextLayout, threads: int) -> tuple[pa.Table, dict[int, str]]:
    """The rows as wide as the header; and the text of the others, by their position among all."""
    names = [str(at) for at in range(len(layout.header.names))]
    misfits: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        misfits[row.number - 1] = row.text
        return "skip"

    def parse(types: list[pa.DataType], reading: dict, parsing: dict) -> pa.Table:
        return pyarrow.csv.read_csv(
            reader_of(body),
            pyarrow.csv.ReadOptions(column_names=names, **reading),
            pyarrow.csv.ParseOptions(
                delimiter=layout.text.delimiter,
                ignore_empty_lines=False,
                newlines_in_values=b'"' in body,
                **parsing,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict(zip(names, types, strict=True)), check_utf8=False
            ),
        )

    if not body:
        return pa.schema((name, pa.string()) for name in names).empty_table(), misfits
    pa.set_cpu_count(threads)
    types = [
        TEXT_CODES if _repeats(layout.header.body, at) else pa.string() for at in range(len(names))
    ]
    block_size = min(max(2**21, len(names) * 2**13), 2**26)
    try:
        return parse(types, {"block_size": block_size, "use_threads": threads > 1}, {}), misfits
    except pa.ArrowInvalid:  # Arrow numbers the rows that do not fit only when it has one thread
        whole = {"block_size": min(len(body) + 1, LARGEST_BLOCK), "use_threads": False}
        return parse([pa.string()] * len(names), whole, {"invalid_row_handler": set_aside}), misfits


def _repeats(rows: Sequence[TextRow], at: int) -> bool:
    """Whether a column has few enough values that coding them is faster than copying them."""
    return len({row.fields[at] for row in rows if at < len(row.fields)}) <= 0.75 * len(rows)


def _account_for_lines(
    table: pa.Table, misfits: dict[int, str], body: bytes, layout: TextLayout
) -> tuple[pa.Table, np.ndarray, list[str]]:
    """The rows, with blank misfits as empty ones; the line of each; and notes on the rest."""
    n_rows = table.num_rows + len(misfits)
    fits = np.ones(n_rows, bool)
    fits[list(misfits)] = False
    n_lines = np.ones(n_rows, int)
    if b'"' in body and body.count(b"\n", 0, -1) + 1 > n_rows:  # a quoted value has line breaks
        for column in table.columns:
            n_lines[fits] += pc.count_substring(column.cast(pa.string()), "\n").to_numpy()
        n_lines[~fits] += [text.count("\n") for text in misfits.values()] or 0
    lines = layout.first_line + np.cumsum(n_lines) - n_lines

    text, comments = layout.text, []
    body_lines = body.splitlines(keepends=True) if n_lines.max(initial=1) > 1 else []
    for row in np.flatnonzero((n_lines > 1) | ~fits).tolist():
        start = lines[row] - layout.first_line
        if len(spanned := body_lines[start : start + n_lines[row]]) > 1:
            text.refuse_open_quote([line.decode() for line in spanned], lines[row])
        if row in misfits and not is_blank(fields := next(text.split([misfits[row]]))):
            if not _is_comment_line(fields):
                raise InputError(
                    f"{text.file}, line {lines[row]}: {_wrong_width(len(fields), layout.header)}"
                )
            comments.append(row)

    notes = []
    if comments:
        where = listed(lines[comments].tolist())
        notes.append(f"Skipped {counted(len(comments), 'comment')}, on line {where}.")
    if broken := lines[fits & (n_lines > 1)].tolist():
        notes.append(f"A quoted value runs over several lines from line {listed(broken)}.")
    if misfits:
        kept = np.delete(np.arange(n_rows), comments)
        positions = pa.array(np.cumsum(fits) - 1, mask=~fits).take(kept)
        table = pa.table(
            [column.take(positions).fill_null("") for column in table.columns], table.column_names
        )
        lines = lines[kept]
    return table, lines, notes


def _is_comment_line(fields: list[str]) -> bool:
    return is_comment(fields) and (len(fields) == 1 or fields[0].lstrip().startswith("# "))


def _wrong_width(count: int, header: Header) -> str:
    width = len(header.names)
    measure = "the header has" if header.line else "the table has"
    if len(header.body) > 1 and all(len(fields) == count for _, fields in header.body):
        fix = "Give every column a name, in the header or in `columns`."
    elif count > width:
        fix = "If a value holds the delimiter, quote it."
    else:
        fix = "Leave a missing value empty between its delimiters, or delete the line."
    return f"{counted(count, 'field')} where {measure} {width}. {fix}"
