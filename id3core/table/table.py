"""A prepared table in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from id3core.table.spec import ColumnSpec, FileSpec, Kind, Value

Rows = np.ndarray | slice

MISSING = -1


@dataclass(frozen=True, eq=False)
class Column:
    """One column.

    A categorical column holds signed integer positions in `values`, with MISSING for no value.
    A numeric column holds float64, with NaN for no value; so does a date, as seconds since 1970,
    and a time, as seconds since midnight.
    """

    spec: ColumnSpec
    data: np.ndarray

    @classmethod
    def categorical(cls, name: str, codes: np.ndarray, values: Sequence[Value]) -> Self:
        return cls(ColumnSpec(name, "categorical", tuple(values)), codes)

    @classmethod
    def numeric(cls, name: str, numbers: np.ndarray) -> Self:
        return cls(ColumnSpec(name, "numeric"), numbers)

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def kind(self) -> Kind:
        return self.spec.kind

    @property
    def values(self) -> tuple[Value, ...]:
        return self.spec.values

    def renamed(self, name: str) -> "Column":
        return replace(self, spec=replace(self.spec, name=name))

    def take(self, rows: Rows) -> "Column":
        return Column(self.spec, self.data[rows])


class Numerals(Column):
    """Numbers as a file spelled them. `data` is an Arrow array of text, only to be written out."""


@dataclass(frozen=True, eq=False)
class Table:
    """The target, whose `values` are the classes in class order, and the attributes."""

    target: Column
    attributes: tuple[Column, ...]
    groups: np.ndarray | None = None  # rows with the same number stay on one side of every split
    file: FileSpec | None = None  # None if it was not read from one
    times: np.ndarray | None = None  # float64; every test row is later than the rows learned from
    time_kind: Kind = "numeric"

    def __len__(self) -> int:
        return len(self.target.data)

    @property
    def columns(self) -> tuple[Column, ...]:
        return (self.target, *self.attributes)

    def take(self, rows: Rows) -> "Table":
        target, *attributes = (column.take(rows) for column in self.columns)
        groups = None if self.groups is None else self.groups[rows]
        times = None if self.times is None else self.times[rows]
        return Table(target, tuple(attributes), groups, self.file, times, self.time_kind)


def are_rare(class_rows: np.ndarray) -> np.ndarray:
    """Which classes have under half of an even share: a quarter of the rows, if there are two."""
    return class_rows < class_rows.sum() / np.count_nonzero(class_rows) / 2
