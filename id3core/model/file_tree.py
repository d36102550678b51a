"""A tree as the model file's tables of columns, and back.

The kernels check no bounds, so whatever they index with is checked here.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from id3core.model.encoder import Attribute
from id3core.model.file_columns import TableReader, require, rises, table_to_json
from id3core.tree.class_counts import LABEL, ClassCounts
from id3core.tree.nodes import ANY_NUMBER, HIGH, LEAF, LINK, MOMENTS, NODE, Tree

MOST_ROWS = np.iinfo(np.int32).max


class StoredTree(Struct):
    """Each table maps its headings to columns."""

    nodes: dict[str, Any]
    tests: dict[str, Any]
    links: dict[str, Any]
    counts: dict[str, Any]


def tree_to_tables(tree: Tree) -> dict[str, dict[str, object]]:
    nodes = tree.nodes
    inner = np.flatnonzero(nodes["n_children"])
    source = np.repeat(np.arange(len(nodes)), nodes["n_links"])
    counts = {"node": tree.counts.nodes, "class": tree.counts.labels, "rows": tree.counts.values}
    weights = {} if tree.weights is None else {"weight": tree.weights.values}
    tests = {"node": inner} | {name: nodes[name][inner] for name in ("attribute", "threshold")}
    if tree.default_branches is not None:
        tests["default"] = nodes["first_child"][inner] + tree.default_branches[inner]
    tables = {
        "nodes": _predicting_columns(tree),
        "tests": tests,
        "links": {
            "node": source,
            "key": tree.links["key"],
            "child": nodes["first_child"][source] + tree.links["branch"],
        },
        "counts": counts | weights,
    }
    return {name: table_to_json(table) for name, table in tables.items()}


def _predicting_columns(tree: Tree) -> dict[str, np.ndarray]:
    if tree.moments is None:
        return {"majority": tree.nodes["majority"]}
    return {name: tree.moments[name] for name in ("mean", "variance")}


def _read_nodes(table: TableReader, n_classes: int) -> tuple[np.ndarray, np.ndarray | None]:
    """The nodes without their tests, and their moments."""
    if n_classes:
        majority = table.integers("majority", n_classes)
        nodes = np.zeros(len(majority), NODE)
        nodes["majority"] = majority
        return nodes, None
    mean, variance = table.numbers("mean"), table.numbers("variance")
    are_there = not np.isnan(mean).any() and np.all(variance >= 0)
    require(are_there, "a node lacks its mean, or a variance of 0 or more")
    moments = np.empty(len(mean), MOMENTS)
    moments["mean"], moments["variance"] = mean, variance
    return np.zeros(len(mean), NODE), moments


def tree_from_tables(stored: StoredTree, attributes: Sequence[Attribute], n_classes: int) -> Tree:
    """A tree with no classes is a regression tree."""
    nodes, moments = _read_nodes(TableReader("nodes", stored.nodes), n_classes)
    require(len(nodes), "the tree has no nodes")
    tests = TableReader("tests", stored.tests)
    _read_tests(tests, nodes, attributes)
    links = _read_links(TableReader("links", stored.links), nodes, attributes)
    counts, weights = _read_counts(TableReader("counts", stored.counts), nodes, max(n_classes, 1))
    defaults = _read_defaults(tests, nodes)
    return Tree(nodes, links, counts, weights, default_branches=defaults, moments=moments)


def has_thresholds(attribute: Attribute) -> bool:
    return attribute.kind != "categorical" and attribute.edges is None


def last_key(attribute: Attribute) -> int:
    if has_thresholds(attribute):
        return HIGH
    return len(attribute.values) if attribute.edges is None else len(attribute.edges) + 1


def _read_tests(table: TableReader, nodes: np.ndarray, attributes: Sequence[Attribute]) -> None:
    node = table.integers("node", len(nodes))
    tested, threshold = table.integers("attribute", len(attributes)), table.numbers("threshold")
    require(rises(node), "the tests are out of order")
    needs_one = np.array([has_thresholds(attribute) for attribute in attributes], bool)
    require(np.all(needs_one[tested] != np.isnan(threshold)), "a test does not suit its attribute")
    nodes["attribute"], nodes["threshold"] = LEAF, np.nan
    nodes["attribute"][node], nodes["threshold"][node] = tested, threshold


def _read_defaults(tests: TableReader, nodes: np.ndarray) -> np.ndarray | None:
    if "default" not in tests.columns:
        return None
    inner, defaults = np.flatnonzero(nodes["n_children"]), np.zeros(len(nodes), np.int32)
    branch = tests.integers("default", len(nodes)) - nodes["first_child"][inner]
    is_own = (branch >= 0) & (branch < nodes["n_children"][inner])
    require(is_own.all(), "a test's default is not one of its children")
    defaults[inner] = branch
    return defaults


def _read_links(
    table: TableReader, nodes: np.ndarray, attributes: Sequence[Attribute]
) -> np.ndarray:
    size = len(nodes)
    node, child = table.integers("node", size), table.integers("child", size)
    n_links = np.bincount(node, minlength=size)
    require(np.all((n_links > 0) == (nodes["attribute"] != LEAF)), "links and tests do not match")
    n_keys = np.array([last_key(attribute) + 1 for attribute in attributes], np.intp)
    key = table.integers("key", n_keys[nodes["attribute"][node]])
    require(rises(node * n_keys.max(initial=0) + key), "the links are out of order")
    above_all = nodes["threshold"][node[key == HIGH]] == ANY_NUMBER
    require(not above_all.any(), "a link is for numbers above the largest")

    parent = np.full(size, -1)
    parent[child] = node
    require(
        np.all(child > node) and np.all(parent[1:] >= 0) and np.all(parent[child] == node),
        "the links do not form a tree",
    )
    require(np.all(parent[1:] >= parent[:-1]), "the nodes are not numbered breadth first")
    n_children = np.bincount(parent[1:], minlength=size)
    first_child = np.cumsum(n_children) - n_children + 1
    nodes["n_children"], nodes["first_child"] = n_children, first_child
    nodes["n_links"], nodes["first_link"] = n_links, np.cumsum(n_links) - n_links
    links = np.zeros(len(key), LINK)
    links["key"], links["branch"] = key, child - first_child[node]
    return links


def _read_counts(
    table: TableReader, nodes: np.ndarray, n_classes: int
) -> tuple[ClassCounts, ClassCounts | None]:
    size = len(nodes)
    node, label = table.integers("node", size), table.integers("class", n_classes)
    rows, cells = table.integers("rows", MOST_ROWS), node * n_classes + label
    require(rises(cells) and rows.all(), "the counts are out of order, or one is 0")
    starts = node.searchsorted(np.arange(size + 1))
    counts = ClassCounts(starts, label.astype(LABEL), rows.astype(np.int32), n_classes)
    totals = counts.totals
    require(totals.all(), "a node has no rows")
    before, first = np.append(0, np.cumsum(totals)), nodes["first_child"]
    in_children = before[first + nodes["n_children"]] - before[first]
    require(np.all(in_children <= totals), "a node has fewer rows than its children")
    parents = np.append(0, np.arange(size).repeat(nodes["n_children"]))
    require(counts.at(parents[node], label).all(), "a node has a class that its parent lacks")
    if "weight" not in table.columns:
        return counts, None
    weight = table.numbers("weight")
    require(np.all(weight > 0), "a weight is not above 0")
    return counts, counts.with_values(weight)
