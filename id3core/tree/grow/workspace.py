"""The grower's settings, and the scratch arrays that each of its threads needs."""

from typing import NamedTuple

import numpy as np

from id3core.tree.grow.sample import BYTE_KEYS, THRESHOLD, Sample
from id3core.tree.jit import inline
from id3core.tree.nodes import LINK, STEP

INFORMATION_GAIN, GINI, GAIN_RATIO, GUARDED_GAIN_RATIO = range(4)
UNLIMITED = 2**31 - 1


class Least(NamedTuple):
    """The smallest branch that is allowed."""

    rows: float
    weight: float


class Rules(NamedTuple):
    criterion: int
    max_depth: int
    max_leaves: int
    least: Least
    min_gain: float


class Group(NamedTuple):
    """The rows of the node that is being split."""

    start: int
    n_rows: int
    n_classes: int  # of those present; tables are indexed by their rank among these
    weight: float
    terms: float


# The best test that one attribute offers at a node.
TEST = np.dtype(
    [
        ("gain", "f8"),
        ("penalty", "f8"),
        ("split_information", "f8"),
        ("merit", "f8"),
        ("n_branches", "i8"),
        ("n_links", "i8"),
        ("last_low_key", "i8"),
        ("first_high_key", "i8"),
    ],
    align=True,
)

# A class at a node, and its weight on either side of a candidate test.
CLASS = np.dtype(
    [
        ("label", "i8"),
        ("end", "i8"),
        ("weight", "f8"),
        ("low", "f8"),
        ("high", "f8"),
        ("low_term", "f8"),
        ("high_term", "f8"),
    ],
    align=True,
)

# A category that occurs at a node.
VALUE = np.dtype([("cell", "i8"), ("rows", "f8"), ("weight", "f8")], align=True)


class Workspace(NamedTuple):
    classes: np.ndarray
    rank_of_class: np.ndarray
    columns: np.ndarray
    table: np.ndarray  # weight by key and class: the narrow attributes, then room for one more
    row_table: np.ndarray  # rows likewise; the same array when rows have no weights
    values: np.ndarray
    entries: np.ndarray
    cell_labels: np.ndarray
    tests: np.ndarray
    links: np.ndarray
    branch_of_key: np.ndarray
    cursor: np.ndarray
    stack: np.ndarray
    heap: np.ndarray
    step_nodes: np.ndarray
    steps: np.ndarray


@inline
def is_enough(least: Least, rows: float, weight: float) -> bool:
    return rows >= least.rows and weight >= least.weight


@inline
def both_are_enough(least: Least, group: Group, rows: float, weight: float) -> bool:
    """Whether this part of the group and the rest of it could each be a branch."""
    rest_is_enough = is_enough(least, group.n_rows - rows, group.weight - weight)
    return rest_is_enough and is_enough(least, rows, weight)


def most_branches(sample: Sample) -> int:
    attributes = sample.attributes
    return int(attributes["n_keys"][attributes["style"] < THRESHOLD].max(initial=3))


def allocate(sample: Sample, n_rows: int, n_steps: int) -> Workspace:
    """Room for the worst case; pages that are never touched cost nothing."""
    n_attributes, n_classes = len(sample.attributes), sample.n_classes
    n_keys = max(most_branches(sample), BYTE_KEYS)
    n_links = int(sample.attributes["first_link"].max(initial=0)) + n_keys
    table = np.empty((int(sample.first_key[-1]) + min(n_keys, n_rows)) * n_classes)
    return Workspace(
        classes=np.empty(n_classes, CLASS),
        rank_of_class=np.empty(n_classes, np.uint32),
        columns=np.empty(n_attributes, np.uint32),
        table=table,
        row_table=np.empty_like(table) if len(sample.weights) else table,
        values=np.empty(n_keys, VALUE),
        entries=np.empty(max(n_keys, BYTE_KEYS * n_classes), np.int64),
        cell_labels=np.empty(BYTE_KEYS * n_classes, np.uint16),
        tests=np.empty(n_attributes, TEST),
        links=np.empty(n_links, LINK),
        branch_of_key=np.empty(n_keys, np.uint32),
        cursor=np.empty(n_keys, np.int64),
        stack=np.empty(n_rows, np.int32),
        heap=np.empty(n_rows, np.int64),
        step_nodes=np.empty(n_steps, np.int64),
        steps=np.empty((n_steps, n_attributes), STEP),
    )
