"""Columns of numbers in the model file: JSON lists when short, and packed bytes when long."""

from array import array
from base64 import b64decode, b64encode
from typing import Any

import numpy as np

from id3core.errors import InputError

# Parsing a list makes an object of every number, which would take seconds for a large tree.
LONGEST_LIST = 10_000
PACKED_TYPES = {"uint8": "<u1", "uint16": "<u2", "uint32": "<u4", "float64": "<f8"}


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise InputError(f"{complaint}.")


def rises(numbers: np.ndarray) -> bool:
    return bool(np.all(numbers[1:] > numbers[:-1]))


def table_to_json(table: dict[str, np.ndarray]) -> dict[str, object]:
    return {heading: _column_to_json(column) for heading, column in table.items()}


def _column_to_json(column: np.ndarray) -> object:
    """The column holds floats, or whole numbers from 0."""
    if column.size <= LONGEST_LIST:
        return column.tolist()
    if column.dtype.kind == "f":
        name, column = "float64", np.where(np.isnan(column), np.nan, column)  # one form of NaN
    else:
        name = np.min_scalar_type(column.max()).name
    return {"type": name, "base64": b64encode(column.astype(PACKED_TYPES[name]).data).decode()}


class TableReader:
    """Reads the columns of one table, which must all be as long as the first."""

    def __init__(self, name: str, columns: dict[str, Any]) -> None:
        self.name, self.columns = name, columns
        self._n_rows: int | None = None

    def integers(self, heading: str, end: int | np.ndarray) -> np.ndarray:
        """Whole numbers from 0 and below `end`."""
        column = self._read(heading, whole=True)
        require(np.all(column < end), f"{self.name}.{heading} holds a number that is too large")
        return column.astype(np.intp)

    def numbers(self, heading: str, *row_shape: int) -> np.ndarray:
        """Floats, with NaN for null."""
        column = self._read(heading, False, *row_shape)
        require(not np.isinf(column).any(), f"{self.name}.{heading} holds infinity")
        return column

    def _read(self, heading: str, whole: bool, *row_shape: int) -> np.ndarray:
        complaint = f"{self.name}.{heading} does not hold the numbers that it should"
        try:
            stored = self.columns[heading]
            require(isinstance(stored, list | dict), complaint)
            if isinstance(stored, dict):
                content = b64decode(stored["base64"], validate=True)
                column = np.frombuffer(content, PACKED_TYPES[stored["type"]])
            elif whole:  # unlike numpy, `array` refuses fractions, text and negative numbers
                column = np.frombuffer(array("I", stored), np.uintc)
            else:
                column = np.array(stored, np.float64)
            if self._n_rows is None:
                self._n_rows = len(column)
            column = column.reshape(self._n_rows, *row_shape)
        except (KeyError, OverflowError, TypeError, ValueError) as error:
            raise InputError(f"{complaint}.") from error
        require(whole == (column.dtype.kind == "u"), complaint)
        return column
