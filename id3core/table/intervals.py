"""Put numbers and dates into intervals that are closed on the right, and name them."""

import math
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise

import numpy as np

from id3core.table.spec import Kind, Value
from id3core.table.table import MISSING

SECONDS_A_DAY = 86_400
EPOCH = datetime(1970, 1, 1)
# With this many edges or fewer, comparing with each is faster than searching.
FEW_EDGES = 16


def apply_edges(numbers: np.ndarray, edges: Sequence[float]) -> np.ndarray:
    """The position of each number's bin, or MISSING."""
    if len(edges) > FEW_EDGES:
        return np.where(np.isnan(numbers), MISSING, np.searchsorted(edges, numbers))
    positions = np.isnan(numbers) * np.int8(MISSING)
    for edge in edges:
        positions += (numbers > edge).view(np.int8)
    return positions


def spell(number: float, kind: Kind) -> str:
    """The shortest text that reads back as this number, date or time."""
    if kind == "date":
        moment = EPOCH + timedelta(seconds=number)
        return moment.isoformat(" ") if number % SECONDS_A_DAY else moment.date().isoformat()
    if kind == "time":
        minutes, microseconds = divmod(round(abs(number) * 1e6), 60_000_000)
        clock = f"{'-' if number < 0 else ''}{minutes // 60:02}:{minutes % 60:02}"
        seconds = f":{microseconds / 1e6:09.6f}".rstrip("0").removesuffix(".")
        return clock + (seconds if microseconds else "")
    return repr(float(number)).removesuffix(".0")


def unspell(text: str, kind: Kind) -> float:
    """The reverse of `spell`, with NaN for no text. Raises ValueError."""
    if not text:
        return math.nan
    if kind == "date":
        moment = datetime.fromisoformat(text)
        if moment.tzinfo:
            raise ValueError(text)
        return (moment - EPOCH).total_seconds()
    if kind == "time":
        if not (clock := re.fullmatch(r"(-?)(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?", text)):
            raise ValueError(text)
        sign, hours, minutes, seconds = clock.groups("0")
        span = timedelta(hours=int(hours), minutes=int(minutes), seconds=float(seconds))
        return (-span if sign else span).total_seconds()
    return float(text)


def value_texts(values: Sequence[Value]) -> list[str]:
    """Categories as a file has them."""
    return [spell(value, "numeric") if isinstance(value, float) else str(value) for value in values]


def is_long(number: float) -> bool:
    """Whether it takes over 15 digits to write, which is where readers of numbers start to err."""
    return float(f"{number:.15g}") != number


def _interval(low: float, high: float, kind: Kind) -> str:
    """A readable name for the numbers above `low` and up to `high`."""
    if low == -math.inf:
        return "any" if high == math.inf else f"<= {spell(high, kind)}"
    if high == math.inf:
        return f"> {spell(low, kind)}"
    return f"({spell(low, kind)}, {spell(high, kind)}]"


def bin_names(edges: Sequence[float], kind: Kind) -> tuple[str, ...]:
    return tuple(_interval(*bounds, kind) for bounds in pairwise([-math.inf, *edges, math.inf]))
