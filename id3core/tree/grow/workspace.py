"""The arrays that the grower writes to. Kernels allocate nothing, so all are made here."""

from typing import NamedTuple

import numpy as np

from id3core.tree.grow.records import KeptNodes
from id3core.tree.grow.sample import BYTE_KEYS, THRESHOLD, THRESHOLD_LINKS, Sample
from id3core.tree.nodes import BRANCH_COUNT, LINK, STEP

# Where a node's rows are in each list, and a bit for each attribute that cannot split them.
SPAN = np.dtype(
    [("start", "i4"), ("n_rows", "i4"), ("depth", "i8"), ("exhausted", "i8")], align=True
)

# How far one thread has come with its task.
PROGRESS = np.dtype(
    [(name, "i8") for name in ("next_slot", "next_link", "n_open", "n_waiting", "n_leaves")]
    + [(name, "i8") for name in ("n_steps", "n_branch_nodes", "n_branch_counts")]
)

# Where a node's branch counts are among the thread's.
BRANCH_NODE = np.dtype([("slot", "i8"), ("first", "i8"), ("end", "i8")])

# The best test that one attribute offers at a node.
TEST = np.dtype(
    [
        ("gain", "f8"),
        ("chance_share", "f8"),  # of the gain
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

# A class at a node, and its amount on either side of a candidate test.
CLASS = np.dtype(
    [
        ("label", "i8"),
        ("end", "i8"),
        ("amount", "f8"),
        ("low", "f8"),
        ("high", "f8"),
        ("low_term", "f8"),
        ("high_term", "f8"),
    ],
    align=True,
)

# A category that occurs at a node.
VALUE = np.dtype([("cell", "i8"), ("rows", "f8"), ("weight", "f8")], align=True)


class Growth(NamedTuple):
    """The tree so far, which all threads share. Each writes only its own slots and rows."""

    nodes: np.ndarray  # a slot for each node that there could be
    spans: np.ndarray
    moments: np.ndarray  # empty unless the targets are numbers
    links: np.ndarray
    spare: np.ndarray  # room to reorder a list
    branch_at: np.ndarray  # by place in a list
    branch_of_row: np.ndarray  # empty when no attribute is wide
    links_per_slot: int
    total_weight: float
    with_steps: KeptNodes
    with_branches: KeptNodes  # of those with steps


class Workspace(NamedTuple):
    """One thread's scratch arrays."""

    progress: np.ndarray  # one record
    classes: np.ndarray
    rank_of_class: np.ndarray
    class_order: np.ndarray  # in which the search for subsets takes them
    columns: np.ndarray  # the narrow ones that are being counted
    table: np.ndarray  # amounts by key and class: the narrow attributes, then room for one more
    row_table: np.ndarray  # rows likewise; the same array if all amounts are 1
    weight_table: np.ndarray  # weights likewise; one of those two, unless it differs from both
    values: np.ndarray
    entries: np.ndarray
    cell_labels: np.ndarray
    tests: np.ndarray
    links: np.ndarray  # those of each attribute's best test
    branch_of_key: np.ndarray
    branch_ends: np.ndarray
    stack: np.ndarray
    heap: np.ndarray
    step_nodes: np.ndarray
    steps: np.ndarray
    branch_nodes: np.ndarray
    branch_counts: np.ndarray


def most_branches(sample: Sample) -> int:
    attributes = sample.attributes
    return int(attributes["n_keys"][attributes["style"] < THRESHOLD].max(initial=THRESHOLD_LINKS))


def allocate(sample: Sample, n_rows: int, growth: Growth) -> Workspace:
    """Room for the worst case; pages that are never touched cost nothing."""
    n_attributes, n_classes = len(sample.attributes), sample.n_classes
    n_steps = growth.with_steps.room
    n_keys = max(most_branches(sample), BYTE_KEYS)
    n_links = int(sample.attributes["first_link"].max(initial=0)) + n_keys
    table = np.empty((int(sample.first_key[-1]) + min(n_keys, n_rows)) * n_classes)
    row_table = np.empty_like(table) if len(sample.amounts) else table
    weight_table = table
    if len(sample.targets):
        weight_table = np.empty_like(table) if len(sample.weights) else row_table
    return Workspace(
        progress=np.zeros(1, PROGRESS),
        classes=np.empty(n_classes, CLASS),
        rank_of_class=np.empty(n_classes, np.uint32),
        class_order=np.empty(n_classes, np.int64),
        columns=np.empty(n_attributes, np.uint32),
        table=table,
        row_table=row_table,
        weight_table=weight_table,
        values=np.empty(n_keys, VALUE),
        entries=np.empty(max(n_keys, BYTE_KEYS * n_classes), np.int64),
        cell_labels=np.empty(BYTE_KEYS * n_classes, np.uint16),
        tests=np.empty(n_attributes, TEST),
        links=np.empty(n_links, LINK),
        branch_of_key=np.empty(n_keys, np.uint32),
        branch_ends=np.empty(n_keys, np.int64),
        stack=np.empty(n_rows, np.int32),
        heap=np.empty(n_rows, np.int64),
        step_nodes=np.empty(n_steps, np.int64),
        steps=np.empty((n_steps, n_attributes), STEP),
        branch_nodes=np.empty(n_steps, BRANCH_NODE),
        branch_counts=np.empty(growth.with_branches.room, BRANCH_COUNT),
    )
