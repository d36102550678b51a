"""What is known of a column, and of the file that it came from, apart from their rows."""

from dataclasses import dataclass
from typing import Literal

from msgspec import UNSET, UnsetType

Kind = Literal["categorical", "numeric", "date", "time"]
Value = str | int | float | bool


@dataclass(frozen=True)
class ColumnSpec:
    """A column's kind and values, and how its training file wrote them.

    Reading a training file makes the specs. A model keeps them, and all that predicts reads by
    them: later files, a loaded estimator, and the SQL and Python exports.
    """

    name: str
    kind: Kind
    values: tuple[Value, ...] = ()  # the categories, in order
    is_ordered: bool = False  # that order is a ranking, such as low, medium, high
    missing: tuple[str, ...] = ()  # the user's own markers of no value
    case: str | None = None  # "fold" or "keep", if the user chose
    decimal: str | None = None  # the decimal mark, if it was given or the file showed it
    unit: str = ""
    date_format: str | None = None
    counts_ticks: bool = False  # format 1 models read a duration in its stored unit, not seconds

    written_name: str | None = None  # the header's own text, if that is not `name`
    # The file's other texts for its categories, each with its category, or None for no value.
    spellings: tuple[tuple[str, str | None], ...] = ()
    has_spaces: bool = False  # around its categories
    has_mixed_case: bool = False
    # The shapes of its dates, or of numbers that are not plain, with 0 for digits: "$0,0.0".
    forms: tuple[str, ...] = ()

    @property
    def header_name(self) -> str:
        return self.written_name or self.name


@dataclass(frozen=True)
class FileSpec:
    """What later files are expected to share with the training file."""

    target: str | None = None  # its name in the file
    columns: tuple[str, ...] = ()
    header: bool | None = None
    encoding: str | None = None  # only if it was given
    delimiter: str | None = None
    subheaders: tuple[tuple[str, ...], ...] = ()  # the header's further rows, such as units
    time: ColumnSpec | UnsetType = UNSET  # if it is among `columns`, and no attribute
