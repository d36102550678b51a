"""As much of a final tree as a page can hold: its busiest branches, rules and attributes."""

import heapq
from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from id3core.export.description import Description, Node
from id3core.export.importance import ranked_attributes
from id3core.export.picture.colours import class_colours, tint
from id3core.export.rules import Rule, list_rules
from id3core.model.model import Model

MOST_NODES, MOST_BRANCHES, MOST_DEPTH = 200, 40, 10
MOST_NODES_AT_FIRST = 25
MOST_RULES = MOST_ATTRIBUTES = 5


@dataclass(frozen=True)
class Branch:
    node: Node
    children: list["Branch"]

    @property
    def n_nodes(self) -> int:
        return 1 + sum(child.n_nodes for child in self.children)

    @property
    def n_left_out(self) -> int:
        """The nodes below it that none of its shown children accounts for."""
        return self.node.n_below - sum(1 + child.node.n_below for child in self.children)


@dataclass(frozen=True)
class TreeView:
    heading: str
    notes: list[str]
    root: Branch
    open_levels: int  # before the reader opens any
    tints: list[str]  # by class, as in the tree's picture
    rules: list[Rule]
    has_more_rules: bool
    attributes: list[tuple[str, float]]
    n_attributes: int


def view_tree(model: Model) -> TreeView:
    description = Description(model, MOST_DEPTH)
    root = _branch(description.root, _busiest(model))
    rules, attributes = list_rules(model, MOST_RULES + 1), ranked_attributes(model)
    return TreeView(
        description.heading,
        description.notes(root.n_nodes),
        root,
        _open_levels(root),
        [tint(colour) for colour in class_colours(model)],
        rules[:MOST_RULES],
        len(rules) > MOST_RULES,
        attributes[:MOST_ATTRIBUTES],
        len(attributes),
    )


def _busiest(model: Model) -> set[int]:
    """The nodes to open, by falling rows until the page is full. A parent always comes first."""
    order = np.argsort(-model.tree.counts.sum(axis=1), kind="stable")
    shown = np.minimum(model.tree.nodes["n_children"][order], MOST_BRANCHES).cumsum()
    return set(order[shown < MOST_NODES].tolist())


def _open_levels(root: Branch) -> int:
    levels, level, n_visible = 0, [root], 1
    while level and n_visible <= MOST_NODES_AT_FIRST:
        level = [child for branch in level for child in branch.children]
        levels, n_visible = levels + 1, n_visible + len(level)
    return max(levels - 1, 1)


def _branch(node: Node, opened: Container[int]) -> Branch:
    children = node.children if node.index in opened else []
    largest = heapq.nlargest(MOST_BRANCHES, children, key=lambda child: child.rows)
    in_order = sorted(largest, key=lambda child: child.index)
    return Branch(node, [_branch(child, opened) for child in in_order])
