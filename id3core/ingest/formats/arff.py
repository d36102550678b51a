"""Read Weka's ARFF, dense or sparse, and KEEL's variant of it.

SciPy's reader takes no strings, sparse rows or non-ASCII values, and names no lines.
"""

import io
import re
from collections.abc import Iterator

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells, ColumnFacts, Layout, TextRow, gather
from id3core.ingest.limits import check_columns
from id3core.wording import counted, quoted

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TYPE = re.compile(r"\{|(numeric|real|integer)(\[.*)?|string|date", re.IGNORECASE)
_KEEL_ROLES = ("@input", "@inputs", "@output", "@outputs")
# The fields of Java's SimpleDateFormat, as strptime writes them.
_DATE_FIELDS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"},
    **{"dd": "%d", "d": "%d", "EEEE": "%A", "EEE": "%a", "HH": "%H", "H": "%H", "hh": "%I"},
    **{"h": "%I", "a": "%p", "mm": "%M", "ss": "%S", "SSS": "%f", "Z": "%z", "XXX": "%z"},
}


def read_arff(utf8: bytes, file: str) -> Cells:
    lines = _tokenised(utf8)
    names: list[str] = []
    domains: list[list[str] | None] = []
    facts: list[ColumnFacts] = []
    for line, (keyword, *rest) in lines:
        if keyword.lower() == "@data":
            break
        if keyword.lower() in ("@relation", *_KEEL_ROLES):
            continue
        if keyword.lower() != "@attribute" or len(rest) < 2 or not _TYPE.fullmatch(rest[1]):
            raise InputError(
                f"{file}, line {line}: expected @data, or @attribute with a name and a type "
                "(numeric, string, date or values in braces)."
            )
        name, type_, *details = map(_value, rest)
        names.append(name)
        domains.append(details[:-1] if type_ == "{" else None)
        facts.append(_declared(type_.lower(), details, f"{file}, line {line}"))
    check_columns(len(names), file)
    columns, origin = gather(_rows(lines, names, domains, file), len(names))
    return Cells([file], names, columns, facts, origin, Layout("arff"))


def _declared(type_: str, details: list[str], place: str) -> ColumnFacts:
    if type_ == "{":
        has_case_twins = len({value.casefold() for value in details}) < len(set(details))
        return ColumnFacts("categorical", case="keep" if has_case_twins else None, markers=())
    if type_ == "date":
        return ColumnFacts("date", date_format=_date_format(" ".join(details), place) or None)
    if type_ == "string":
        return ColumnFacts(markers=())
    return ColumnFacts("numeric", has_stored_fractions=True)


def _date_format(pattern: str, place: str) -> str:
    def translated(part: re.Match) -> str:
        if part[1] is not None:  # quoted letters stand for themselves
            return part[1]
        if part[0] not in _DATE_FIELDS:
            raise InputError(
                f'{place}: "{part[0]}" in a date pattern is not supported. Declare the attribute '
                "as a string, and set `date_format`."
            )
        return _DATE_FIELDS[part[0]]

    return re.sub(r"'([^']*)'|([a-zA-Z])\2*", translated, pattern)


def _tokenised(utf8: bytes) -> Iterator[TextRow]:
    for line, text in enumerate(io.TextIOWrapper(io.BytesIO(utf8), "utf-8"), 1):
        if tokens := [token for token in _TOKEN.findall(text) if not token.startswith("%")]:
            yield TextRow(line, tokens)


def _rows(
    lines: Iterator[TextRow], names: list[str], domains: list[list[str] | None], file: str
) -> Iterator[TextRow]:
    defaults = {str(at): domain[0] if domain else "0" for at, domain in enumerate(domains)}
    allowed = {at: {*domain, "?"} for at, domain in enumerate(domains) if domain}
    for line, tokens in lines:
        place = f"{file}, line {line}"
        if "{" in tokens[1:]:
            raise InputError(f"{place}: rows with weights are not supported. Remove the weights.")
        values = ["?" if token == "<null>" else _value(token) for token in tokens]
        if tokens[0] == "{":
            given = dict(zip(values[1:-1:2], values[2:-1:2], strict=False))
            if 2 * len(given.keys() & defaults.keys()) != len(values) - 2:
                raise InputError(f"{place}: a sparse row needs pairs of a position and a value.")
            values = list((defaults | given).values())
        if len(values) != len(names):
            raise InputError(
                f"{place}: {counted(len(values), 'value')} for {counted(len(names), 'attribute')}. "
                "Quote a value that holds a space or a comma, and write a missing one as ?."
            )
        for at, domain in allowed.items():
            if values[at] not in domain:
                raise InputError(
                    f'{place}: {quoted(values[at])} is not a declared value of "{names[at]}". '
                    "Correct it, or add it to the @attribute line."
                )
        yield TextRow(line, values)


def _value(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
    return token
