"""The texts that stand for no value. Files, the estimator and the exports all use these."""

from collections.abc import Iterable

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


def is_numeral(text: str) -> bool:
    return text.removeprefix("-").replace(".", "", 1).isdecimal()


def category_markers(spec: ColumnSpec, categories: Iterable[object]) -> tuple[str, ...]:
    are_numbers = all(is_numeral(str(category)) for category in categories)
    return (*ALWAYS_MISSING, *spec.missing, *(NOT_AVAILABLE_SPELLINGS if are_numbers else ()))


def ordered_markers(spec: ColumnSpec) -> tuple[str, ...]:
    """Among numbers, dates and times, where case does not count."""
    return (*ALWAYS_MISSING, *NOT_A_NUMBER, *spec.missing)


def marker_numbers(spec: ColumnSpec) -> tuple[float, ...]:
    """A marker such as -999 also stands for -999.0."""
    numbers = []
    for marker in spec.missing:
        try:
            numbers.append(float(marker))
        except ValueError:
            continue
    return tuple(numbers)
