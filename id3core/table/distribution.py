"""What the numbers of a regression's target are like, and the limits of their size."""

from typing import Self

import numpy as np
from msgspec import Struct

from id3core.errors import InputError
from id3core.table.table import Column
from id3core.wording import quantity

# Targets are squared, weighted and summed, which must give neither infinity nor 0.
LARGEST_TARGET = 1e75
ONLY_ROUNDING = 1e-14  # a mean of this many standard deviations is that of a centred target


class Distribution(Struct, frozen=True):
    mean: float
    sd: float  # the root of the mean squared difference from the mean
    min: float
    lower_quartile: float
    median: float
    upper_quartile: float
    max: float

    @classmethod
    def of(cls, numbers: np.ndarray) -> Self:
        quartiles = np.quantile(numbers, [0, 0.25, 0.5, 0.75, 1]).tolist()
        median = quartiles[2]
        centred = numbers - median  # so that a constant has exactly its own mean, and no spread
        mean, sd = median + float(centred.mean()), float(centred.std())
        return cls(mean if abs(mean) > ONLY_ROUNDING * sd else 0.0, sd, *quartiles)

    def in_words(self) -> str:
        least, greatest, median, mean = (
            quantity(value, self.sd) for value in (self.min, self.max, self.median, self.mean)
        )
        if self.min == self.max:
            return f"{least} in every row"
        return (
            f"{least} to {greatest}, with median {median}, mean {mean} and "
            f"standard deviation {quantity(self.sd)}"
        )


def check_numeric_target(target: Column) -> None:
    least, greatest = target.data.min(), target.data.max()
    if not -LARGEST_TARGET <= least <= greatest <= LARGEST_TARGET:
        raise InputError(
            f'the target "{target.name}" runs from {least:g} to {greatest:g}, and the limit is '
            f"±{LARGEST_TARGET:g}. Rescale it."
        )
    if 0 < greatest - least < 1 / LARGEST_TARGET:
        raise InputError(
            f'the target "{target.name}" varies by only {greatest - least:g}, and the limit is '
            f"{1 / LARGEST_TARGET:g}. Rescale it."
        )
