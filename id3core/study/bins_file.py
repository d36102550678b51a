"""bins.csv, which lists the bins of the whole table, and the table as those bins show it."""

import math
from typing import NamedTuple

import numpy as np

from id3core.errors import InputError
from id3core.files import StrPath
from id3core.model.encoder import Attribute, fit_attributes
from id3core.model.options import Options
from id3core.table.intervals import bin_names, spell, unspell
from id3core.table.read import filled, place, read_columns
from id3core.table.spec import ColumnSpec, Kind
from id3core.table.table import MISSING, Column, Table
from id3core.wording import quoted


class Bin(NamedTuple):
    """A line of bins.csv."""

    attribute: str
    bin: int
    interval: str
    above: str | None
    up_to: str | None
    rows: int


def list_bins(table: Table, options: Options) -> list[Bin]:
    attributes, bins = fit_attributes(table, options), []
    for attribute, column in zip(attributes, discretise(table, attributes)[1:], strict=True):
        if attribute.edges is not None:
            edges = [None, *(spell(edge, attribute.kind) for edge in attribute.edges), None]
            for index, name in enumerate(map(str, column.values)):
                rows = int(np.count_nonzero(column.data == index))
                bins.append(Bin(column.name, index + 1, name, edges[index], edges[index + 1], rows))
    return bins


def discretise(table: Table, attributes: tuple[Attribute, ...]) -> list[Column]:
    """The table's columns, with intervals for numbers."""
    columns = [table.target]
    for attribute, column in zip(attributes, table.attributes, strict=True):
        if attribute.edges is not None:
            names = bin_names(attribute.edges, attribute.kind)
            column = Column.categorical(column.name, attribute.encode(column.data), names)
        columns.append(column)
    return columns


def read_bins(path: StrPath, table: Table) -> tuple[Attribute, ...]:
    """The table's attributes, with the edges that the columns `above` and `up_to` give."""
    ordered = tuple(column.name for column in table.attributes if column.kind != "categorical")
    if not ordered:
        return tuple(Attribute(**vars(column.spec)) for column in table.attributes)
    specs = [ColumnSpec(name, "categorical", ordered) for name in Bin._fields]
    names, _, _, above, up_to, _ = read_columns(path, specs, open_ended=Bin._fields[1:])
    owner = filled(path, names)

    def edges_of(column: Column) -> tuple[float, ...] | None:
        if column.kind == "categorical":
            return None
        rows = np.flatnonzero(owner == ordered.index(column.name)).tolist()
        if not rows:
            raise InputError(f"{path} has no bins for {quoted(column.name)}.")
        lows = [_edge(path, above, row, column.kind, -math.inf) for row in rows]
        highs = [_edge(path, up_to, row, column.kind, math.inf) for row in rows]
        _check_edges(path, rows, lows, highs)
        return tuple(highs[:-1])

    return tuple(Attribute(**vars(each.spec), edges=edges_of(each)) for each in table.attributes)


def _edge(path: StrPath, column: Column, row: int, kind: Kind, if_empty: float) -> float:
    if column.data[row] == MISSING:
        return if_empty
    text = str(column.values[column.data[row]])
    try:
        if math.isfinite(edge := unspell(text, kind)):
            return edge
    except ValueError:
        pass
    wanted = "number" if kind == "numeric" else kind
    raise InputError(f'{place(path, row)}: "{column.name}" is {quoted(text)}, not a {wanted}.')


def _check_edges(path: StrPath, rows: list[int], lows: list[float], highs: list[float]) -> None:
    for row, low, high, end_before in zip(rows, lows, highs, [-math.inf, *highs], strict=False):
        if low != end_before:
            fault = (
                '"above" must equal "up_to" of the bin before, or be empty in an attribute\'s '
                "first bin. To move an edge, change both cells"
            )
        elif low >= high:
            fault = '"up_to" must be greater than "above"'
        elif row == rows[-1] and high != math.inf:
            fault = '"up_to" must be empty in an attribute\'s last bin'
        else:
            continue
        raise InputError(f"{place(path, row)}: {fault}.")
