"""Read the rows that a saved model is to predict."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.files import StrPath
from id3core.ingest.formats.cells import TEXT_CODES, Cells, Request, as_text, factorise
from id3core.ingest.formats.file import read_file
from id3core.ingest.parse.matching import read_like, rules_for
from id3core.ingest.parse.numbers import read_plain
from id3core.table.formulas import unguard
from id3core.table.table import Column

log = logging.getLogger(__name__)

LONG_COLUMN = 10_000
LONGEST_NUMERAL = 32


@dataclass(frozen=True, eq=False)
class NewRows:
    """`columns` are the wanted ones, and `notes` say what was skipped or respelled."""

    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    _cells: Cells

    def __len__(self) -> int:
        return len(self._cells)

    @cached_property
    def original(self) -> tuple[Column, ...]:
        """Every column of the file as it was written, for `write_columns`."""
        return tuple(map(_as_written, self._cells.names, self._cells.columns))


def read_new_rows(
    path: StrPath, wanted: Sequence[Column], reading: Mapping[str, Any], threads: int = 2
) -> NewRows:
    """Read the attributes in `wanted`. `reading` is from `prepare`, and may be empty."""
    request = Request(
        expected=[column.name for column in wanted],
        target=reading.get("target"),
        columns=reading.get("columns"),
        header=reading.get("header"),
        encoding=reading.get("encoding"),
        delimiter=reading.get("delimiter"),
        sheet=reading.get("sheet"),
        skip_lines=reading.get("skip_lines", 0),
        threads=threads,
        keep_empty_rows=True,
    )
    cells = read_file(Path(path), str(path), request)
    read = read_like(cells, wanted, rules_for(cells, reading), threads)
    notes = (*cells.notes, *(note for each in read for note in each.notes))
    for note in notes:
        log.info("%s: %s", path, note)
    return NewRows(tuple(each.column for each in read), notes, cells)


def _as_written(name: str, cells: pa.ChunkedArray) -> Column:
    if len(cells) >= LONG_COLUMN and cells.type != TEXT_CODES:
        texts = as_text(cells)
        if read_plain(texts) and (numerals := _numerals(texts)) is not None:
            return Column(name, "numeric", numerals)
    spellings, codes = factorise(cells)
    return Column(name, "categorical", codes, tuple(map(unguard, spellings.to_pylist())))


def _numerals(texts: pa.ChunkedArray) -> np.ndarray | None:
    """Fixed-width bytes, which spare making a Python string of every number."""
    width = pc.max(pc.binary_length(texts)).as_py()
    if not 0 < width <= LONGEST_NUMERAL:
        return None
    padded = pc.ascii_rpad(texts, width, "\0").chunks
    content = b"".join(chunk.buffers()[2][: len(chunk) * width] for chunk in padded if len(chunk))
    return None if b"\n" in content or b"\r" in content else np.frombuffer(content, f"S{width}")
