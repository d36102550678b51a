"""Where an export needs more digits of a number than `quantity` gives, or fewer."""

import math

import numpy as np

from id3core.wording import RELIABLE_DIGITS, quantity

# Equal means that were summed in another order may differ by this share of their spread, or else by
# this many steps from one float to the next.
NOISE, ROUNDING_STEPS = 1e-14, 2


def with_more_digits(number: float, more: int, spread: float = math.inf) -> str:
    return quantity(number, min(abs(number), spread) / 10**more)


def without_noise(numbers: np.ndarray | float, spread: np.ndarray | float) -> np.ndarray:
    """Terms of this spread that should cancel leave 1e-17 or so, which is 0."""
    return np.where(np.abs(numbers) <= NOISE * spread, 0.0, numbers)


def told_apart(number: float, among: np.ndarray, spread: float) -> str:
    """As `quantity`, but one of these sorted numbers gets the digits that tell it from the rest."""
    spread = min(abs(number), spread)
    noise = max(NOISE * spread, ROUNDING_STEPS * math.ulp(number))
    start, end = among.searchsorted(number - noise), among.searchsorted(number + noise, "right")
    neighbours = [*among[:start][-1:].tolist(), *among[end:][:1].tolist()] if start < end else []
    for more in range(RELIABLE_DIGITS):
        text = with_more_digits(number, more, spread)
        if all(with_more_digits(other, more, spread) != text for other in neighbours):
            break
    return text
