"""Read one value. For speed, `numbers.py` applies the same patterns to a whole column at once.

The Python export holds a copy of the functions that it needs from here, so they may use only the
standard library.
"""

import math
import re
import unicodedata
from datetime import datetime, timezone

from id3core.table.formulas import unescape_formula

ISO = "ISO 8601"
WHOLE = r"(-?\d+)(?:\.0+|,00?)?"
OTHER_MARK = {".": ",", ",": "."}
# For each decimal mark, what may stand between thousands.
GROUPING = {".": ", '’", ",": ". '’"}
NUMBER = {
    mark: rf"^[+-]?(([0-9]+|[1-9][0-9]{{0,2}}([{groups}][0-9]{{2}})*([{groups}][0-9]{{3}})+)"
    rf"([{mark}][0-9]*)?|[{mark}][0-9]+)(e[+-]?[0-9]+)?$"
    for mark, groups in GROUPING.items()
}
# Accountants write −12 as (12) or 12-.
ACCOUNTANTS_MINUS = r"^\(([0-9.,' ]+)\)$|^([0-9.,' ]+)-$"
TIME = r"(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(am|pm)?"


def fold(text: str) -> str:
    """Lower case, with no surrounding spaces, and with digits and spaces in their ASCII form."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return text.strip().lower()


def tidy(spelling: str) -> str:
    return unescape_formula(unicodedata.normalize("NFC", spelling.strip()).replace("\r\n", "\n"))


def value_key(value: str, case: str | None) -> str:
    """Tidy spellings with the same key are one category."""
    if not value.isascii():  # only wide letters and spaces: m² and m2 stay two values
        value = re.sub(r"[\xa0\u3000\uff01-\uff5e]", _narrow, value)
    if whole := re.fullmatch(WHOLE, value):
        return whole[1]
    return value if case == "keep" else value.casefold()


def _narrow(wide: re.Match) -> str:
    return unicodedata.normalize("NFKC", wide[0])


def is_null(value: object) -> bool:
    is_nan = not isinstance(value, str) and str(value) in ("nan", "NaN", "NaT", "<NA>")
    return value is None or is_nan


def read_category(
    value: object, by_text: dict, by_key: dict, by_number: dict, case: str | None
) -> object:
    """The category, or None for no value. A text that is neither is returned, to meet no branch."""
    if is_null(value):
        return None
    has_lost_digits = isinstance(value, float) and abs(value) >= 2**53 and bool(by_key)
    if not has_lost_digits and (categories := by_number.get(value)):
        if len(categories) > 1:
            raise ValueError(f"{value} could be any of {categories}. Read the column as text.")
        return categories[0]
    text = str(value)
    if text in by_text or not by_key:
        return by_text.get(text, text)
    if has_lost_digits or hasattr(value, "isoformat"):
        raise ValueError(f"{value} does not show how it was written. Read the column as text.")
    text = tidy(text)
    return by_text.get(text, by_key.get(value_key(text, case), text))


def unit_as_written(unit: str) -> str:
    """A word has a space before it, and a sign need not."""
    return unit if unit in ("", *"$€£¥₹%") else f" {unit}"


def parse_number(text: str, mark: str, unit: str = "") -> float:
    """From folded text; NaN if it is no number."""
    text = re.sub(ACCOUNTANTS_MINUS, r"-\1\2", text.replace(unit, "").strip())
    if not re.match(NUMBER[mark], text):
        return math.nan
    return float(re.sub(f"[{GROUPING[mark]}]", "", text).replace(",", "."))


def parse_date(text: str, formats: list[str]) -> float:
    """Seconds since 1970, or NaN. A time with no zone is taken as UTC."""
    text = " ".join(text.split())
    for form in formats:
        try:
            moment = datetime.fromisoformat(text) if form == ISO else datetime.strptime(text, form)
        except (ValueError, re.error):
            continue
        return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()  # noqa: UP017
    return math.nan


def parse_time(text: str) -> float:
    """From folded text, seconds since midnight, or NaN. Hours may go past 24."""
    if not (parts := re.fullmatch(TIME, text)):
        return math.nan
    hours = int(parts[1])
    if parts[4]:
        hours = hours % 12 + (12 if parts[4] == "pm" else 0)
    return hours * 3600 + int(parts[2]) * 60 + float(parts[3] or 0)
