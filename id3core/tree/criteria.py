"""The criteria by which the grower compares the tests at a node."""

from typing import NamedTuple

ENTROPY, GINI, VARIANCE = range(3)


class Criterion(NamedTuple):
    impurity: int  # a test's gain is the fall in this
    is_ratio: bool = False  # the gain is divided by the split information
    is_guarded: bool = False  # as in C4.5, only tests with at least the average gain compete


CRITERIA = {
    "gain_ratio": Criterion(ENTROPY, is_ratio=True),
    "information_gain": Criterion(ENTROPY),
    "gini": Criterion(GINI),
    "guarded_gain_ratio": Criterion(ENTROPY, is_ratio=True, is_guarded=True),
    "squared_error": Criterion(VARIANCE),
}
