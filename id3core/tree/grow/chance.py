"""How much of a many-valued attribute's gain chance alone would give.

Let R² be the share of a node's Gini impurity that a branch for each value removes. If the classes
are shuffled among n rows with k values, however few rows each value has, then R² has

    mean      (k − 1) / (n − 1)
    variance  2·mean·(1 − mean) / (n + 1) + kurtosis·(Σ 1/rows of a value − k²/n) / n²

The variance is an approximation for two classes, whose excess kurtosis is 2/Gini − 6. Its second
term is for a rare class, whose few rows may by luck have values to themselves.
"""

import math
from typing import NamedTuple

import numpy as np

from id3core.tree.grow.records import ActiveNode
from id3core.tree.grow.sample import Sample
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline

STANDARD_DEVIATIONS = 3


class _Rows(NamedTuple):
    """Some rows, without their class weights, which make a row matter more but prove nothing."""

    n: float
    squares: float  # Σ (rows of a class)²


@inline
def _with_class(rows: _Rows, sample: Sample, present: np.void, weight: float) -> _Rows:
    added = weight / sample.class_weights[present["label"]]
    return _Rows(rows.n + added, rows.squares + added * added)


@inline
def _gini(rows: _Rows) -> float:
    return 1 - rows.squares / (rows.n * rows.n)


@inline
def chance_share(sample: Sample, values: np.ndarray, node: ActiveNode, work: Workspace) -> float:
    """The R² that chance could reach, as a share of the attribute's own. At most 1."""
    whole = _Rows(0.0, 0.0)
    for present in work.classes[: node.n_classes]:
        whole = _with_class(whole, sample, present, present["weight"])
    n, k, gini = whole.n, len(values), _gini(whole)
    if n <= k or gini <= 0:
        return 1.0

    gini_left = inverse_sizes = 0.0
    for value in values:
        own = _Rows(0.0, 0.0)
        for rank in range(node.n_classes):
            own = _with_class(own, sample, work.classes[rank], work.table[value["cell"] + rank])
        gini_left += _gini(own) * own.n / n
        inverse_sizes += 1 / max(own.n, 1.0)
    r_squared = 1 - gini_left / gini

    mean, kurtosis = (k - 1) / (n - 1), max(2 / gini - 6, 0.0)
    unevenness = max(inverse_sizes - k * k / n, 0.0)
    variance = 2 * mean * (1 - mean) / (n + 1) + kurtosis * unevenness / (n * n)
    by_chance = mean + STANDARD_DEVIATIONS * math.sqrt(variance)
    return by_chance / r_squared if r_squared > by_chance else 1.0
