"""A tree as if-then clauses whose nesting is bounded, for SQL and Python.

Parsers allow little nesting, so a deep tree is unrolled. At each node the largest child comes
last: a clause first settles the rows that do not go to it, and its own clauses then follow at the
same level. Every other child has at most half the nodes, so levels grow with the logarithm of the
tree's size. If even that is too deep, a child's clauses each repeat its condition instead.

A default branch needs no condition: it takes the rows that its siblings leave.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from id3core.export.conditions import Condition
from id3core.export.description import Description, Node, levels
from id3core.model.model import Model

# SQLite before 3.46 has a parser stack of 100 entries, of which each level of CASE takes six.
MOST_LEVELS = 8


class Test(NamedTuple):
    condition: Condition
    holds: bool


class Clause(NamedTuple):
    """The first clause of a block whose tests a row passes decides that row.

    One without a node opens a block at the next level. One without tests ends its block.
    """

    level: int
    tests: tuple[Test, ...]
    node: int | None  # whose outcome the row gets


class _Pending(NamedTuple):
    level: int
    tests: tuple[Test, ...]
    node: Node


def _subtree_sizes(model: Model) -> np.ndarray:
    parent, sizes = model.tree.parents, np.ones(len(model.tree.nodes), int)
    for level in reversed(levels(model.tree.nodes)):
        np.add.at(sizes, parent[level], sizes[level].copy())
    return sizes


def _test(node: Node, holds: bool) -> Test:
    assert node.condition is not None
    return Test(node.condition, holds)


def _branch(level: int, tests: tuple[Test, ...], child: Node) -> list[Clause | _Pending]:
    if child.is_leaf or level + 1 == MOST_LEVELS:
        return [_Pending(level, tests, child)]
    return [Clause(level, tests, None), _Pending(level + 1, (), child)]


def _block(
    level: int, tests: tuple[Test, ...], node: Node, sizes: np.ndarray | None
) -> list[Clause | _Pending]:
    """What decides the rows at a node. `sizes` are those of subtrees, if the tree is unrolled."""
    default = last = next((child for child in node.children if child.is_default), None)
    inner = [child for child in node.children if not child.is_leaf]
    if inner and sizes is not None:
        last = max(inner, key=lambda child: (sizes.item(child.index), child.is_default))
    block: list[Clause | _Pending] = []
    for child in node.children:
        if child is not last and child is not default:
            block += _branch(level, (*tests, _test(child, True)), child)
    if last is None:
        return [*block, Clause(level, tests, node.index)]
    if last is not default:
        others = (*tests, _test(last, False))
        block += _branch(level, others, default) if default else [Clause(level, others, node.index)]
    return [*block, _Pending(level, tests, last)]


def clauses(model: Model) -> Iterator[Clause]:
    sizes = _subtree_sizes(model) if model.tree.depth > MOST_LEVELS else None
    stack: list[Clause | _Pending] = [_Pending(0, (), Description(model).root)]
    while stack:
        if isinstance(item := stack.pop(), Clause):
            yield item
        else:
            stack += reversed(_block(*item, sizes))
