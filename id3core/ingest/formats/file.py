"""The one reader: any supported file, or several parts, to cells."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from bs4.dammit import UnicodeDammit
from msgspec import structs

from id3core.errors import InputError
from id3core.ingest.fetch.archives import ZIP, unpack
from id3core.ingest.fetch.sources import read_local
from id3core.ingest.formats.arff import read_arff
from id3core.ingest.formats.cells import Cells, Origin, Request, as_text
from id3core.ingest.formats.delimited import read_delimited
from id3core.ingest.formats.stray import without_strays
from id3core.ingest.formats.workbook import read_workbook
from id3core.ingest.names import Names
from id3core.wording import listed

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ARFF = re.compile(rb"(?:\s|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)
_MARKUP = re.compile(rb'\s*(<(!doctype|html|\?xml)|\[?\s*\{\s*"[^"]*"\s*:)', re.IGNORECASE)


def read_file(path: Path, file: str, request: Request) -> Cells:
    """Read by content, whatever the suffix. `file` is what messages call the file."""
    cells = without_strays(_read_content(unpack(read_local(path, file), file), file, request))
    return _with_distinct_names(cells)


def stack(parts: Sequence[Cells]) -> Cells:
    """One table from several with the same columns, in any order."""
    first = parts[0]
    if len(parts) == 1:
        return first
    ordered = [first.columns]
    for part in parts[1:]:
        names = Names(part.names, part.files[0])
        positions = [names.position(name, f"{first.files[0]} has") for name in first.names]
        if sorted(positions) != list(range(len(part.names))):
            raise InputError(
                f"{part.files[0]}: its columns are {listed(part.names, 25)}, but {first.files[0]} "
                f"has {listed(first.names, 25)}. All parts need the same columns."
            )
        ordered.append([part.columns[at] for at in positions])
    origin = Origin(
        np.repeat(np.arange(len(parts), dtype=np.int16), [len(part) for part in parts]),
        np.concatenate([part.origin.line for part in parts]),
    )
    columns = [_joined(pieces) for pieces in zip(*ordered, strict=True)]
    return replace(
        first,
        files=[part.files[0] for part in parts],
        columns=columns,
        origin=origin,
        has_stored_fractions=any(part.has_stored_fractions for part in parts),
    )


def _joined(pieces: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    if len({piece.type for piece in pieces}) > 1:
        pieces = [as_text(piece) for piece in pieces]
    return pa.chunked_array([chunk for piece in pieces for chunk in piece.chunks], pieces[0].type)


def _read_content(content: bytes, file: str, request: Request) -> Cells:
    if content.startswith(b"PAR1\x15"):
        from id3core.ingest.formats.parquet import read_parquet  # slow to load

        return read_parquet(content, file, request)
    if content.startswith((*ZIP, OLD_EXCEL)):
        return read_workbook(content, file, request)
    utf8, encoding = _as_utf8(content, file, request.settings.encoding)
    del content  # a large file is in memory once less while it is parsed
    if (nul := utf8.find(b"\0")) >= 0:
        line = utf8.count(b"\n", 0, nul) + 1
        raise InputError(
            f"{file}, line {line}: a NUL byte, so this is not a text table. Save it as CSV, xlsx "
            "or Parquet; for UTF-16 with no byte-order mark, set `encoding: utf-16-le`."
        )
    if _MARKUP.match(utf8):
        raise InputError(f"{file}: this is HTML, XML or JSON. Save the table as CSV.")
    cells = read_arff(utf8, file) if _ARFF.match(utf8) else read_delimited(utf8, file, request)
    return replace(cells, layout=structs.replace(cells.layout, encoding=encoding))


def _as_utf8(content: bytes, file: str, encoding: str | None) -> tuple[bytes, str | None]:
    try:
        given = [codecs.lookup(encoding).name] if encoding else []
    except LookupError as error:
        raise InputError(f'{file}: `encoding` is "{encoding}", which is not known.') from error
    if not content:
        raise InputError(f"{file}: the file is empty.")
    decoded = UnicodeDammit(content, given, user_encodings=["utf-8", "cp1252"])
    if decoded.markup and decoded.contains_replacement_characters:
        raise InputError(f"{file}: not readable as text. Save it as UTF-8, or set `encoding`.")
    text = decoded.unicode_markup or ""
    utf8 = decoded.markup if decoded.original_encoding == "utf-8" else text.encode()
    return utf8, decoded.original_encoding


def _with_distinct_names(cells: Cells) -> Cells:
    names: dict[str, None] = {}
    notes = list(cells.notes)
    for position, given in enumerate(cells.names, 1):
        name = unicodedata.normalize("NFC", given) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
            notes.append(f'Column {position} repeats the name "{given}", and is called "{name}".')
        names[name] = None
    return replace(cells, names=list(names), notes=notes)
