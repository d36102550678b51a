"""The steps that turn a table's column into values which the tree's tests can compare."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from id3core.errors import InputError
from id3core.export import DIALECTS
from id3core.export.code.sql.dialects import Dialect
from id3core.ingest.parse.markers import ordered_markers
from id3core.table.spec import ColumnSpec

Step = Callable[[str], str]

# SQLite's parser has room for about twenty nested calls.
MOST_REPLACEMENTS = 10


class Cleaning(NamedTuple):
    steps: Sequence[Step] = ()  # the first takes the column, and each other what the last one made
    is_readable: Step | None = None  # of what the last step takes
    mysql_type: str = "LONGBLOB"  # of the result; bytes compare exactly, whatever the collation


def inexpressible(spec: ColumnSpec, what: str) -> InputError:
    return InputError(
        f'SQL cannot read the column "{spec.name}", which has {what}. Export the tree as Python, '
        "or fit it without that column."
    )


def needs_dialect(spec: ColumnSpec, what: str) -> InputError:
    return InputError(
        f'the column "{spec.name}" has {what}, which each database reads in its own way. Give '
        f"--dialect (in Python, dialect=) as one of {', '.join(DIALECTS)}."
    )


def ascii_lower(text: str) -> str:
    return text.encode().lower().decode()


def lowered_literal(text: str, dialect: Dialect) -> str:
    """Databases differ in the letters that they lower, so each lowers both sides itself."""
    literal = dialect.literal(ascii_lower(text))
    has_other_letters = any(not c.isascii() and c.lower() != c.upper() for c in text)
    return f"LOWER({literal})" if has_other_letters else literal


def replaced(text: str, replacements: Iterable[tuple[str, str]], dialect: Dialect) -> str:
    for old, new in replacements:
        text = f"REPLACE({text}, {lowered_literal(old, dialect)}, {dialect.literal(new)})"
    return text


def unless_marker(value: str, markers: Iterable[str]) -> str:
    for marker in markers:
        value = f"NULLIF({value}, {marker})"
    return value


def present_text(text: str, spec: ColumnSpec, dialect: Dialect, then: Step = str) -> str:
    """Lower case and trimmed, and then as `then` makes it; NULL for no value."""
    text = f"LOWER(TRIM({text}))"
    markers = [*map(str.strip, ordered_markers(spec)), *dict(spec.spellings)]
    literals = dict.fromkeys(lowered_literal(marker, dialect) for marker in markers)
    return f"CASE WHEN {text} NOT IN ({', '.join(literals)}) THEN {then(text)} END"
