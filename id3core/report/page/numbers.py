"""How the page writes scores."""

from collections.abc import Mapping


def share(fraction: float | None) -> str:
    """A percentage that says 100% only of all, and a dash for what is undefined."""
    if fraction is None:
        return "–"
    return f"{min(fraction, 0.999):.1%}" if fraction < 1 else "100%"


def points(difference: float) -> str:
    """Signed percentage points. Small ones get a second decimal, since a verdict may rest on it."""
    scaled = 100 * difference
    return f"{scaled:+.{2 if abs(scaled) < 0.1 else 1}f}".replace("-", "−") if scaled else "0.0"


def share_interval(record: Mapping) -> str:
    return f"{share(record['low'])} to {share(record['high'])}"


def points_interval(record: Mapping) -> str:
    return f"{points(record['low'])} to {points(record['high'])}"


def amount(number: float) -> str:
    """A count, or a mean of counts."""
    return f"{round(number, 1):g}" if number < 10 else f"{number:,.0f}"
