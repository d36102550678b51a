"""Impurity, in a form that can be updated one class at a time.

For rows of weight W with class weights c, let S = Σ term(c). Then W times their impurity is

    entropy:  W·log2(W) − S,  with term(c) = c·log2(c)
    Gini:     W − S / W,      with term(c) = c²

Variance takes Gini's form. Standardise a node's targets to z, so that Σ w·z² = W, and let the one
class hold c = Σ w·z. Then the squared error of the node's branches, Σ w·z² − Σ c²/W, is the sum of
their W − S / W. Standardising also keeps targets such as 10⁹ ± 1 from cancelling.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from id3core.tree import impurity
from id3core.tree.criteria import ENTROPY
from id3core.tree.jit import inline

_computed_x_log_x = inline(impurity.x_log_x)


class Measure(NamedTuple):
    impurity: int  # ENTROPY, GINI or VARIANCE
    x_log_x: np.ndarray  # for whole numbers below its length; empty when weights are fractional


@lru_cache(maxsize=4)
def x_log_x_table(length: int) -> np.ndarray:
    return impurity.x_log_x(np.arange(length, dtype=np.float64))


@inline
def x_log_x(measure: Measure, x: float) -> float:
    whole = np.uint64(np.int64(x))  # a negative one becomes too large
    if whole < np.uint64(len(measure.x_log_x)):
        return measure.x_log_x[whole]
    return _computed_x_log_x(x) if x > 0 else 0.0


@inline
def term(measure: Measure, amount: float) -> float:
    return x_log_x(measure, amount) if measure.impurity == ENTROPY else amount * amount


@inline
def weighted_impurity(measure: Measure, weight: float, terms: float) -> float:
    if measure.impurity == ENTROPY:
        return x_log_x(measure, weight) - terms
    return weight - terms / weight


@inline
def start_on_high_side(classes: np.ndarray, measure: Measure) -> None:
    for present in classes:
        present["low"], present["high"] = 0.0, present["amount"]
        present["low_term"], present["high_term"] = 0.0, term(measure, present["amount"])


@inline
def move_to_low_side(present: np.void, amount: float, measure: Measure) -> tuple[float, float]:
    """Move an amount of one class. Returns the change in the low and the high side's terms."""
    low, high = present["low"] + amount, present["high"] - amount
    low_term, high_term = term(measure, low), term(measure, high)
    changes = low_term - present["low_term"], high_term - present["high_term"]
    present["low"], present["low_term"] = low, low_term
    present["high"], present["high_term"] = high, high_term
    return changes
