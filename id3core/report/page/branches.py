"""As many of a tree's branches as there is room for, the busiest first."""

import heapq
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from id3core.export.description import Node


class Room(NamedTuple):
    nodes: int
    branches: int  # of one node


@dataclass(frozen=True)
class Branch:
    """A node, with those of its children that are shown."""

    node: Node
    children: list["Branch"]

    @cached_property
    def n_nodes(self) -> int:
        return 1 + sum(child.n_nodes for child in self.children)

    @property
    def n_nodes_left_out(self) -> int:
        """At any depth below it."""
        return 1 + self.node.n_below - self.n_nodes

    @property
    def n_branches_left_out(self) -> int:
        return len(self.node.children) - len(self.children)

    def levels_within(self, most_nodes: int) -> int:
        """How many levels can stand open with no more nodes than this in view."""
        levels, level, n_visible = 0, self.children, 1
        while level and n_visible + len(level) <= most_nodes:
            levels, n_visible = levels + 1, n_visible + len(level)
            level = [child for branch in level for child in branch.children]
        return levels


def busiest_branches(root: Node, room: Room) -> Branch:
    top, n_shown = Branch(root, []), 1
    waiting = [(-root.rows, root.index, top)]
    while waiting:
        *_, branch = heapq.heappop(waiting)
        busiest = heapq.nlargest(room.branches, branch.node.children, key=lambda node: node.rows)
        n_shown += len(busiest)
        if n_shown > room.nodes:
            break
        for node in sorted(busiest, key=lambda node: node.index):
            child = Branch(node, [])
            branch.children.append(child)
            if not node.is_leaf:
                heapq.heappush(waiting, (-node.rows, node.index, child))
    return top
