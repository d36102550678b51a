"""What a model knows of each attribute, and how that turns a column into the tree's input."""

from dataclasses import dataclass

import numpy as np

from id3core.model.bins import fit_edges
from id3core.model.options import Options
from id3core.table.intervals import SECONDS_A_DAY, apply_edges
from id3core.table.spec import ColumnSpec, Value
from id3core.table.table import MISSING, Column, Table
from id3core.table.unseen import Range
from id3core.threads import parallel_map, threads_for_columns


@dataclass(frozen=True)
class Attribute(ColumnSpec):
    """A column's spec, with the bins that the model cut it into."""

    edges: tuple[float, ...] | None = None  # set when each bin is a value that tests look up
    value_range: Range | None = None  # of its numbers or dates, in a final model's training rows

    def is_cut_by_order(self, options: Options) -> bool:
        """Whether it has ordered categories that tests part into a low and a high side."""
        return self.is_ordered and (options.splits == "binary" or options.numeric == "threshold")

    def positions(self, column: Column) -> np.ndarray | None:
        """Where each of the column's categories, and lastly no value, is among this one's.

        One that it lacks gets a position past its last. None means that nothing moves.
        """
        if column.values is self.values or column.values == self.values:
            return None
        known: dict[Value, int] = {text: MISSING for text, value in self.spellings if value is None}
        known |= {value: position for position, value in enumerate(self.values)}
        return np.array([*(known.get(value, len(self.values)) for value in column.values), MISSING])

    def encode(self, data: np.ndarray, positions: np.ndarray | None = None) -> np.ndarray:
        if self.edges is not None:
            return apply_edges(data, self.edges)
        return data if positions is None else positions.take(data)


def fit_attributes(
    table: Table, options: Options, weights: np.ndarray | None = None, threads: int = 1
) -> tuple[Attribute, ...]:
    def fit(column: Column) -> Attribute:
        if column.kind == "categorical" or options.numeric == "threshold":
            return Attribute(**vars(column.spec))
        edges = fit_edges(column.data, options.numeric, options.bins, table.target.data, weights)
        if column.kind != "numeric":
            edges = tuple(round_dates(np.array(edges), column).tolist())
        return Attribute(**vars(column.spec), edges=edges)

    return tuple(parallel_map(fit, table.attributes, threads_for_columns(len(table), threads)))


def round_dates(cuts: np.ndarray, column: Column) -> np.ndarray:
    """Cuts rounded down to whole days (minutes, for times) or seconds, if that moves no row."""
    for unit in (SECONDS_A_DAY if column.kind == "date" else 60, 1):
        if not np.any(column.data % unit > 0):
            return cuts - cuts % unit  # leaves ANY_NUMBER as it is
    return cuts
