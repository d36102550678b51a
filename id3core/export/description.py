"""The one description of a tree that every export walks.

A node's children are described when they are first asked for, so showing the top of a huge tree
costs no more than showing a small one. Nothing here recurses.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from numbers import Integral

import numpy as np

from id3core.errors import InputError
from id3core.export.conditions import Condition, SpellThreshold, Subject, exact_threshold
from id3core.export.evidence import Evidence, evidence_for
from id3core.export.evidence.rows import rows_at
from id3core.model.model import Model
from id3core.table.spec import Value
from id3core.tree.nodes import Tree
from id3core.wording import counted, readable, readable_values

DEFAULT_BRANCH_NOTE = (
    "A value with no branch takes the branch with most rows, or the first of equals"
)
DEFAULT_MARK = "default branch"


class Description:
    """A model's tree, down to `max_depth` tests from the root."""

    def __init__(
        self,
        model: Model,
        max_depth: int | None = None,
        spell_threshold: SpellThreshold = exact_threshold,
    ) -> None:
        if max_depth is not None and not (isinstance(max_depth, Integral) and max_depth >= 0):
            raise InputError(f"max_depth is {max_depth!r}, but must be a whole number from 0.")
        self.model, self.max_depth = model, max_depth
        self.target = readable(model.target)
        self.class_names = readable_values(model.classes)
        self.subjects = [Subject(attribute, spell_threshold) for attribute in model.attributes]
        self.root = Node(self, 0, 0, None)

    def walk(self) -> Iterator["Node"]:
        """Every node, each followed by its descendants."""
        stack = [self.root]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node.children)

    def paths(
        self, wanted: Callable[["Node"], bool] = lambda node: True, defaults_first: bool = False
    ) -> Iterator[tuple["Node", list[Condition]]]:
        """Walk with the conditions that lead to each node, merged into one an attribute.

        A node that is not `wanted` is passed over with all that is below it. With `defaults_first`,
        a default branch comes before its siblings, and its condition is left out.
        """
        stack: list[tuple[Node, dict[Subject, Condition]]] = [(self.root, {})]
        while stack:
            node, path = stack.pop()
            if (last := node.condition) and not (defaults_first and node.is_default):
                earlier = path.get(last.subject)
                path = path | {last.subject: earlier & last if earlier else last}
            yield node, list(path.values())
            children = list(filter(wanted, reversed(node.children)))
            if defaults_first:
                children.sort(key=lambda child: child.is_default)
            stack += [(child, path) for child in children]

    @property
    def heading(self) -> str:
        tree = self.model.tree
        leaves = counted(tree.n_leaves, "leaf", "leaves")
        return (
            f"Tree for {self.target}: {leaves}, "
            f"depth {tree.depth:,}, {counted(self.root.rows, 'training row')}"
        )

    def notes(self, n_shown: int) -> list[str]:
        """What the reader of a view with this many nodes needs to be told."""
        size = len(self.model.tree.nodes)
        notes = self.weights_notes
        if n_shown < size:
            notes.append(f"Showing {n_shown:,} of {size:,} nodes; {size - n_shown:,} left out.")
        return notes

    @property
    def weights_notes(self) -> list[str]:
        return [] if self.model.tree.weights is None else [self.evidence.weights_note]

    @cached_property
    def evidence(self) -> Evidence:
        return evidence_for(self.model)

    @property
    def legend(self) -> list[str]:
        """How to read the branches and the nodes' summaries."""
        return [*self.branch_notes, *self.summary_notes]

    @property
    def summary_notes(self) -> list[str]:
        return self.evidence.notes(self.model.tree, slice(None))

    @property
    def branch_notes(self) -> list[str]:
        notes = self.order_notes
        if self.model.tree.default_branches is not None and not self.root.is_leaf:
            exception = f', unless one says "{DEFAULT_MARK}"' if self.marked_defaults else ""
            notes.append(f"{DEFAULT_BRANCH_NOTE}{exception}.")
        return notes

    @property
    def order_notes(self) -> list[str]:
        tested = [self.subjects[index] for index in self.model.tree.tested_attributes]
        return [subject.order_note for subject in tested if subject.reads_by_order]

    @cached_property
    def marked_defaults(self) -> set[int]:
        """The default branches that rows' weights chose, where counts would point to another."""
        tree = self.model.tree
        if tree.default_branches is None or tree.weights is None:
            return set()
        rows, nodes = tree.counts.totals, np.arange(1, len(tree.nodes))
        default = default_children(tree)[tree.parents[nodes]]
        is_earlier_equal = (rows[nodes] == rows[default]) & (nodes < default)
        return set(default[(rows[nodes] > rows[default]) | is_earlier_equal].tolist())


class Node:
    """One node. `condition` leads to it from its parent, and the root has none."""

    __slots__ = (
        "_children",
        "_description",
        "condition",
        "depth",
        "index",
        "is_default",
        "is_leaf",
        "majority",
    )

    def __init__(
        self,
        description: Description,
        index: int,
        depth: int,
        condition: Condition | None,
        is_default: bool = False,
    ) -> None:
        nodes = description.model.tree.nodes
        self._description = description
        self._children: list[Node] | None = None
        self.index, self.depth, self.condition = index, depth, condition
        self.is_default = is_default  # whether values with no branch at its parent come here
        self.majority: int = nodes["majority"].item(index)
        self.is_leaf: bool = nodes["n_children"].item(index) == 0

    @property
    def label(self) -> str:
        return self.condition.text if self.condition else "all rows"

    @property
    def prediction(self) -> Value:
        """The class or number of a row that stops here."""
        return self._description.evidence.prediction(self.index)

    @property
    def prediction_name(self) -> str:
        return self._description.evidence.prediction_name(self.index)

    @property
    def counts(self) -> list[int]:
        """Real training rows, by class."""
        return self._description.model.tree.counts[self.index].tolist()

    @property
    def rows(self) -> int:
        return sum(self.counts)

    @property
    def summary_parts(self) -> list[str]:
        """What its rows say of its prediction and, in a tree for ranking, its probabilities."""
        description = self._description
        parts = description.evidence.of_rows(
            self.index, rows_at(description.model.tree, self.index)
        )
        if self.index in description.marked_defaults:
            parts.append(DEFAULT_MARK)
        return parts + description.evidence.of_probabilities(self.index)

    @property
    def summary(self) -> str:
        return ", ".join(self.summary_parts)

    @property
    def is_cut(self) -> bool:
        """Whether `max_depth` hides its children."""
        return not self.is_leaf and self.depth == self._description.max_depth

    @property
    def n_below(self) -> int:
        """The number of its descendants, which are consecutive within each level."""
        first_child = self._description.model.tree.nodes["first_child"]
        total, start, end, size = 0, self.index, self.index + 1, len(first_child)
        while start < end:
            start, end = first_child.item(start), first_child.item(end) if end < size else size
            total += end - start
        return total

    @property
    def children(self) -> list["Node"]:
        if self._children is None:
            self._children = [] if self.is_leaf or self.is_cut else self._describe_children()
        return self._children

    def _describe_children(self) -> list["Node"]:
        description, tree = self._description, self._description.model.tree
        threshold, attribute, _, first, n_children, link, n_links = tree.nodes.item(self.index)
        keys: list[list[int]] = [[] for _ in range(n_children)]
        for key, branch in tree.links[link : link + n_links].tolist():
            keys[branch].append(key)
        subject, cut = description.subjects[attribute], None if math.isnan(threshold) else threshold
        default = None if tree.default_branches is None else tree.default_branches.item(self.index)
        conditions = [subject.condition(tuple(own), cut) for own in keys]
        return [
            Node(description, first + branch, self.depth + 1, condition, branch == default)
            for branch, condition in enumerate(conditions)
        ]


def default_children(tree: Tree) -> np.ndarray:
    """By node, where a value with no branch goes next. If it stops, that is the node itself."""
    nodes, own = tree.nodes, np.arange(len(tree.nodes))
    if tree.default_branches is None:
        return own
    return np.where(nodes["n_children"] > 0, nodes["first_child"] + tree.default_branches, own)


def levels(nodes: np.ndarray) -> list[slice]:
    """The nodes of each depth below the root, for passes that need no single node."""
    found, start = [], 1
    while start < len(nodes):
        end = nodes["first_child"].item(start)
        found.append(slice(start, end))
        start = end
    return found
