"""A tree as if-then clauses whose nesting is bounded, for SQL and Python.

Parsers allow little nesting, so a deep tree is unrolled. At each node the largest child comes
last: a clause first settles the rows that do not go to it, and its own clauses then follow at the
same level. Every other child has at most half the nodes, so levels grow with the logarithm of the
tree's size. If even that is too deep, a child's clauses each repeat its condition instead.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from id3core.export.conditions import Condition
from id3core.export.description import Description, Node, levels
from id3core.model.model import Model
from id3core.table.spec import Value

# SQLite before 3.46 has a parser stack of 100 entries, of which each level of CASE takes six.
MOST_LEVELS = 8


class Test(NamedTuple):
    condition: Condition
    holds: bool


class Clause(NamedTuple):
    """The first clause of a block whose tests a row passes decides that row.

    One without a prediction opens a block at the next level. One without tests ends its block.
    """

    level: int
    tests: tuple[Test, ...]
    prediction: Value | None


class _Pending(NamedTuple):
    level: int
    tests: tuple[Test, ...]
    node: Node


def _subtree_sizes(model: Model) -> np.ndarray:
    parent, sizes = model.tree.parents(), np.ones(len(model.tree.nodes), int)
    for level in reversed(levels(model.tree.nodes)):
        np.add.at(sizes, parent[level], sizes[level].copy())
    return sizes


def _test(node: Node, holds: bool) -> Test:
    assert node.condition is not None
    return Test(node.condition, holds)


def clauses(model: Model) -> Iterator[Clause]:
    sizes = _subtree_sizes(model) if model.tree.depth > MOST_LEVELS else None
    stack: list[Clause | _Pending] = [_Pending(0, (), Description(model).root)]
    while stack:
        if isinstance(item := stack.pop(), Clause):
            yield item
            continue
        level, tests, node = item
        inner = [child for child in node.children if not child.is_leaf]
        last = None
        if inner and sizes is not None:
            last = max(inner, key=lambda child: sizes.item(child.index))
        block: list[Clause | _Pending] = []
        for child in node.children:
            own = (*tests, _test(child, True))
            if child is last:
                continue
            if child.is_leaf or level + 1 == MOST_LEVELS:
                block.append(_Pending(level, own, child))
            else:
                block += [Clause(level, own, None), _Pending(level + 1, (), child)]
        if last is None:
            block.append(Clause(level, tests, node.prediction))
        else:
            block.append(Clause(level, (*tests, _test(last, False)), node.prediction))
            block.append(_Pending(level, tests, last))
        stack += reversed(block)
