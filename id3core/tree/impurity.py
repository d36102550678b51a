"""Entropy and Gini impurity. For class shares p, they are

entropy:  −Σ p·log2(p)
Gini:      Σ p·(1 − p)
"""

from typing import Any

import numpy as np

from id3core.tree.criteria import GINI

TINY = float(np.finfo(float).tiny)


def x_log_x(x: Any) -> Any:
    """x·log2(x) of a number or an array, with 0 for 0. Kernels compile this too."""
    return x * np.log2(np.abs(x) + TINY)  # `abs`, since rounding can turn 0 into −1e-17


def impurity_of(counts: np.ndarray, impurity: int) -> np.ndarray:
    """The ENTROPY or GINI of class counts that run along the last axis."""
    shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), TINY)
    if impurity == GINI:
        return (shares * (1 - shares)).sum(axis=-1)
    return 0.0 - x_log_x(shares).sum(axis=-1)  # a minus sign alone would give −0
