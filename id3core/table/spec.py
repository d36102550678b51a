"""What is known of a column, and of the file that it came from, apart from their rows."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["categorical", "numeric", "date"]
Value = str | int | float | bool


@dataclass(frozen=True)
class ColumnSpec:
    """A column's kind and values, and how its training file wrote them.

    Reading a training file makes the specs. A model keeps them, and later files are read by them.
    """

    name: str
    kind: Kind
    values: tuple[Value, ...] = ()  # the categories, in order
    missing: tuple[str, ...] = ()  # the user's own markers of no value
    case: str | None = None  # "fold" or "keep", if the user chose
    decimal: str | None = None  # the decimal mark, if it was given or the file showed it
    unit: str = ""
    date_format: str | None = None  # the one that the file had
    given_date_format: str | None = None  # the user's, which is tried first


@dataclass(frozen=True)
class FileSpec:
    """What later files are expected to share with the training file."""

    target: str | None = None  # its name in the file
    columns: tuple[str, ...] = ()
    header: bool | None = None
    encoding: str | None = None
    delimiter: str | None = None  # the decimal mark carries over only to files with the same one
