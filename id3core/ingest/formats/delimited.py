"""Parse delimited text strictly: each line is a row, a blank, a comment or an error."""

import io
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
    ColumnFacts,
    Layout,
    Request,
    TextRow,
    as_text,
    in_one_file,
    reader_of,
)
from id3core.ingest.formats.layout import DELIMITERS, TextLayout, find_layout
from id3core.ingest.formats.opening import is_blank, is_comment
from id3core.wording import counted, listed

LARGEST_BLOCK = 2**30


def read_delimited(utf8: bytes, file: str, request: Request) -> Cells:
    utf8 = _with_unix_line_ends(utf8)
    found = find_layout(utf8, file, request)
    body, has_spaced_quotes = _body(found)
    table, ragged = _parse(body, found, request.threads)
    markers: list[tuple[str, ...] | None] = [None] * table.num_columns
    if _quotes_all_text_but_na(body):
        table, markers = _with_bare_na_missing(table, body, found, request.threads)
    spans = _lines_spanned(table, ragged, body)
    lines = found.first_line + np.cumsum(spans) - spans

    notes = list(found.notes)
    if comments := _checked_comments(ragged, lines, spans, found):
        where = listed(lines[comments].tolist())
        notes.append(f"Skipped {counted(len(comments), 'comment')}, on line {where}.")
    if broken := lines[spans > 1].tolist():
        notes.append(f"A quoted value runs over several lines from line {listed(broken)}.")
    if ragged:  # those that are not comments are blank
        kept = np.delete(np.arange(len(lines)), comments)
        table, lines = _with_empty_rows(table, np.isin(kept, list(ragged))), lines[kept]

    mark, names = found.text.delimiter, found.header.names
    delimiter = next((name for name, known in DELIMITERS.items() if known == mark), mark)
    layout = Layout("text", delimiter, header_line=found.header.line)
    text = utf8 if request.is_for_prediction else b""
    facts = [
        ColumnFacts(written_name=written, markers=own, has_spaced_quotes=has_spaced_quotes)
        for written, own in zip(found.header.written_names, markers, strict=True)
    ]
    return Cells([file], names, table.columns, facts, in_one_file(lines), layout, notes, text=text)


def _with_unix_line_ends(utf8: bytes) -> bytes:
    if b"\r" not in utf8:
        return utf8
    utf8 = utf8.replace(b"\r\n", b"\n")
    if b"\r" in utf8 and utf8.count(b"\r") < utf8.count(b"\n"):
        # Lines end in LF, so a CR in a quoted value is a part of that value.
        quoted_value = rb'(?m)((?:^|[,;\t| ])"[^"\n]*"(?=[,;\t| \r]|$))'
        return re.sub(quoted_value + rb"|\r", lambda found: found[1] or b"\n", utf8)
    return utf8.replace(b"\r", b"\n")


def _body(layout: TextLayout) -> tuple[bytes, bool]:
    """The lines below the header; and whether spaces before quotes had to be taken out of them."""
    text = layout.text
    body = b"".join(text.utf8.split(b"\n", layout.first_line - 1)[layout.first_line - 1 :])
    if len(layout.header.names) == 1:  # a blank line is then a missing value, unless at the end
        body = body.rstrip()
    if body and not body.endswith(b"\n"):  # a quote that is still open then takes this line end
        body += b"\n"
    if text.delimiter == " ":
        body = "".join(map(text.decoded, io.BytesIO(body))).encode()
    field_start = rb"(?m)(^|%b)" % re.escape(text.delimiter.encode())
    has_spaced_quotes = b'"' in body and b' "' in body and re.search(field_start + b' +"', body)
    if text.delimiter == " " or has_spaced_quotes:
        # A quoted value is matched whole, so that nothing inside it is taken for a field's start.
        body = re.sub(field_start + rb' *("(?:[^"]+|"")*+"?)?', rb"\1\2", body)
    return body, bool(has_spaced_quotes) and text.delimiter != " "


def _quotes_all_text_but_na(body: bytes) -> bool:
    """As R does, so that the text "NA" differs from its marker of no value."""
    if b'"' not in (opening := body[: 2**16].rpartition(b"\n")[0]) or b"NA" not in body:
        return False
    bare_words = re.findall(rb"[^\W\d]{2,}", re.sub(rb'"[^"]*"?', b"", opening))
    return set(bare_words) <= {b"NA", b"NaN", b"Inf", b"TRUE", b"FALSE"}


def _with_bare_na_missing(
    table: pa.Table, body: bytes, layout: TextLayout, threads: int
) -> tuple[pa.Table, list[tuple[str, ...] | None]]:
    """Each column's markers. Where "NA" is text too, a bare NA becomes an empty cell."""
    if b'"NA"' not in body:
        return table, [("NA",)] * table.num_columns
    # No text holds a NUL, so one can tell the quoted ones apart.
    marked, _ = _parse(body.replace(b'"NA"', b'"NA\0"'), layout, threads)
    markers: list[tuple[str, ...] | None] = []
    for at, column in enumerate(map(as_text, marked.columns)):
        has_text_na = pc.any(pc.equal(column, "NA\0")).as_py()
        markers.append(() if has_text_na else ("NA",))
        if has_text_na:
            cells = pc.if_else(pc.equal(column, "NA"), "", as_text(table.column(at)))
            table = table.set_column(at, str(at), cells)
    return table, markers


def _parse(body: bytes, layout: TextLayout, threads: int) -> tuple[pa.Table, dict[int, str]]:
    """The rows as wide as the header; and the text of the others, by their position among all."""
    names = [str(at) for at in range(len(layout.header.names))]
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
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
        return pa.schema((name, pa.string()) for name in names).empty_table(), ragged
    pa.set_cpu_count(threads)
    types = [
        TEXT_CODES if _repeats(layout.header.body, at) else pa.string() for at in range(len(names))
    ]
    block_size = min(max(2**21, len(names) * 2**13), 2**26)
    try:
        return parse(types, {"block_size": block_size, "use_threads": threads > 1}, {}), ragged
    except pa.ArrowInvalid:  # Arrow numbers the rows that do not fit only when it has one thread
        whole = {"block_size": min(len(body) + 1, LARGEST_BLOCK), "use_threads": False}
        return parse([pa.string()] * len(names), whole, {"invalid_row_handler": set_aside}), ragged


def _repeats(rows: Sequence[TextRow], at: int) -> bool:
    """Whether a column has few enough values that coding them is faster than copying them."""
    return len({row.fields[at] for row in rows if at < len(row.fields)}) <= 0.75 * len(rows)


def _lines_spanned(table: pa.Table, ragged: dict[int, str], body: bytes) -> np.ndarray:
    """For each row, ragged ones included. It is 1 unless a quoted value holds line breaks."""
    spans = np.ones(table.num_rows + len(ragged), int)
    if b'"' not in body:
        return spans
    ends_inside_quotes = len(table) > 0 and table.columns[-1][-1].as_py().endswith("\n")
    if ends_inside_quotes or body.count(b"\n", 0, -1) + 1 > len(spans):
        fitting = np.delete(np.arange(len(spans)), list(ragged))
        for column in table.columns:
            spans[fitting] += pc.count_substring(column.cast(pa.string()), "\n").to_numpy()
        for row, text in ragged.items():
            spans[row] += text.count("\n")
    return spans


def _checked_comments(
    ragged: dict[int, str], lines: np.ndarray, spans: np.ndarray, layout: TextLayout
) -> list[int]:
    """Refuse the first row that is malformed; or return those that are comments."""
    text, comments = layout.text, []
    file_lines = list(io.BytesIO(text.utf8)) if np.any(spans > 1) else []
    for row in sorted({*ragged, *np.flatnonzero(spans > 1).tolist()}):
        line = lines[row]
        if spans[row] > 1:
            text.refuse_open_quote(
                map(text.decoded, file_lines[line - 1 : line - 1 + spans[row]]), line
            )
        if row in ragged and not is_blank(fields := next(text.split([ragged[row]]))):
            if not _is_comment_line(fields):
                raise InputError(f"{text.file}, line {line}: {_wrong_width(fields, layout)}")
            comments.append(row)
    return comments


def _with_empty_rows(table: pa.Table, is_empty: np.ndarray) -> pa.Table:
    """The table's rows in order, with an empty one wherever `is_empty` says."""
    positions = pa.array(np.cumsum(~is_empty) - 1, mask=is_empty)
    return pa.table(
        [each.take(positions).fill_null("") for each in table.columns], table.column_names
    )


def _is_comment_line(fields: list[str]) -> bool:
    return is_comment(fields) and (len(fields) == 1 or fields[0].lstrip().startswith("# "))


def _wrong_width(fields: list[str], layout: TextLayout) -> str:
    header = layout.header
    count, width = len(fields), len(header.names)
    measure = "the header has" if header.line else "the table has"
    rows = [fields, *(row.fields for row in header.body)]
    is_aligned = len({len(" ".join(row).split()) for row in rows}) == 1
    if layout.text.delimiter == "\t" and is_aligned and not all(map(all, rows)):
        fix = (
            "Two tabs in a row make an empty field. If they only line up the columns, set "
            "`delimiter: whitespace`."
        )
    elif len(header.body) > 1 and all(len(row) == count for row in rows):
        fix = "Give every column a name, in the header or in `columns`."
    elif count > width:
        fix = "If a value holds the delimiter, quote it."
    else:
        fix = "Leave a missing value empty between its delimiters, or delete the line."
    return f"{counted(count, 'field')} where {measure} {width}. {fix}"
