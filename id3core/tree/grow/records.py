"""What the grower's parts tell each other about a node and its candidate tests."""

from typing import NamedTuple

from id3core.tree.criteria import Criterion
from id3core.tree.grow.running_impurity import Measure, weighted_impurity, x_log_x
from id3core.tree.jit import inline

UNLIMITED = 2**31 - 1


class MinLeaf(NamedTuple):
    """The smallest branch that is allowed."""

    rows: float
    weight: float


class GrowthSettings(NamedTuple):
    criterion: Criterion
    max_depth: int
    max_leaves: int
    min_leaf: MinLeaf
    min_gain: float
    total_weight: float  # of the sample


class KeptNodes(NamedTuple):
    """The nodes for which a part of the calculation is kept."""

    min_rows: int
    levels: int  # from the root down
    room: int  # for the most records that they can have


class Targets(NamedTuple):
    """A regression node's targets."""

    mean: float
    variance: float
    least_z: float  # of the standardised ones
    range_of_z: float


# Gains of classes are not scaled, and their shares run from 0 to 1.
CLASS_TARGETS = Targets(mean=0.0, variance=1.0, least_z=0.0, range_of_z=1.0)


class ActiveNode(NamedTuple):
    """The node that is being split: its rows, and what a split of them is judged by."""

    start: int  # in each of the sample's lists
    n_rows: int
    n_classes: int  # of those present; a class's rank is its place among these
    weight: float
    terms: float  # S in running_impurity.py
    measure: Measure
    min_leaf: MinLeaf
    targets: Targets
    is_pure: bool


class Split(NamedTuple):
    """How the best test of one attribute divides a node."""

    impurity: float  # summed over the branches, each times its weight
    size_terms: float  # Σ W·log2(W) over the branches' weights, for the split information
    n_branches: int
    n_cuts: int  # the thresholds that it was chosen from; 1 for other tests
    is_exhausted: bool  # the attribute can split neither this node nor any below it


NO_SPLIT = Split(0.0, 0.0, n_branches=1, n_cuts=1, is_exhausted=False)
EXHAUSTED = Split(0.0, 0.0, n_branches=1, n_cuts=1, is_exhausted=True)


@inline
def is_enough(min_leaf: MinLeaf, rows: float, weight: float) -> bool:
    return rows >= min_leaf.rows and weight >= min_leaf.weight


@inline
def limits_leaves(min_leaf: MinLeaf) -> bool:
    return not is_enough(min_leaf, 1, 0)


@inline
def both_are_enough(node: ActiveNode, rows: float, weight: float) -> bool:
    """Whether this part of the node and the rest of it could each be a branch."""
    rest_is_enough = is_enough(node.min_leaf, node.n_rows - rows, node.weight - weight)
    return rest_is_enough and is_enough(node.min_leaf, rows, weight)


@inline
def two_way_impurity(
    node: ActiveNode, low_weight: float, low_terms: float, high_terms: float
) -> float:
    low = weighted_impurity(node.measure, low_weight, low_terms)
    return low + weighted_impurity(node.measure, node.weight - low_weight, high_terms)


@inline
def two_way_split(node: ActiveNode, impurity: float, low_weight: float, n_cuts: int) -> Split:
    size_terms = x_log_x(node.measure, low_weight) + x_log_x(node.measure, node.weight - low_weight)
    return Split(impurity, size_terms, n_branches=2, n_cuts=n_cuts, is_exhausted=False)
