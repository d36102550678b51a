"""Turn a flag's text into its value.

argparse puts a function's name into its message, as in "invalid count value", so users see these.
"""

import csv
from argparse import ArgumentTypeError

from id3core.model.options import AUTO


def names(text: str) -> list[str]:
    return next(csv.reader([text], skipinitialspace=True), [])


def number_or_auto(text: str) -> float | str:
    return text if text == AUTO else float(text)


def whole_or_auto(text: str) -> int | str:
    return text if text == AUTO else int(text)


def class_weights(text: str) -> str | dict[str, float]:
    if "=" not in text:
        return text
    return {pair.rpartition("=")[0]: float(pair.rpartition("=")[2]) for pair in names(text)}


def column_order(text: str) -> tuple[str, list[str]]:
    column, _, listed = text.partition("=")
    if not column or len(order := names(listed)) < 2:
        raise ArgumentTypeError(f'"{text}" is not a column and its order, as risk=low,medium,high')
    return column, order


def count(text: str, least: int = 1) -> int:
    if int(text) < least:
        raise ValueError(text)
    return int(text)


def lines(text: str) -> int:
    return count(text, least=0)
