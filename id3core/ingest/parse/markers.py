"""The texts that stand for no value. Files, the estimator and the exports all use these."""

import math
from collections.abc import Iterable

from id3core.ingest.parse.date_styles import formats_of
from id3core.ingest.parse.values import ISO, fold, parse_date, parse_time
from id3core.table.spec import ColumnSpec

ALWAYS_MISSING = ("", "?")
# These are missing where all other values are numbers or dates, and ordinary values elsewhere.
NOT_AVAILABLE = (
    *("na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "\\n"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
NOT_AVAILABLE_SPELLINGS = (*NOT_AVAILABLE, *map(str.upper, NOT_AVAILABLE), "NaN", "NaT", "Null")
# The further ones could be classes beside 1 and 2, so they are missing among measurements only.
NOT_A_NUMBER = (*NOT_AVAILABLE, "none", "-", "--", "–", "—", ".")
# The texts that pandas' `read_csv` turns into NaN unless it is told not to.
PANDAS_MARKERS = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "#N/A", "#NA"}


def is_numeral(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdecimal()


def category_markers(spec: ColumnSpec, categories: Iterable[object]) -> tuple[str, ...]:
    are_numbers = all(is_numeral(str(category)) for category in categories)
    return (*ALWAYS_MISSING, *spec.missing, *(NOT_AVAILABLE_SPELLINGS if are_numbers else ()))


def ordered_markers(spec: ColumnSpec) -> tuple[str, ...]:
    """Among numbers, dates and times, where case does not count."""
    return (*ALWAYS_MISSING, *NOT_A_NUMBER, *spec.missing)


def marker_numbers(spec: ColumnSpec) -> tuple[float, ...]:
    """The user's markers as values: -999 also stands for -999.0, and 00:00 for a typed midnight."""
    numbers = (_as_value(marker, spec) for marker in spec.missing)
    return tuple(number for number in numbers if not math.isnan(number))


def _as_value(marker: str, spec: ColumnSpec) -> float:
    if spec.kind == "date":
        return parse_date(marker, formats_of(spec.date_format or ISO))
    if spec.kind == "time":
        return parse_time(fold(marker))
    try:
        return float(marker)
    except ValueError:
        return math.nan
