"""A prepared table in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from id3core.table.spec import ColumnSpec, FileSpec, Kind, Value

Rows = np.ndarray | slice

Task = Literal["classification", "regression"]

MISSING = -1
MOST_STRATA, FEWEST_ROWS_A_STRATUM = 20, 10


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
    """The target and the attributes.

    A categorical target's `values` are the classes in class order. A numeric one means regression.
    """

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

    @property
    def is_regression(self) -> bool:
        return self.target.kind != "categorical"

    @property
    def task(self) -> Task:
        return "regression" if self.is_regression else "classification"

    def strata(self) -> np.ndarray:
        """By row, what folds should share out evenly: its class, or its target's quantile."""
        if not self.is_regression:
            return self.target.data
        n_strata = min(len(self) // FEWEST_ROWS_A_STRATUM + 1, MOST_STRATA)
        ends = np.ceil(np.arange(1, n_strata) * len(self) / n_strata).astype(int)
        greatest_of_each = np.sort(self.target.data)[ends - 1]
        return greatest_of_each.searchsorted(self.target.data).astype(np.int8)

    def take(self, rows: Rows) -> "Table":
        target, *attributes = (column.take(rows) for column in self.columns)
        groups = None if self.groups is None else self.groups[rows]
        times = None if self.times is None else self.times[rows]
        return Table(target, tuple(attributes), groups, self.file, times, self.time_kind)


def are_rare(class_rows: np.ndarray) -> np.ndarray:
    """Which classes have under half of an even share: a quarter of the rows, if there are two."""
    return class_rows < class_rows.sum() / np.count_nonzero(class_rows) / 2
