"""How many digits of a numeric target to show."""

import math

import numpy as np

from id3core.table.intervals import spell

DIGITS = 3
# From here on Python writes an exponent, and so digits before the point can be dropped too.
LEAST_WITH_EXPONENT = 1e16
# Equal means that were summed in another order may differ by this share of their scale, or else by
# this many steps from one float to the next.
NOISE, ROUNDING_STEPS = 1e-14, 2


def _decimals(number: float, scale: float = math.inf, digits: int = DIGITS) -> int:
    """Those that show `digits` digits of the number, or of the scale if that is smaller.

    The scale is how much such numbers vary, so 10⁹ ± 1 gets the decimals that 1 would.
    """
    size = min(abs(number), max(scale, math.ulp(number)))
    decimals = digits - 1 - math.floor(math.log10(size)) if size else 0
    return decimals if abs(number) >= LEAST_WITH_EXPONENT else max(decimals, 0)


def _written(number: float, decimals: int) -> str:
    """Without trailing zeros, and never as -0."""
    return spell(round(float(number), decimals) + 0.0, "numeric")


def rounded(number: float, scale: float = math.inf, digits: int = DIGITS) -> str:
    return _written(number, _decimals(number, scale, digits))


def without_noise(numbers: np.ndarray | float, scale: np.ndarray | float) -> np.ndarray:
    """Terms of this scale that should cancel leave 1e-17 or so, which is 0."""
    return np.where(np.abs(numbers) <= NOISE * scale, 0.0, numbers)


def told_apart(number: float, among: np.ndarray, scale: float) -> str:
    """As `rounded`, but one of these sorted numbers gets the digits that tell it from the rest."""
    noise = max(NOISE * min(abs(number), scale), ROUNDING_STEPS * math.ulp(number))
    start, end = among.searchsorted(number - noise), among.searchsorted(number + noise, "right")
    neighbours = [*among[:start][-1:].tolist(), *among[end:][:1].tolist()] if start < end else []
    decimals = _decimals(number, scale)
    while any(round(other, decimals) == round(number, decimals) for other in neighbours):
        decimals += 1
    return _written(number, decimals)
