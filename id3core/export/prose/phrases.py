"""Phrases that the parts of the `steps` export share."""

from id3core.export.conditions import Condition
from id3core.export.digits import with_more_digits
from id3core.tree.criteria import ENTROPY, GINI

MORE_DIGITS = 2  # than a leaf shows, so that a reader's own sums come out the same
IMPURITY_NAMES = {ENTROPY: "entropy", GINI: "Gini"}


def place_of(path: list[Condition]) -> str:
    return " and ".join(condition.term for condition in path) or "all rows"


def amount(weight: float, is_weighted: bool) -> str:
    """A weight, or else a number of rows."""
    return f"{weight:z.4f}" if is_weighted else f"{weight:z,.0f}"


def figure(number: float) -> str:
    """A variance or a squared error, which may be of any size."""
    return with_more_digits(number, MORE_DIGITS)
