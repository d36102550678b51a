"""How much of a many-valued attribute's gain chance alone would give.

Let R² be the share of a node's Gini impurity or variance that a branch for each value removes. If
the targets are shuffled among n rows with k values, however few rows each value has, then R² has

    mean      (k − 1) / (n − 1)
    variance  2·mean·(1 − mean) / (n + 1) + kurtosis·(Σ 1/rows of a value − k²/n) / n²

The variance is an approximation. Its second term is for a rare class or for outliers, whose few
rows may by luck have values to themselves. The excess kurtosis of two classes is 2/Gini − 6.
"""

import math
from typing import NamedTuple

import numpy as np

from id3core.tree.entries import row_of, weight_of
from id3core.tree.grow.counting import cells_of
from id3core.tree.grow.keys import BY_CLASS
from id3core.tree.grow.records import ActiveNode
from id3core.tree.grow.sample import Sample, is_regression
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


class _Association(NamedTuple):
    n: float
    r_squared: float
    kurtosis: float
    inverse_sizes: float  # Σ 1/rows of a value


@inline
def _with_classes(
    sample: Sample, values: np.ndarray, node: ActiveNode, work: Workspace
) -> _Association:
    whole = _Rows(0.0, 0.0)
    for present in work.classes[: node.n_classes]:
        whole = _with_class(whole, sample, present, present["amount"])
    gini = _gini(whole)
    if gini <= 0:
        return _Association(whole.n, 0.0, 0.0, 0.0)
    gini_left = inverse_sizes = 0.0
    for value in values:
        own = _Rows(0.0, 0.0)
        for cell in work.cells[cells_of(value)]:
            own = _with_class(own, sample, work.classes[cell["rank"]], cell["amount"])
        gini_left += _gini(own) * own.n / whole.n
        inverse_sizes += 1 / max(own.n, 1.0)
    return _Association(whole.n, 1 - gini_left / gini, 2 / gini - 6, inverse_sizes)


@inline
def _with_numbers(
    sample: Sample, values: np.ndarray, node: ActiveNode, work: Workspace
) -> _Association:
    explained = inverse_sizes = fourth_powers = 0.0
    for value in values:
        explained += work.cells[value["first"]]["amount"] ** 2 / value["weight"]
        inverse_sizes += 1 / max(value["weight"], 1.0)
    for entry in sample.lists[BY_CLASS, node.start : node.start + node.n_rows]:
        weight = weight_of(sample.weights, row_of(entry))
        fourth_powers += weight * (sample.amounts[row_of(entry)] / weight) ** 4
    kurtosis = fourth_powers / node.weight - 3
    return _Association(node.weight, explained / node.weight, kurtosis, inverse_sizes)


@inline
def chance_share(sample: Sample, values: np.ndarray, node: ActiveNode, work: Workspace) -> float:
    """The R² that chance could reach, as a share of the attribute's own. At most 1."""
    if is_regression(sample):
        found = _with_numbers(sample, values, node, work)
    else:
        found = _with_classes(sample, values, node, work)
    n, k = found.n, len(values)
    if n <= k:
        return 1.0
    mean, kurtosis = (k - 1) / (n - 1), max(found.kurtosis, 0.0)
    unevenness = max(found.inverse_sizes - k * k / n, 0.0)
    variance = 2 * mean * (1 - mean) / (n + 1) + kurtosis * unevenness / (n * n)
    by_chance = mean + STANDARD_DEVIATIONS * math.sqrt(variance)
    return by_chance / found.r_squared if found.r_squared > by_chance else 1.0
