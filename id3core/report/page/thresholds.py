"""Thresholds as the shortest numbers that part a table's rows as the exact ones do."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import cache

import numpy as np

from id3core.export.conditions import SpellThreshold
from id3core.model.encoder import Attribute
from id3core.table.intervals import SECONDS_A_DAY, spell
from id3core.table.spec import Kind
from id3core.table.table import Table

MOST_DIGITS = 17  # of a float
CLOCK_UNITS = [Decimal(seconds) for seconds in (SECONDS_A_DAY, 3600, 60, 1)]


def short_thresholds(read_table: Callable[[], Table]) -> SpellThreshold:
    """The table is read, and a column sorted, only once a threshold needs it."""

    @cache
    def columns() -> dict[str, np.ndarray]:
        return {column.name: column.data for column in read_table().attributes}

    @cache
    def sorted_values(name: str) -> np.ndarray:
        values = columns()[name]
        return np.sort(values[np.isfinite(values)])

    @cache
    def spelled(name: str, kind: Kind, threshold: float) -> str:
        return spell(shortest(threshold, sorted_values(name), kind), kind)

    def spell_threshold(attribute: Attribute, threshold: float) -> str:
        return spelled(attribute.name, attribute.kind, threshold)

    return spell_threshold


def shortest(threshold: float, values: np.ndarray, kind: Kind) -> float:
    """The roundest number that has the same sorted `values` at or below it; the nearer of two."""
    n_below = int(np.searchsorted(values, threshold, side="right"))
    if n_below in (0, len(values)):
        return threshold
    below, above = values[n_below - 1 : n_below + 1].tolist()
    units = _powers_of_ten(max(abs(below), abs(above))) if kind == "numeric" else CLOCK_UNITS
    for unit in units:
        fitting = [each for each in _multiples_around(threshold, unit) if below <= each < above]
        if fitting:
            return min(fitting, key=lambda each: abs(each - threshold))
    return threshold


def _powers_of_ten(largest: float) -> list[Decimal]:
    """Falling, from the first that is above `largest`."""
    exponent = Decimal(largest).adjusted() + 1
    return [Decimal(10) ** (exponent - digits) for digits in range(MOST_DIGITS + 1)]


def _multiples_around(number: float, unit: Decimal) -> list[float]:
    units = Decimal(number) / unit
    multiples = [units.to_integral_value(way) * unit for way in (ROUND_FLOOR, ROUND_CEILING)]
    return [float(multiple) + 0.0 for multiple in multiples]  # adding zero turns −0 into 0
