"""What differs between databases: how names and text are written, and a few functions."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from id3core.errors import InputError
from id3core.table.intervals import is_long
from id3core.table.spec import Value

NEARLY_HALF = 0.45
_NUMBER = "'^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[+-]?[0-9]+)?$'"


def float_literal(number: float) -> str:
    """Without an exponent, DuckDB and MySQL would make decimals of one scale from all of them."""
    text = repr(number)
    return text if "e" in text else f"{text}e0"


def _is_nearly_a_tie(number: float) -> bool:
    """Whether its shortest form is almost as near to the next float, which SQLite may then read."""
    error = Fraction(repr(number)) - Fraction(number)
    step = math.nextafter(number, math.copysign(math.inf, error)) - number
    return error / Fraction(step) > NEARLY_HALF


@dataclass(frozen=True)
class Dialect:
    """Each template has {0} for the value. Those that default to empty need a named dialect."""

    name: str | None
    text: str  # any value as text
    is_number: str  # whether text is a plain number
    number: str  # such text as a number; {1} is the column that it came from
    quote: str = '"'
    is_text: str = ""  # whether a column's value is text, and not typed
    date_text: str = ""  # text as it is, and a typed date in ISO 8601
    zoned_date_text: str = ""  # the same, if training's times had zones and that matters
    word: str = ""  # the word at place {1} from 1, which is {2} from 0; or empty text
    two_digits: str = "LPAD({0}, 2, '0')"
    integer: str = "CAST({0} AS INTEGER)"
    double: str = "CAST({0} AS DOUBLE PRECISION)"
    after_clock: str = "LTRIM({0}, '0123456789:. ')"
    moment: str = ""  # a full date and time, less {1} seconds, to compare with such text

    def identifier(self, name: str) -> str:
        if "\0" in name:
            raise InputError(f"SQL cannot name the column {name!r}, which holds a null character.")
        return self.quote + name.replace(self.quote, self.quote * 2) + self.quote

    def literal(self, value: Value) -> str:
        if isinstance(value, str):
            return self._string(value)
        if isinstance(value, bool):
            return "TRUE" if value else "FALSE"
        if isinstance(value, float) and is_long(value):
            # SQLite rounds twice as it reads a number, so the shortest form of a long one may come
            # back as its neighbour. Two more digits rule that out.
            return f"{value:.18e}"
        return repr(value).replace("inf", "9e999")

    def exact_float(self, number: float) -> str:
        """A literal that is read as this very float, and is as short as that allows."""
        if self.name in (None, "sqlite") and _is_nearly_a_tie(number):
            return f"{number:.18e}"
        return float_literal(number)

    def _string(self, text: str) -> str:
        quoted = "'" + text.replace("'", "''") + "'"
        if self.name != "mysql":
            return quoted.replace("\0", "' || char(0) || '")
        if "\\" in text or "\0" in text:  # what a backslash means depends on the session
            return f"_utf8mb4 X'{text.encode().hex()}'"
        return quoted if text.isascii() else f"CONVERT({quoted} USING utf8mb4)"

    def joined(self, *texts: str) -> str:
        return f"CONCAT({', '.join(texts)})" if self.name == "mysql" else " || ".join(texts)


# A typed number is read by way of its text, so that a 4-byte 0.2 is 0.2 and not 0.200000003. But
# SQLite's text has only 15 digits, so there it is read directly. `1 <> '1'` is true only in SQLite.
PORTABLE = Dialect(
    None,
    text="CAST({0} AS TEXT)",
    is_number="RTRIM(LTRIM(LTRIM({0}, '+-'), '.0123456789'), '0123456789') IN ('', 'e', 'e-', 'e+')"
    " AND {0} NOT LIKE '%.%.%'",
    number="CASE WHEN 1 <> '1' AND {0} = LOWER(CAST({1} AS TEXT))"
    " THEN CAST({1} AS DOUBLE PRECISION) ELSE CAST({0} AS DOUBLE PRECISION) END",
)
SQLITE = replace(
    PORTABLE,
    name="sqlite",
    quote="`",  # in double quotes, the name of an absent column would be taken for text
    is_number="CAST({0} AS REAL) = {0}",
    number="CASE WHEN {0} IS NOT NULL AND TYPEOF({1}) = 'real' THEN {1} ELSE CAST({0} AS REAL) END",
    is_text="TYPEOF({0}) = 'text'",
    date_text=PORTABLE.text,
    word="""COALESCE(JSON_EXTRACT('["' || REPLACE({0}, ' ', '","') || '"]', '$[{2}]'), '')""",
    two_digits="SUBSTR('00' || {0}, -2)",
    moment="CASE WHEN DATE(SUBSTR({0}, 1, 10), '+0 days') = SUBSTR({0}, 1, 10)"
    " THEN DATETIME(SUBSTR({0}, 1, 19), -({1}) || ' seconds') || SUBSTR({0}, 20) END",
)
POSTGRESQL = replace(
    PORTABLE,
    name="postgresql",
    is_number=f"{{0}} ~ {_NUMBER}",
    number="CAST({0} AS DOUBLE PRECISION)",
    is_text="CAST(PG_TYPEOF({0}) AS TEXT) ~ 'text|char'",
    date_text="(TO_JSONB({0}) #>> '{{}}')",  # a cast would follow the session's DateStyle
    word="SPLIT_PART({0}, ' ', {1})",
    moment="CAST({0} AS TIMESTAMP) - ({1}) * INTERVAL '1 second'",
)
DUCKDB = replace(
    POSTGRESQL,
    name="duckdb",
    is_number=f"REGEXP_MATCHES({{0}}, {_NUMBER})",
    is_text="TYPEOF({0}) = 'VARCHAR'",
    date_text=PORTABLE.text,
)
MYSQL = Dialect(
    "mysql",
    quote="`",
    text="CONVERT({0} USING utf8mb4)",
    is_number=f"{{0}} REGEXP {_NUMBER}",
    # A FLOAT is written with only six digits, which may not be enough.
    number="IF(CHARSET({1}) = 'binary' AND CAST({0} AS FLOAT) <> {1}, {1}, CAST({0} AS DOUBLE))",
    is_text="CHARSET({0}) <> 'binary'",
    date_text="CONVERT({0} USING utf8mb4)",
    # A TIMESTAMP is shown in the session's zone, and does not say so.
    zoned_date_text="CONVERT(IF(CHARSET({0}) = 'binary',"
    " CONVERT_TZ({0}, @@session.time_zone, '+00:00'), {0}) USING utf8mb4)",
    word="SUBSTRING_INDEX(SUBSTRING_INDEX(CONCAT({0}, SPACE({1})), ' ', {1}), ' ', -1)",
    integer="CAST({0} AS SIGNED)",
    double="CAST({0} AS DOUBLE)",
    after_clock="REGEXP_REPLACE({0}, '^[0-9:. ]+', '')",
    moment="CAST({0} AS DATETIME(6)) - INTERVAL ({1}) SECOND",
)
BY_NAME = {dialect.name: dialect for dialect in (PORTABLE, SQLITE, POSTGRESQL, DUCKDB, MYSQL)}
