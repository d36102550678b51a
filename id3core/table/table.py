"""A prepared table in memory, and the binary copy that spares later stages from parsing text."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from id3core.files import StrPath, atomic

Kind = Literal["categorical", "numeric", "date"]
Value = str | int | float | bool
Rows = np.ndarray | slice

MISSING = -1


@dataclass(frozen=True, eq=False)
class Column:
    """One column.

    A categorical column holds signed integer positions in `values`, with MISSING for no value.
    A numeric column holds float64, with NaN for no value; so does a date, as seconds since 1970.
    """

    name: str
    kind: Kind
    data: np.ndarray
    values: tuple[Value, ...] = ()

    def take(self, rows: Rows) -> "Column":
        return Column(self.name, self.kind, self.data[rows], self.values)


@dataclass(frozen=True, eq=False)
class Table:
    """The target, whose `values` are the classes in class order, and the attributes.

    Rows with the same number in `groups` stay on one side of every split.
    """

    target: Column
    attributes: tuple[Column, ...]
    groups: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.target.data)

    def take(self, rows: Rows) -> "Table":
        return Table(
            self.target.take(rows),
            tuple(column.take(rows) for column in self.attributes),
            None if self.groups is None else self.groups[rows],
        )


def save_arrays(path: StrPath, arrays: Mapping[str, np.ndarray]) -> None:
    """Write an .npz file. Unlike numpy's own writer, this one stamps no time into it."""
    with atomic(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load_arrays(path: StrPath) -> dict[str, np.ndarray]:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def save_table(path: StrPath, table: Table) -> None:
    columns = (table.target, *table.attributes)
    header = json.dumps([[column.name, column.kind, column.values] for column in columns])
    arrays = {"header": np.frombuffer(header.encode(), np.uint8)}
    arrays |= {str(position): column.data for position, column in enumerate(columns)}
    if table.groups is not None:
        arrays["groups"] = table.groups
    save_arrays(path, arrays)


def load_table(path: StrPath) -> Table:
    arrays = load_arrays(path)
    target, *attributes = (
        Column(name, kind, arrays[str(position)], tuple(values))
        for position, (name, kind, values) in enumerate(json.loads(arrays["header"].tobytes()))
    )
    return Table(target, tuple(attributes), arrays.get("groups"))
