"""Name a table's columns, from its header or from `columns`, and say where its rows start."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from id3core.errors import InputError
from id3core.ingest.formats.cells import Request, TextRow
from id3core.ingest.formats.header_position import first_row, header_position, refuse_unknown_header
from id3core.ingest.formats.opening import as_names, is_number, usual_width
from id3core.ingest.limits import check_columns
from id3core.ingest.names import name_key
from id3core.wording import counted, listed, quoted


@dataclass(frozen=True)
class Header:
    """`names` has one name a field, and `body` is the opening rows below them."""

    names: list[str]
    line: int | None
    body: Sequence[TextRow]
    notes: list[str]
    written_names: Sequence[str]  # before they were tidied; empty for a name that we were given


def find_header(
    opening: Sequence[TextRow],
    request: Request,
    file: str,
    as_written: Callable[[TextRow], list[str]] = lambda row: row.fields,
    has_quoted_names: bool = False,
    has_tabs: bool = False,
) -> Header:
    if not opening:
        raise InputError(f"{file}: the file is empty.")
    width = usual_width(opening)
    check_columns(width, file)
    at = header_position(opening, request, width)
    if at is None:
        return _without_header(opening, request, width, file)
    line, fields = opening[at]
    body = opening[at + 1 :]
    names, notes = as_names(fields), _skipped(opening[:at])
    if request.columns and _is_renamed(names, request, width):
        names = _given_names(request, width)
    elif _ends_in_delimiter(body, len(names)):
        names = [*names, ""]
    elif _has_row_names(body, len(names), has_quoted_names, has_tabs):
        names = ["", *names]
        notes.append("The header is one name short, so the first column is taken as row names.")
    elif body and not names[-1] and all(len(row.fields) == len(names) - 1 for row in body):
        names = names[:-1]
    n_fractions = sum(is_number(name) and "." in name for name in names)
    if n_fractions > len(names) / 2:
        notes.append(
            f"Line {line} is taken as the header. If it is a row of values, set `columns`."
        )
    written: dict[str, str] = {}
    for name, text in zip(as_names(fields), as_written(opening[at]), strict=True):
        written.setdefault(name, text)
    return Header(names, line, body, notes, [written.get(name, "") for name in names])


def _without_header(opening: Sequence[TextRow], request: Request, width: int, file: str) -> Header:
    start = first_row(opening, width)
    body, notes = opening[start:], _skipped(opening[:start])
    if request.settings.header is None:
        refuse_unknown_header(body, file)
    names = _given_names(request, width)
    if absent := _absent_names(request, width):
        notes.append(absence_note(absent))
    if _ends_in_delimiter(body, len(names)):
        names.append("")
    return Header(names, None, body, notes, [""] * len(names))


def _is_renamed(names: Sequence[str], request: Request, width: int) -> bool:
    """Whether `columns` replaces a header. One with only those names keeps its own order."""
    given = request.columns
    if len(given) == width and len(names) == width - 1:  # the header leaves a column unnamed
        return True
    return bool(request.settings.header) and not set(map(name_key, names)) <= set(
        map(name_key, given)
    )


def _ends_in_delimiter(body: Sequence[TextRow], named: int) -> bool:
    return bool(body) and all(len(row) == named + 1 and not row[-1].strip() for _, row in body)


def _has_row_names(body: Sequence[TextRow], named: int, is_quoted: bool, has_tabs: bool) -> bool:
    """R writes its row numbers or names first, and no name for them."""
    if not body or any(len(row) != named + 1 for _, row in body):
        return False
    firsts = [row[0] for _, row in body]
    are_row_numbers = firsts == [str(number + 1) for number in range(len(body))]
    # An unquoted comma or space inside a value would make a further field too.
    are_names = is_quoted or (has_tabs and len(body) > 2 and not any(map(is_number, firsts)))
    return are_row_numbers or (are_names and len(set(firsts)) == len(firsts))


def _given_names(request: Request, width: int) -> list[str]:
    if not request.columns:
        return [""] * width
    return without_names(request.columns, _absent_names(request, width))


def _absent_names(request: Request, width: int) -> list[str]:
    """Rows to predict may lack the target, and then the `time` too."""
    if not request.is_for_prediction:
        return []
    optional = [request.settings.target, request.settings.time]
    known = {name_key(name) for name in request.columns}
    names = [name for name in optional if name and name_key(name) in known]
    n_absent = len(request.columns) - width
    return names[:n_absent] if 0 < n_absent <= len(names) else []


def without_names(names: Sequence[str], absent: Sequence[str]) -> list[str]:
    return [name for name in names if name_key(name) not in map(name_key, absent)]


def absence_note(absent: Sequence[str]) -> str:
    if len(absent) == 1:
        return f'With no header and one column too few, "{absent[0]}" is taken as absent.'
    target, time = absent
    return f'With no header and two columns too few, "{target}" and "{time}" are taken as absent.'


def _skipped(above: Sequence[TextRow]) -> list[str]:
    if not above:
        return []
    lines = [
        f"line {line} ({quoted(' '.join(' '.join(fields).split()))})" for line, fields in above
    ]
    return [f"Skipped {counted(len(above), 'line')} above the table: {listed(lines, 5)}."]
