"""Recognise columns that name a row instead of describing it."""

import re

import numpy as np

from id3core.ingest.parse.numbers import has_fractions
from id3core.table.table import Column

FEWEST_ROWS = 10
MOST_PLAIN_VALUES = 10
_ID_NAME = re.compile(
    r"\b(id|uid|uuid|guid|identifier)\b|\b(index|idx|key|code|number|num|no|nr)$"
    r"|^(row|unnamed 0|)$"
    r"|^(user|customer|client|patient|passenger|order|row|record|case|sample|item|account)id$"
)
_MEASURE_NAME = re.compile(r". index$")


def name_words(name: str) -> str:
    """In lower case with single spaces: "customer id", for CustomerID or customer_id."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def text_identifier(rows: int, present: int, distinct: int) -> str | None:
    """Why a column of text is an identifier, if it is one."""
    if rows >= FEWEST_ROWS and 2 * distinct > present and distinct > MOST_PLAIN_VALUES:
        return f"text, and {_share(present, distinct)}"
    return None


def number_identifier(
    column: Column, present: int, distinct: int, rows_read: int, has_header: bool
) -> str | None:
    """Why a column of numbers is an identifier, if it is one.

    `rows_read` includes the rows with no target, which leave gaps in a row counter.
    """
    if len(column.data) < FEWEST_ROWS or 2 * distinct <= present or not present:
        return None
    numbers = column.data[~np.isnan(column.data)] if present < len(column.data) else column.data
    if numbers[0] % 1 or has_fractions(numbers):
        return None
    if present >= FEWEST_ROWS and _counts_rows(numbers, distinct, rows_read):
        return "it counts the rows"
    if has_header and column.name == "column 1":  # as pandas and R write their row index
        return f"it comes first, the header gives it no name, and {_share(present, distinct)}"
    words = name_words(column.name)
    if _ID_NAME.search(words) and not _MEASURE_NAME.search(words):
        return f"it is named like one, and {_share(present, distinct)}"
    return None


def _share(present: int, distinct: int) -> str:
    return f"{distinct:,} of its {present:,} values are distinct"


def _counts_rows(numbers: np.ndarray, distinct: int, rows_read: int) -> bool:
    lowest, highest = numbers.min(), numbers.max()
    could_be_row_numbers = lowest in (0, 1) and highest - lowest < rows_read
    if could_be_row_numbers and distinct == len(numbers):  # in any order
        return bool(distinct > highest / 2)
    steps = np.diff(numbers)
    return bool(max(np.mean(steps == 1), np.mean(steps == -1)) >= 0.8)
