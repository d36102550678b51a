"""The whole table cut into bins, for people to read."""

from typing import NamedTuple

import numpy as np

from id3core.model.encoder import fit_attributes
from id3core.model.options import Options
from id3core.table.intervals import bin_names, spell
from id3core.table.table import Column, Table


class Bin(NamedTuple):
    """A line of bins.csv."""

    attribute: str
    bin: int
    interval: str
    above: str | None
    up_to: str | None
    rows: int


def discretise(table: Table, options: Options) -> tuple[list[Column], list[Bin]]:
    """The table's columns with intervals for numbers, and a record of each bin."""
    columns, bins = [table.target], []
    for attribute, column in zip(fit_attributes(table, options), table.attributes, strict=True):
        if attribute.edges is not None:
            names = bin_names(attribute.edges, attribute.kind)
            column = Column.categorical(column.name, attribute.encode(column.data), names)
            edges = [None, *(spell(edge, attribute.kind) for edge in attribute.edges), None]
            for index, name in enumerate(names):
                rows = int(np.count_nonzero(column.data == index))
                bins.append(Bin(column.name, index + 1, name, edges[index], edges[index + 1], rows))
        columns.append(column)
    return columns, bins
