"""How numbers, dates and the intervals between them are written."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from id3core.table.table import Kind

SECONDS_A_DAY = 86_400
EPOCH = datetime(1970, 1, 1)


def spell(number: float, kind: Kind) -> str:
    """The shortest text that reads back as this number or date."""
    if kind == "date":
        moment = EPOCH + timedelta(seconds=number)
        return moment.isoformat(" ") if number % SECONDS_A_DAY else moment.date().isoformat()
    return repr(float(number)).removesuffix(".0")


def _interval(low: float, high: float, kind: Kind) -> str:
    """A readable name for the numbers above `low` and up to `high`."""
    if low == -math.inf:
        return "any" if high == math.inf else f"<= {spell(high, kind)}"
    if high == math.inf:
        return f"> {spell(low, kind)}"
    return f"({spell(low, kind)}, {spell(high, kind)}]"


def bin_names(edges: Sequence[float], kind: Kind) -> tuple[str, ...]:
    return tuple(_interval(*bounds, kind) for bounds in pairwise([-math.inf, *edges, math.inf]))
