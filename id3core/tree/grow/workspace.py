"""The arrays that the grower writes to. Kernels allocate nothing, so all are made here."""

from typing import NamedTuple

import numpy as np

from id3core.threads import INTERRUPTED
from id3core.tree.grow.keys import BYTE_KEYS, THRESHOLD_LINKS
from id3core.tree.grow.records import KeptNodes
from id3core.tree.grow.sample import THRESHOLD, Sample
from id3core.tree.jit import inline
from id3core.tree.nodes import BRANCH_COUNT, LINK, STEP

# What the grower knows of a node, beyond what the tree keeps.
SPAN = np.dtype(
    [
        ("start", "i4"),  # of its rows in each list
        ("n_rows", "i4"),
        ("depth", "i4"),
        ("n_branches", "i4"),  # of its test; 0 until that is settled
        ("surely_low", "i4"),  # at a threshold, keys up to this one go low…
        ("surely_high", "i4"),  # …and those from this one high; between them, the number decides
        ("has_tables", "i8"),  # in `kept_tables`
        ("exhausted", "i8"),  # a bit for each attribute that cannot split its rows
    ],
    align=True,
)

# How far one thread has come with its task.
PROGRESS = np.dtype(
    [(name, "i8") for name in ("next_slot", "next_link", "n_open", "n_waiting", "n_leaves")]
    + [(name, "i8") for name in ("n_steps", "n_branch_nodes", "n_branch_counts", "was_interrupted")]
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
        ("is_refined", "i8"),  # if so, those keys rank the numbers within these bins
        ("first_bin", "i8"),
        ("last_bin", "i8"),
        ("refined_threshold", "f8"),
    ],
    align=True,
)

# A class at a node, and its amount on either side of a candidate test.
CLASS = np.dtype(
    [
        ("label", "i8"),
        ("end", "i8"),
        ("amount", "f8"),
        ("cell", "i8"),  # its latest, while values are being counted
        ("low", "f8"),
        ("high", "f8"),
        ("low_term", "f8"),
        ("high_term", "f8"),
    ],
    align=True,
)

# A category that occurs at a node. It has a cell for each class that it has rows of.
VALUE = np.dtype([("first", "i8"), ("end", "i8"), ("rows", "f8"), ("weight", "f8")], align=True)
CELL = np.dtype([("rank", "i8"), ("amount", "f8")], align=True)

# Refining lumps a class's rows together where their order cannot matter.
N_LUMPS = 5
MISSING_LUMP, LOWER_LUMP, HIGHER_LUMP, FIRST_EDGE_LUMP, LAST_EDGE_LUMP = range(N_LUMPS)


class Items(NamedTuple):
    """Room for the rows, or lumps of rows, that a threshold is refined on."""

    entries: np.ndarray
    labels: np.ndarray
    amounts: np.ndarray
    weights: np.ndarray
    n_rows: np.ndarray
    numbers: np.ndarray
    levels: np.ndarray


class Growth(NamedTuple):
    """The tree so far, which all threads share. Each writes only its own slots and rows."""

    nodes: np.ndarray  # a slot for each node that there could be
    spans: np.ndarray
    moments: np.ndarray  # empty unless the targets are numbers
    links: np.ndarray
    spare: np.ndarray  # room to reorder a list
    branch_at: np.ndarray  # by place in a list
    branch_of_row: np.ndarray  # empty when no attribute is wide
    kept_tables: np.ndarray  # those of large nodes
    rows_to_keep_tables: int
    links_per_slot: int
    with_steps: KeptNodes
    with_branches: KeptNodes  # of those with steps


class Workspace(NamedTuple):
    """One thread's scratch arrays."""

    progress: np.ndarray  # one record
    interrupted: np.ndarray  # the flag of that name in threads.py
    classes: np.ndarray
    rank_of_class: np.ndarray
    tables: np.ndarray  # the next three, end to end
    table: np.ndarray  # amounts by class and key, of the narrow attributes
    row_table: np.ndarray  # rows likewise; the same array if all amounts are 1
    weight_table: np.ndarray  # weights likewise; one of those two, unless it differs from both
    values: np.ndarray
    cells: np.ndarray
    items: Items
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


@inline
def is_interrupted(work: Workspace) -> bool:
    """Long loops ask this and give up. The tree is then of no use."""
    progress = work.progress[0]
    progress["was_interrupted"] |= work.interrupted[0]
    return progress["was_interrupted"] > 0


def most_branches(sample: Sample) -> int:
    attributes = sample.attributes
    return int(attributes["n_keys"][attributes["style"] < THRESHOLD].max(initial=THRESHOLD_LINKS))


def table_shape(sample: Sample) -> tuple[int, int]:
    """How many different count tables a node has, and the cells of each."""
    n_tables = 1 + (len(sample.targets) > 0) + (len(sample.weights) > 0)
    return n_tables, int(sample.first_key[-1]) * sample.n_classes


def allocate(sample: Sample, n_rows: int, growth: Growth) -> Workspace:
    """Room for the worst case; pages that are never touched cost nothing."""
    n_attributes, n_classes = len(sample.attributes), sample.n_classes
    n_steps = growth.with_steps.room
    n_keys = max(most_branches(sample), BYTE_KEYS)
    n_links = int(sample.attributes["first_link"].max(initial=0)) + n_keys
    n_items = n_rows + N_LUMPS * n_classes if len(sample.numbers) else 0
    tables = np.empty(table_shape(sample))
    table, row_table = tables[0], tables[min(1, len(tables) - 1)]
    weight_table = tables[-1] if len(sample.targets) else table
    return Workspace(
        progress=np.zeros(1, PROGRESS),
        interrupted=np.frombuffer(INTERRUPTED, np.uint8),
        classes=np.empty(n_classes, CLASS),
        rank_of_class=np.empty(n_classes, np.uint32),
        tables=tables.ravel(),
        table=table,
        row_table=row_table,
        weight_table=weight_table,
        values=np.empty(n_keys, VALUE),
        cells=np.empty(min(n_keys * n_classes, n_rows) + 1, CELL),
        items=Items(
            np.empty(n_items, np.int64), np.empty(n_items, np.uint16), *np.empty((5, n_items))
        ),
        entries=np.empty(max(n_keys, BYTE_KEYS * n_classes), np.int64),
        cell_labels=np.arange(n_classes, dtype=np.uint16).repeat(sample.first_key[-1]),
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
