"""How the page writes scores."""

from id3core.study.findings import CurvePoint, Difference, Metrics
from id3core.wording import percent, points


def percent_interval(record: Metrics | CurvePoint) -> str:
    return f"{percent(record.low)} to {percent(record.high)}"


def points_interval(record: Difference) -> str:
    return f"{points(record.low)} to {points(record.high)}"


def amount(number: float) -> str:
    """A count, or a mean of counts."""
    return f"{round(number, 1):g}" if number < 10 else f"{number:,.0f}"
