"""The whole table cut into bins, for people to read."""

import numpy as np

from id3core.model.encoder import fit_attributes
from id3core.model.options import Options
from id3core.study.records import Record
from id3core.table.intervals import bin_names, spell
from id3core.table.table import Column, Table

BIN_FIELDS = ("attribute", "bin", "interval", "above", "up_to", "rows")


def discretise(table: Table, options: Options) -> tuple[list[Column], list[Record]]:
    """The table's columns with intervals for numbers, and a record of each bin."""
    columns, bins = [table.target], []
    for attribute, column in zip(fit_attributes(table, options), table.attributes, strict=True):
        if attribute.edges is not None:
            names = bin_names(attribute.edges, attribute.kind)
            column = Column(column.name, "categorical", attribute.encode(column.data), names)
            edges = [None, *(spell(edge, attribute.kind) for edge in attribute.edges), None]
            for index, name in enumerate(names):
                rows = int(np.count_nonzero(column.data == index))
                fields = (column.name, index + 1, name, *edges[index : index + 2], rows)
                bins.append(dict(zip(BIN_FIELDS, fields, strict=True)))
        columns.append(column)
    return columns, bins
