"""Notes on rows that were kept, although their targets suggest that they are not cases."""

import math

import numpy as np

from id3core.ingest.formats.cells import Cells
from id3core.ingest.prepare.identifiers import FEWEST_ROWS
from id3core.table.table import Column
from id3core.wording import quoted

ROUNDING = 1e-3  # a spreadsheet sums its numbers before it rounds them for display


def first_row_doubts(cells: Cells, classes: Column) -> list[str]:
    """A further header row that fits some column is kept, and then makes a class of its own."""
    sizes = np.bincount(classes.data)
    is_only_lone_class = sizes[classes.data[0]] == 1 and np.count_nonzero(sizes == 1) == 1
    if not (cells.layout.header_line and is_only_lone_class and len(cells) >= FEWEST_ROWS):
        return []
    label = quoted(classes.values[classes.data[0]])
    return [
        f"Line {cells.origin.line[0]} alone has the class {label}. "
        f"If it is part of the header, set `header_rows: {len(cells.subheaders) + 2}`."
    ]


def last_row_doubts(cells: Cells, target: Column) -> list[str]:
    """A row of totals that does not call itself one is kept, and then dwarfs the others."""
    others, last = target.data[:-1], target.data[-1]
    if len(cells) < FEWEST_ROWS or abs(last) <= np.abs(others).max():
        return []
    if not math.isclose(last, others.sum(), rel_tol=ROUNDING):
        return []
    return [
        f'On line {cells.origin.line[-1]}, "{target.name}" is the sum of all the rows above. '
        "If that is a row of totals, delete it."
    ]
