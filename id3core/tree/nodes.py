"""A tree as flat arrays. Reading one needs numpy only.

Nodes are numbered breadth first from the root, 0, and a node's children are consecutive.
A node's links, sorted by key, say which branch each key takes:

- a test of categories or bins has a NaN threshold, and its keys are the value's position plus 1;
- a threshold test has the keys LOW (at most the threshold) and HIGH;
- in both, NO_VALUE is the key of a missing value.

A row whose key has no link takes the node's default branch. In a tree that has none, it stops at
that node. A node's `majority` is the class that it predicts, which costs can make a rare one.

A regression tree counts its rows as one class, and has `moments` too.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from id3core.tree.class_counts import ClassCounts

LEAF = -1
NO_VALUE, LOW, HIGH = 0, 1, 2

# The threshold of a test that only asks whether a number is there.
ANY_NUMBER = float(np.finfo(np.float64).max)

# Scores closer than this are equal but for rounding, and the earlier candidate wins.
TIE = 1e-10

# As in scikit-learn, so that one certain mistake has a log loss of 36 and not infinity.
LEAST_PROBABILITY = float(np.finfo(np.float64).eps)

NODE = np.dtype(
    [
        ("threshold", "f8"),
        ("attribute", "i4"),
        ("majority", "i4"),
        ("first_child", "i4"),
        ("n_children", "i4"),
        ("first_link", "i4"),
        ("n_links", "i4"),
    ],
    align=True,
)
LINK = np.dtype([("key", "i4"), ("branch", "i4")], align=True)

# The targets of a regression node's training rows, by their weights.
MOMENTS = np.dtype([("mean", "f8"), ("variance", "f8")])

# What the grower worked out for one attribute at one node.
STEP = np.dtype(
    [
        # The fall in entropy or Gini impurity, or the share of the node's variance that goes.
        ("gain", "f8"),  # NaN if the attribute cannot split
        ("penalty", "f8"),  # taken off the gain: by C4.5's guard, or for having many values
        ("split_information", "f8"),
        ("merit", "f8"),  # the number that was compared; NaN if the test was barred
        ("threshold", "f8"),
    ],
    align=True,
)

# The rows of one class that take one link of an attribute's best test at a node.
BRANCH_COUNT = np.dtype(
    [
        ("attribute", "i4"),
        ("key", "i4"),
        ("branch", "i4"),
        ("class", "i4"),
        ("rows", "i8"),
        ("weight", "f8"),  # the same as the rows, if they had no weights
        ("mean", "f8"),  # of their targets, in a regression tree; otherwise 0
    ],
    align=True,
)
# An attribute with more values than this at a node has no branch counts there.
MOST_KEPT_VALUES = 20

# What pruning does to a node: nothing, make it a leaf, or take it from its parent.
KEEP, COLLAPSE, REMOVE = range(3)


@dataclass(frozen=True, eq=False)
class Tree:
    nodes: np.ndarray
    links: np.ndarray
    counts: ClassCounts  # of the training rows
    weights: ClassCounts | None = None  # the same rows' weights, if they had any
    steps: dict[int, np.ndarray] = field(default_factory=dict)  # by node, a STEP an attribute
    # BRANCH_COUNTs for some of the nodes with steps; None if they were never recorded.
    branches: dict[int, np.ndarray] | None = None
    default_branches: np.ndarray | None = None  # by node, for a key that has no link
    moments: np.ndarray | None = None  # by node, in a regression tree

    @property
    def mass(self) -> ClassCounts:
        """What the grower counted, by node and class."""
        return self.counts if self.weights is None else self.weights

    @property
    def error_unit(self) -> float:
        """What `alpha` measures errors against: one mistake, or the variance of all the targets."""
        return 1.0 if self.moments is None else float(self.moments["variance"][0]) or 1.0

    @property
    def n_leaves(self) -> int:
        return int(np.count_nonzero(self.nodes["attribute"] == LEAF))

    @property
    def depth(self) -> int:
        """The number of tests on the longest path."""
        first_child, n_children = self.nodes["first_child"], self.nodes["n_children"]
        depth, last = 0, 0
        while last < len(self.nodes) - 1:
            depth, last = depth + 1, first_child[last] + n_children[last] - 1
        return depth

    @cached_property
    def parents(self) -> np.ndarray:
        """The parent of each node; the root is its own."""
        return np.concatenate([[0], np.arange(len(self.nodes)).repeat(self.nodes["n_children"])])

    def stopped(self, passing: ClassCounts) -> ClassCounts:
        """The part of the rows that reaches no child: in a leaf, or for want of a branch."""
        nodes, below_root = passing.nodes, slice(passing.starts[1], None)
        in_parent = passing.find(self.parents[nodes[below_root]], passing.labels[below_root])
        passed_on = np.bincount(in_parent, passing.values[below_root], len(nodes))
        left = np.maximum(passing.values - passed_on, 0)
        return passing.with_values(left.astype(passing.values.dtype))

    @cached_property
    def tested_attributes(self) -> np.ndarray:
        return np.flatnonzero(np.bincount(self.nodes["attribute"] - LEAF)[1:])
