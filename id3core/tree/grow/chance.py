"""How much of a many-valued attribute's gain chance alone would give.

Let R² be the share of a node's Gini impurity that a branch for each value removes. If k values
are assigned to n rows at random, its mean is (k − 1) / (n − 1), however few rows each value has.
With two classes it is close to a beta distribution, whose variance is

    2·mean·(1 − mean) / (n + 1)
"""

import math

import numpy as np

from id3core.tree.grow.records import ActiveNode
from id3core.tree.grow.sample import Sample
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline

STANDARD_DEVIATIONS = 3


@inline
def chance_share(sample: Sample, values: np.ndarray, node: ActiveNode, work: Workspace) -> float:
    """The R² that chance could reach, as a share of the attribute's own. At most 1."""
    n_rows = squares = 0.0
    for present in work.classes[: node.n_classes]:
        rows = _real_rows(sample, present, present["weight"])
        n_rows, squares = n_rows + rows, squares + rows * rows
    if n_rows <= len(values):
        return 1.0
    impurity = n_rows - squares / n_rows
    removed = impurity
    for value in values:
        removed -= _impurity_of_value(sample, value, node, work)
    mean = (len(values) - 1) / (n_rows - 1)
    deviation = math.sqrt(2 * mean * (1 - mean) / (n_rows + 1))
    by_chance = (mean + STANDARD_DEVIATIONS * deviation) * impurity
    return by_chance / removed if removed > by_chance else 1.0


@inline
def _impurity_of_value(sample: Sample, value: np.void, node: ActiveNode, work: Workspace) -> float:
    """Its Gini impurity, times its rows."""
    n_rows = squares = 0.0
    for rank in range(node.n_classes):
        rows = _real_rows(sample, work.classes[rank], work.table[value["cell"] + rank])
        n_rows, squares = n_rows + rows, squares + rows * rows
    return n_rows - squares / n_rows


@inline
def _real_rows(sample: Sample, present: np.void, weight: float) -> float:
    """A class weight makes a row matter more, but not into more evidence."""
    return weight / sample.class_weights[present["label"]]
