"""Read numbers in SQL, in the forms that training showed."""

import math

from id3core.export.code.sql.cleaning import (
    MOST_REPLACEMENTS,
    Cleaning,
    Step,
    inexpressible,
    needs_dialect,
    present_text,
    replaced,
    unless_marker,
)
from id3core.export.code.sql.dialects import Dialect
from id3core.ingest.parse.markers import marker_numbers
from id3core.ingest.parse.values import OTHER_MARK, fold, unit_as_written
from id3core.table.spec import ColumnSpec


def number_cleaning(spec: ColumnSpec, column: str, dialect: Dialect) -> Cleaning:
    if spec.decimal == "," and dialect.name is None:
        raise needs_dialect(spec, "a decimal comma")
    replacements = _replacements(spec)
    if len(replacements) > MOST_REPLACEMENTS:
        raise inexpressible(spec, "numbers in too many forms")

    def without_symbols(text: str) -> str:
        return f"TRIM({replaced(text, replacements, dialect)})" if replacements else text

    def with_sign_first(text: str) -> str:
        negative = dialect.joined("'-'", f"SUBSTR({text}, 1, LENGTH({text}) - 1)")
        return f"CASE WHEN {text} LIKE '%-' THEN {negative} ELSE {text} END"

    def as_number(text: str) -> str:
        markers = filter(math.isfinite, marker_numbers(spec))
        return unless_marker(dialect.number.format(text, column), map(repr, markers))

    steps: list[Step] = [
        lambda raw: present_text(dialect.text.format(raw), spec, dialect, without_symbols)
    ]
    if any(fold(form).replace(spec.unit, "").strip().endswith("-") for form in spec.forms):
        steps.append(with_sign_first)
    if spec.forms or spec.decimal == ",":
        steps.append(lambda text: _with_plain_marks(text, spec.decimal or ".", column, dialect))
    return Cleaning([*steps, as_number], dialect.is_number.format, "DOUBLE")


def _replacements(spec: ColumnSpec) -> list[tuple[str, str]]:
    """Odd characters become their usual forms. Then the unit, brackets and spaces go."""
    characters = sorted(set("".join(spec.forms)))
    pairs = [(c, usual) for c in characters if (usual := fold(c) or " ") != c]
    unit = unit_as_written(spec.unit)
    left = "".join(fold(form).replace(unit, "").strip() for form in spec.forms)
    symbols = {"(": "-", ")": "", " ": "", "'": "", "’": ""}
    pairs += [(unit, "")] if unit else []
    return pairs + [(symbol, new) for symbol, new in symbols.items() if symbol in left]


def _with_plain_marks(text: str, mark: str, column: str, dialect: Dialect) -> str:
    """A mark that does not stand between thousands stays, so that 1,5 is never taken for 15."""
    between = OTHER_MARK[mark]
    has_thousands = [
        f"({text} LIKE '%{between}___' OR {text} LIKE '%{between}___{mark}%')",
        f"REPLACE({text}, '-', '') NOT LIKE '0%'",
    ]
    if mark == ",":  # a typed 2.125 has a point too
        has_thousands.append(dialect.is_text.format(column))
    plain = (
        f"CASE WHEN {' AND '.join(has_thousands)} "
        f"THEN REPLACE({text}, '{between}', '') ELSE {text} END"
    )
    return f"REPLACE({plain}, ',', '.')" if mark == "," else plain
