"""Notes on rows that were kept, although their targets suggest that they are not cases."""

import math

import numpy as np

from id3core.ingest.formats.cells import Cells
from id3core.ingest.formats.stray import ROUNDING
from id3core.ingest.prepare.identifiers import FEWEST_ROWS
from id3core.table.table import Column
from id3core.wording import quoted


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


def totals_doubts(cells: Cells, target: Column) -> list[str]:
    """A row of totals that is not last, or does not call itself one, dwarfs the rest."""
    row = int(np.abs(target.data).argmax())
    is_sum = math.isclose(target.data[row], target.data[:row].sum(), rel_tol=ROUNDING)
    if row < FEWEST_ROWS or not is_sum:
        return []
    return [
        f'On line {cells.origin.line[row]}, "{target.name}" is the sum of all the rows above. '
        "If that is a row of totals, delete it."
    ]
