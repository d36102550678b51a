"""Read dates and times in SQL.

SQLite has no strptime, and those of the other databases each forgive other mistakes. So a date is
cut into words and put together as ISO 8601, by the same steps in all of them.
"""

import re
from datetime import timedelta

from id3core.export.code.sql.cleaning import (
    Cleaning,
    Step,
    inexpressible,
    needs_dialect,
    present_text,
    replaced,
    unless_marker,
)
from id3core.export.code.sql.dialects import Dialect
from id3core.ingest.parse.date_styles import STYLES
from id3core.ingest.parse.markers import marker_numbers
from id3core.ingest.parse.values import ISO
from id3core.table.intervals import EPOCH
from id3core.table.spec import ColumnSpec

FULL_DATE = "0000-01-01 00:00:00.000000"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ISO_FORM = re.compile(r"0-0-0([t ]0(:0){0,2}(\.0)?)? ?(z|[+-]0(:0)*)?")
_ZONED_FORM = re.compile(r".*:0(\.0)? ?(z|[+-]0(:0)*)")
_DIRECTIVES = "YymbBdHIMSfaA"
# Of those that may stand side by side, as in %Y%m%d.
_WIDTHS = {"Y": 4, "b": 3, **dict.fromkeys("ymdHIMS", 2)}


def moment_literal(seconds: float) -> str:
    """The last microsecond that is not after this moment, since databases count no finer."""
    microseconds = round(seconds * 1e6)
    if microseconds / 1e6 > seconds:
        microseconds -= 1
    return f"'{(EPOCH + timedelta(microseconds=microseconds)).isoformat(' ', 'microseconds')}'"


def date_cleaning(spec: ColumnSpec, column: str, dialect: Dialect) -> Cleaning:
    if dialect.name is None:
        raise needs_dialect(spec, "dates")
    style = spec.date_format or ISO
    if not all(
        _ISO_FORM.fullmatch(form) if style == ISO else form.isascii() for form in spec.forms
    ):
        raise inexpressible(spec, "dates in a rare form")
    has_zones = any(map(_ZONED_FORM.fullmatch, spec.forms))
    as_text = (has_zones and dialect.zoned_date_text) or dialect.date_text
    steps: list[Step] = [lambda raw: present_text(as_text.format(raw), spec, dialect)]
    if style != ISO:
        steps = _to_iso(spec, style, as_text.format(column), column, dialect)

    def moment(full: str) -> str:
        local, zone = f"SUBSTR({full}, 1, 26)", f"SUBSTR({full}, 27)"
        return dialect.moment.format(local, _zone_seconds(zone, dialect))

    def is_readable(full: str) -> str:
        return f"{full} LIKE '____-__-__ __:__:__.%' AND {moment(full)} IS NOT NULL"

    def value(full: str) -> str:
        return unless_marker(moment(full), map(moment_literal, marker_numbers(spec)))

    return Cleaning([*steps, lambda iso: _in_full(iso, dialect), value], is_readable, "DATETIME(6)")


def time_cleaning(spec: ColumnSpec, column: str, dialect: Dialect) -> Cleaning:
    if dialect.name is None:
        raise needs_dialect(spec, "times")
    if not all(map(str.isascii, spec.forms)):
        raise inexpressible(spec, "times in a rare form")
    written = dialect.text.format(column)

    def words(text: str) -> str:
        return f"TRIM({replaced(text, [('am', ''), ('pm', ''), (':', ' ')], dialect)})"

    def parts(text: str) -> list[str]:
        return [dialect.joined("'0'", _word(text, place, dialect)) for place in (1, 2, 3)]

    def seconds(text: str) -> str:
        hour, minute, second = parts(text)
        whole = f"{_hour(hour, written, dialect)} * 3600 + {dialect.integer.format(minute)} * 60"
        total = f"{whole} + {dialect.double.format(second)}"
        total = unless_marker(total, map(repr, marker_numbers(spec)))
        return f"CASE WHEN {text} IS NOT NULL THEN {total} END"

    def is_readable(text: str) -> str:
        digits = dialect.joined(*parts(text))
        return f"{written} LIKE '%_:__%' AND {dialect.is_number.format(f'({digits})')}"

    def first(raw: str) -> str:
        return present_text(dialect.text.format(raw), spec, dialect, words)

    return Cleaning([first, seconds], is_readable, "DOUBLE")


def _word(text: str, place: int, dialect: Dialect) -> str:
    return dialect.word.format(text, place, place - 1)


def _hour(digits: str, written: str, dialect: Dialect) -> str:
    """From 0 to 23, whether or not the text that it was `written` in has AM or PM."""
    hour, text = dialect.integer.format(digits), f"LOWER({written})"
    return (
        f"CASE WHEN {text} LIKE '%pm%' THEN {hour} % 12 + 12 "
        f"WHEN {text} LIKE '%am%' THEN {hour} % 12 ELSE {hour} END"
    )


def _to_iso(
    spec: ColumnSpec, style: str, written: str, column: str, dialect: Dialect
) -> list[Step]:
    """Steps for text in this style. A typed date, or one that is in ISO 8601 already, passes."""
    form = f"{style} %H:%M:%S.%f" if style in STYLES else style.replace("%p", "")
    separators = sorted(set(re.sub("%.", "", form).lower()) - {" "})
    has_names, has_letters = re.search("%[aAbB]", form), any(map(str.isalnum, separators))
    # The letters of the directives in each word: "%Y%m %d" gives Ym and d.
    groups = [group.replace("%", "") for group in re.findall("(?:%.)+", form)]
    is_known = all(
        set(group) <= set(_WIDTHS if len(group) > 1 else _DIRECTIVES) for group in groups
    )
    if not is_known or (has_names and has_letters):
        raise inexpressible(spec, f"dates in the form {style}")
    spaces = [(each, " ") for each in separators] + [("  ", " ")] * 2

    def words(text: str) -> str:
        return f"TRIM({replaced(text, [('am', ''), ('pm', ''), *spaces], dialect)})"

    def iso(text: str) -> str:
        fields = _fields(text, groups, dialect)
        signs = "+" if re.search(":.*-", style) else "+-"  # after the time
        has_zone = " OR ".join(f"{written} LIKE '%:__%{sign}__%'" for sign in signs)
        is_iso = f"TRIM({written}) LIKE '____-__-__%'"
        if style.startswith("%Y-") and style not in STYLES:  # it may look so and not be
            is_iso = f"NOT ({dialect.is_text.format(column)})"
        return (
            f"CASE WHEN {text} IS NULL THEN NULL WHEN {is_iso} THEN LOWER(TRIM({written})) "
            f"WHEN {has_zone} THEN 'unreadable' ELSE {_assembled(fields, written, dialect)} END"
        )

    return [lambda _: present_text(written, spec, dialect, words), iso]


def _fields(text: str, groups: list[str], dialect: Dialect) -> dict[str, str]:
    """The text of each directive, by its letter."""
    fields = {}
    for place, group in enumerate(groups, 1):
        word, start = _word(text, place, dialect), 1
        if len(group) == 1:
            fields[group] = word
            continue
        for letter in group:
            fields[letter] = f"SUBSTR({word}, {start}, {_WIDTHS[letter]})"
            start += _WIDTHS[letter]
    return fields


def _assembled(fields: dict[str, str], written: str, dialect: Dialect) -> str:
    """What a form lacks is as strptime has it."""

    def padded(letter: str, absent: str) -> str:
        return dialect.two_digits.format(fields[letter]) if letter in fields else f"'{absent}'"

    year, month = fields.get("Y", "'1900'"), padded("m", "01")
    if short := fields.get("y"):
        year = dialect.joined(f"CASE WHEN {short} < '69' THEN '20' ELSE '19' END", short)
    if name := fields.get("b") or fields.get("B"):
        numbers = " ".join(f"WHEN '{each}' THEN '{at:02}'" for at, each in enumerate(MONTHS, 1))
        month = f"CASE SUBSTR({name}, 1, 3) {numbers} ELSE '?' END"
    digits = dialect.joined("'0'", fields.get("H") or fields.get("I") or "''")
    hour = dialect.two_digits.format(dialect.text.format(_hour(digits, written, dialect)))
    date = [year, "'-'", month, "'-'", padded("d", "01")]
    time = [hour, "':'", padded("M", "00"), "':'", padded("S", "00"), "'.'", fields.get("f", "''")]
    return dialect.joined(*date, "' '", *time)


def _in_full(iso: str, dialect: Dialect) -> str:
    """ISO 8601 with the whole of FULL_DATE's length, and then its zone as a sign and digits."""
    zone = dialect.after_clock.format(f"SUBSTR({iso}, 12)")
    local = f"RTRIM(REPLACE(SUBSTR({iso}, 1, LENGTH({iso}) - LENGTH({zone})), 't', ' '))"
    padded = dialect.joined(local, f"SUBSTR('{FULL_DATE}', LENGTH({local}) + 1)")
    full = dialect.joined(
        f"SUBSTR({padded}, 1, 26)", replaced(zone, [(":", ""), ("z", "")], dialect)
    )
    has_known_zone = f"SUBSTR({zone}, 1, 1) IN ('', 'z', '+', '-')"
    is_iso = f"{iso} LIKE '____-__-__%' AND {has_known_zone}"
    return f"CASE WHEN {is_iso} THEN {full} WHEN {iso} IS NOT NULL THEN 'unreadable' END"


def _zone_seconds(zone: str, dialect: Dialect) -> str:
    digits = dialect.joined(f"SUBSTR({zone}, 2)", "'000000'")
    hours, minutes, seconds = (
        dialect.integer.format(f"SUBSTR({digits}, {start}, 2)") for start in (1, 3, 5)
    )
    sign = f"CASE WHEN {zone} LIKE '-%' THEN -1 ELSE 1 END"
    return f"{sign} * ({hours} * 3600 + {minutes} * 60 + {seconds})"
