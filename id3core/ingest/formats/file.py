"""The one reader: any supported file, or several parts, to cells."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from msgspec import structs

from id3core.errors import InputError
from id3core.ingest.fetch.archives import ZIP, unpack
from id3core.ingest.fetch.markup import is_markup
from id3core.ingest.fetch.sources import read_local
from id3core.ingest.formats.arff import read_arff
from id3core.ingest.formats.cells import Cells, Origin, Request, as_text
from id3core.ingest.formats.delimited import read_delimited
from id3core.ingest.formats.encoding import as_utf8
from id3core.ingest.formats.stray import without_strays
from id3core.ingest.formats.workbook import read_workbook
from id3core.ingest.names import Names
from id3core.wording import listed

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ARFF = re.compile(rb"(?:\s|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)
# Files of statistics packages, by their first bytes.
_PACKAGES = {
    "Stata": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01[\x00\x01]",
    "SPSS": rb"\$FL[23]",
    "SAS": rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB",
    "R": rb"RD[XA][23]\n|X\n\x00\x00\x00[\x02\x03]",
}


def read_file(path: Path, file: str, request: Request) -> Cells:
    """Read by content, whatever the suffix. `file` is what messages call the file."""
    cells = _read_content(unpack(read_local(path, file), file), file, request)
    return _with_distinct_names(without_strays(cells, request))


def stack(parts: Sequence[Cells]) -> Cells:
    """One table from several with the same columns, in any order."""
    first = parts[0]
    if len(parts) == 1:
        return first
    ordered = [first]
    for part in parts[1:]:
        names = Names(part.names, part.files[0])
        positions = [names.position(name, f"{first.files[0]} has") for name in first.names]
        if sorted(positions) != list(range(len(part.names))):
            raise InputError(
                f"{part.files[0]}: its columns are {listed(part.names, 25)}, but {first.files[0]} "
                f"has {listed(first.names, 25)}. All parts need the same columns."
            )
        ordered.append(part.select(positions))
    origin = Origin(
        np.repeat(np.arange(len(parts), dtype=np.int16), [len(part) for part in parts]),
        np.concatenate([part.origin.line for part in parts]),
    )
    columns = [_joined(pieces) for pieces in zip(*(part.columns for part in ordered), strict=True)]
    facts = [
        replace(each[0], has_stored_fractions=any(part.has_stored_fractions for part in each))
        for each in zip(*(part.facts for part in ordered), strict=True)
    ]
    files = [part.files[0] for part in parts]
    return replace(first, files=files, columns=columns, facts=facts, origin=origin)


def _joined(pieces: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    if all(pa.types.is_duration(piece.type) for piece in pieces):
        pieces = [piece.cast(pa.duration("ns")) for piece in pieces]
    if len({piece.type for piece in pieces}) > 1:
        pieces = [as_text(piece) for piece in pieces]
    return pa.chunked_array([chunk for piece in pieces for chunk in piece.chunks], pieces[0].type)


def _read_content(content: bytes, file: str, request: Request) -> Cells:
    if content.startswith(b"PAR1\x15"):
        from id3core.ingest.formats.parquet import read_parquet  # slow to load

        return read_parquet(content, file, request)
    if content.startswith((*ZIP, OLD_EXCEL)):
        return read_workbook(content, file, request)
    for package, start in _PACKAGES.items():
        if re.match(start, content):
            raise InputError(
                f"{file}: this is a data file of {package}, which id3core does not read. "
                "Export it as CSV, xlsx or Parquet."
            )
    utf8, encoding = as_utf8(content, file, request)
    del content  # a large file is in memory once less while it is parsed
    if is_markup(utf8):
        raise InputError(f"{file}: this is HTML, XML or JSON. Save the table as CSV.")
    cells = read_arff(utf8, file) if _ARFF.match(utf8) else read_delimited(utf8, file, request)
    return replace(cells, layout=structs.replace(cells.layout, encoding=encoding))


def _with_distinct_names(cells: Cells) -> Cells:
    names: dict[str, None] = {}
    notes = list(cells.notes)
    for position, given in enumerate(cells.names, 1):
        name = unicodedata.normalize("NFC", given) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
            notes.append(f'Column {position} repeats the name "{given}", and is called "{name}".')
        names[name] = None
    facts = [
        replace(each, written_name=None) if each.written_name in (name, "") else each
        for name, each in zip(names, cells.facts, strict=True)
    ]
    return replace(cells, names=list(names), facts=facts, notes=notes)
