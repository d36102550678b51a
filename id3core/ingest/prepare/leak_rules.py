"""How well a rule on one attribute can predict the target: a class, or a number.

A rule sees only a key for each row, such as the attribute's value or its interval.
"""

from itertools import pairwise

import numpy as np

from id3core.ingest.prepare.groups import has_fractional_values
from id3core.table.intervals import apply_edges
from id3core.table.splits import random_stream
from id3core.table.table import MISSING, Column
from id3core.wording import counted, percent

SAMPLED_A_SIDE = 2_000
MOST_INTERVALS, FEWEST_ROWS_AN_INTERVAL = 50, 5
FEW_INTERVALS = 4  # too few to tell ids apart


class ClassRule:
    """Gives each key its commonest class. Its errors are the rows that it gets wrong."""

    noun = "class"

    def __init__(self, target: Column) -> None:
        self.targets = target.data
        self.is_commonest = target.data == np.bincount(target.data).argmax()
        self.baseline_errors = ~self.is_commonest  # by row
        self.scale = float(len(target.data))  # what errors are a share of

    def sample(self) -> tuple[np.ndarray, float]:
        """As many rows of the commonest class as of the others, and their `scale`."""
        commonest, others = np.flatnonzero(self.is_commonest), np.flatnonzero(~self.is_commonest)
        random, size = random_stream("leaks"), min(SAMPLED_A_SIDE, len(others))
        sides = [
            random.choice(rows, min(size, len(rows)), replace=False) for rows in (commonest, others)
        ]
        return np.concatenate(sides), sum(map(len, sides))

    @staticmethod
    def by_interval(column: Column, classes: np.ndarray) -> np.ndarray:
        """One interval a class, with the classes in the order of their medians."""
        is_present = ~np.isnan(column.data)
        numbers, labels = column.data[is_present], classes[is_present]
        ends = np.cumsum(np.bincount(labels))
        by_class = np.split(numbers[np.argsort(labels, kind="stable")], ends)
        rising = [np.sort(each) for each in by_class if len(each)]
        rising.sort(key=lambda each: each[len(each) // 2])
        edges = sorted(_best_cut(lower, upper) for lower, upper in pairwise(rising))
        return apply_edges(column.data, edges).astype(np.int64) - MISSING

    @staticmethod
    def errors(keys: np.ndarray, classes: np.ndarray) -> float:
        n_classes = int(classes.max(initial=0)) + 1
        pairs, rows = np.unique(keys * n_classes + classes, return_counts=True)
        right = np.zeros(keys.max(initial=0) + 1, np.int64)
        np.maximum.at(right, pairs // n_classes, rows)
        return len(keys) - int(right.sum())

    def is_measurement(self, column: Column) -> bool:
        return has_fractional_values(column)

    def extent(self, errors: float) -> str:
        rows = f"all but {errors:,.0f} of the" if errors else "all"
        return f"in {rows} {counted(len(self.targets), 'row')}"


class NumberRule:
    """Gives each key the mean of its targets' ranks. Its errors are squared differences in rank.

    With ranks, one huge target can neither hide a leak nor feign one.
    """

    noun = "target"

    def __init__(self, target: Column) -> None:
        _, codes, counts = np.unique(target.data, return_inverse=True, return_counts=True)
        self.targets = (np.cumsum(counts) - counts / 2)[codes]  # ties share their middle rank
        self.is_commonest = codes == counts.argmax()
        self.baseline_errors = (self.targets - self.targets.mean()) ** 2
        self.scale = float(self.baseline_errors.sum())

    def sample(self) -> tuple[np.ndarray, float]:
        size = min(2 * SAMPLED_A_SIDE, len(self.targets))
        rows = random_stream("leaks").choice(len(self.targets), size, replace=False)
        return rows, float(self.baseline_errors[rows].sum())

    @staticmethod
    def by_interval(column: Column, ranks: np.ndarray, most: int = MOST_INTERVALS) -> np.ndarray:
        """Intervals with about equal numbers of rows."""
        rising = np.sort(column.data[~np.isnan(column.data)])
        step = max(FEWEST_ROWS_AN_INTERVAL, len(rising) // most)
        edges = rising[step - 1 :: step].tolist()
        return apply_edges(column.data, edges).astype(np.int64) - MISSING

    @staticmethod
    def errors(keys: np.ndarray, ranks: np.ndarray) -> float:
        """Scaled up as in adjusted R², since each key's mean is fitted to its own rows."""
        rows = np.bincount(keys)
        means = np.bincount(keys, ranks) / np.maximum(rows, 1)
        degrees_of_freedom = max(len(keys) - int(np.count_nonzero(rows)), 1)
        return float(np.sum((ranks - means[keys]) ** 2)) * len(keys) / degrees_of_freedom

    def is_measurement(self, column: Column) -> bool:
        """Whole numbers are one too if their order tells much of the target, as no id's does."""
        if column.kind == "categorical":
            return False
        left = self.errors(self.by_interval(column, self.targets, FEW_INTERVALS), self.targets)
        return has_fractional_values(column) or left < self.scale / 2

    def extent(self, errors: float) -> str:
        return f"as it explains {percent(1 - errors / self.scale)} of the variance in its ranks"


def _best_cut(lower: np.ndarray, upper: np.ndarray) -> float:
    """The number that best parts two sorted arrays: `lower` up to it, and `upper` above it."""
    gained, lost = lower.searchsorted(lower, "right"), upper.searchsorted(lower, "right")
    return lower[np.argmax(gained - lost)]
