"""How the page and the terminal write scores. What was not measured is a dash, or nothing."""

from id3core.report.figures.metrics import either
from id3core.study.findings import CurvePoint, Difference
from id3core.study.metrics import R2, Metric
from id3core.wording import percent, points, quantity

DASH = "–"
SMALLEST_P = 0.001
LARGEST_R2_WITH_DECIMALS = 100  # in size


def heading(*metrics: Metric) -> str:
    words = either(metrics)
    return words[0].upper() + words[1:]


def score(value: float | None, metric: Metric) -> str:
    if metric.is_percentage:
        return percent(value)
    if value is None:
        return DASH
    size = quantity(abs(value)) if _is_of_any_size(value, metric) else f"{abs(value):.3f}"
    return f"−{size}" if value < 0 and size != "0.000" else size


def _is_of_any_size(value: float, metric: Metric) -> bool:
    """Whether a fixed number of decimals could hide it, or drown it."""
    return metric.is_in_target_units or (metric == R2 and abs(value) >= LARGEST_R2_WITH_DECIMALS)


def score_interval(point: CurvePoint, metric: Metric) -> str:
    if point.low is None or point.high is None:
        return ""
    return f"{score(point.low, metric)} to {score(point.high, metric)}"


def gap(difference: float, metric: Metric) -> str:
    """Signed. A small one gets another decimal, since a verdict may rest on it."""
    if metric.is_percentage:
        return points(difference)
    if _is_of_any_size(difference, metric):
        return f"{'+' if difference > 0 else ''}{score(difference, metric)}"
    decimals = 4 if abs(difference) < 0.001 else 3
    return f"{difference:+.{decimals}f}".replace("-", "−") if difference else "0.000"


def gap_with_unit(difference: float, metric: Metric) -> str:
    unit = "points" if metric.is_percentage else f"in {metric.words}"
    return f"{gap(difference, metric)} {unit}"


def gap_heading(metric: Metric) -> str:
    return f"Difference in {'points' if metric.is_percentage else metric.words}"


def gap_interval(difference: Difference, metric: Metric) -> str:
    if difference.low is None or difference.high is None:
        return ""
    return f"{gap(difference.low, metric)} to {gap(difference.high, metric)}"


def p_value(p: float | None) -> str:
    if p is None:
        return DASH
    return f"< {SMALLEST_P}" if p < SMALLEST_P else f"{p:.3f}"


def p_statement(p: float) -> str:
    return f"p {p_value(p)}" if p < SMALLEST_P else f"p = {p_value(p)}"


def amount(number: float | None) -> str:
    """A count, or a mean of counts."""
    if number is None:
        return DASH
    return f"{round(number, 1):g}" if number < 10 else f"{number:,.0f}"


def leaves(number: float) -> str:
    return "1 leaf" if amount(number) == "1" else f"{amount(number)} leaves"
