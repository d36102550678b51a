"""Read Weka's ARFF, dense or sparse.

SciPy's reader takes no strings, sparse rows or non-ASCII values, and names no lines.
"""

import io
import re
from collections.abc import Iterator

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells, Layout, TextRow, gather
from id3core.ingest.limits import check_columns
from id3core.wording import counted, quoted

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TYPES = {"{", "numeric", "real", "integer", "string", "date"}


def read_arff(utf8: bytes, file: str) -> Cells:
    lines = _tokenised(utf8)
    names: list[str] = []
    domains: list[list[str] | None] = []
    for line, (keyword, *rest) in lines:
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@relation":
            continue
        if keyword.lower() != "@attribute" or len(rest) < 2 or rest[1].lower() not in _TYPES:
            raise InputError(
                f"{file}, line {line}: expected @data, or @attribute with a name and a type "
                "(numeric, string, date or values in braces)."
            )
        names.append(_value(rest[0]))
        domains.append([_value(token) for token in rest[2:-1]] if rest[1] == "{" else None)
    check_columns(len(names), file)
    columns, origin = gather(_rows(lines, names, domains, file), len(names))
    nominal = frozenset(at for at, domain in enumerate(domains) if domain is not None)
    return Cells(
        [file],
        names,
        columns,
        origin,
        Layout("arff"),
        declared_categorical=nominal,
        has_stored_fractions=True,
    )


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
        values = [_value(token) for token in tokens]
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
