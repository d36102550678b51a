"""Read the rows that a saved model is to predict."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from id3core.data.formulas import unguard
from id3core.data.interpret.matching import read_like, rules_for
from id3core.data.read.cells import Cells, Request, factorise
from id3core.data.read.file import read_file
from id3core.data.table import Column
from id3core.files import StrPath

log = logging.getLogger(__name__)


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
        """Every column of the file, as the text that it held."""
        columns = []
        for name, cells in zip(self._cells.names, self._cells.columns, strict=True):
            spellings, codes = factorise(cells)
            texts = tuple(map(unguard, spellings.to_pylist()))
            columns.append(Column(name, "categorical", codes, texts))
        return tuple(columns)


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
        threads=threads,
    )
    cells = read_file(Path(path), str(path), request)
    read = read_like(cells, wanted, rules_for(cells, reading), threads)
    notes = (*cells.notes, *(note for each in read for note in each.notes))
    for note in notes:
        log.info("%s: %s", path, note)
    return NewRows(tuple(each.column for each in read), notes, cells)
