"""The rules by which cells get their meaning. A model file stores them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from id3core.ingest.names import name_key

ALWAYS_MISSING = ("", "?")
# These are missing where all other values are numbers or dates, and ordinary values elsewhere.
NOT_AVAILABLE = (
    *("na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "\\n"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
# The further ones could be classes beside 1 and 2, so they are missing among measurements only.
NOT_A_NUMBER = (*NOT_AVAILABLE, "none", "-", "--", "–", "—", ".")


class CellError(Exception):
    """A value that cannot be read. `at` is its position; the message follows its column's name."""

    def __init__(self, at: int, message: str) -> None:
        super().__init__(message)
        self.at = at


@dataclass(frozen=True)
class Rules:
    """`decimal` is the file's decimal mark, or None if nothing in the file shows it.

    `point_is_decimal` says that 1.234 cannot be a thousand and more.
    """

    missing: Any = ()
    case: str | None = None
    decimal: str | None = None
    point_is_decimal: bool = True
    date_format: Any = None
    known_date_formats: Mapping[str, str] = field(default_factory=dict)
    known_units: Mapping[str, str] = field(default_factory=dict)

    def markers(self, column: str) -> list[str]:
        """The user's own markers of a missing value."""
        return as_texts(_for_column(self.missing, column))

    def format_of(self, column: str) -> str | None:
        return _for_column(self.date_format, column) or self.known_date_formats.get(column)


def as_texts(setting: Any) -> list[str]:
    """A setting that takes one value or a list, as a list of text."""
    if setting is None:
        return []
    return [str(item) for item in (setting if isinstance(setting, list | tuple) else [setting])]


def _for_column(setting: Any, column: str) -> Any:
    if not isinstance(setting, Mapping):
        return setting
    near = (value for name, value in setting.items() if name_key(name) == name_key(column))
    return setting.get(column, next(near, None))
