"""The grower's calculation as the model file's `steps` and `branches` tables, and back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from id3core.model.encoder import Attribute
from id3core.model.file_columns import TableReader, require, rises, table_to_json
from id3core.model.file_tree import MOST_ROWS, has_thresholds, last_key
from id3core.tree.nodes import ANY_NUMBER, BRANCH_COUNT, HIGH, LEAF, MOST_KEPT_VALUES, STEP, Tree

STEP_COLUMNS = ("gain", "penalty", "split_information", "merit", "threshold")
BRANCH_COLUMNS = ("attribute", "key", "branch", "class", "rows")


def steps_to_tables(tree: Tree) -> dict[str, dict[str, object]]:
    stepped = sorted(tree.steps)
    steps = np.array([tree.steps[index] for index in stepped], STEP)
    tables = {"steps": {"node": np.array(stepped, int)} | {n: steps[n] for n in STEP_COLUMNS}}
    if tree.branches is not None:
        nodes = sorted(tree.branches)
        by_node = [tree.branches[index] for index in nodes]
        counts = np.concatenate([np.empty(0, BRANCH_COUNT), *by_node])
        node = np.repeat(np.array(nodes, int), [len(each) for each in by_node])
        names = list(BRANCH_COLUMNS)
        if tree.weights is not None:
            names.append("weight")
        if tree.moments is not None:
            names.append("mean")
        tables["branches"] = {"node": node} | {name: counts[name] for name in names}
    return {name: table_to_json(table) for name, table in tables.items()}


def with_steps(
    tree: Tree,
    steps: dict[str, Any],
    branches: dict[str, Any] | None,
    attributes: Sequence[Attribute],
) -> Tree:
    tree = replace(tree, steps=_read_steps(TableReader("steps", steps), tree, len(attributes)))
    if branches is None:
        return tree
    node, counts = _read_branches(TableReader("branches", branches), tree, attributes)
    _check_tests(node, counts, tree, attributes)
    _check_totals(node, counts, tree, len(attributes))
    nodes, starts = np.unique(node, return_index=True)
    by_node = dict(zip(nodes.tolist(), np.split(counts, starts)[1:], strict=True))
    return replace(tree, branches=by_node)


def _read_steps(table: TableReader, tree: Tree, n_attributes: int) -> dict[int, np.ndarray]:
    node = table.integers("node", len(tree.nodes))
    tested = tree.nodes["attribute"][node]
    require(rises(node) and np.all(tested != LEAF), "the steps are out of order, or of a leaf")
    steps = np.zeros((len(node), n_attributes), STEP)
    for name in STEP_COLUMNS:
        steps[name] = table.numbers(name, n_attributes)
    require(
        not np.isnan(steps["merit"][np.arange(len(node)), tested]).any()
        and np.all(np.isnan(steps["gain"]) | (steps["split_information"] > 0)),
        "the steps do not match the tests",
    )
    return dict(zip(node.tolist(), steps, strict=True))


def _read_branches(
    table: TableReader, tree: Tree, attributes: Sequence[Attribute]
) -> tuple[np.ndarray, np.ndarray]:
    """The node of each branch count, and the counts."""
    n_nodes, n_classes = len(tree.nodes), tree.counts.n_classes
    n_keys = np.array([last_key(attribute) + 1 for attribute in attributes], np.intp)
    node = table.integers("node", n_nodes)
    counts = np.zeros(len(node), BRANCH_COUNT)
    counts["attribute"] = table.integers("attribute", len(attributes))
    counts["key"] = table.integers("key", n_keys[counts["attribute"]])
    counts["branch"] = table.integers("branch", MOST_KEPT_VALUES)
    counts["class"] = table.integers("class", n_classes)
    counts["rows"] = table.integers("rows", MOST_ROWS)
    counts["weight"] = counts["rows"] if tree.weights is None else table.numbers("weight")
    require(counts["rows"].all() and np.all(counts["weight"] > 0), "a branch count is not above 0")
    if tree.moments is not None:
        counts["mean"] = table.numbers("mean")
        require(not np.isnan(counts["mean"]).any(), "a branch has no mean")
    order = np.lexsort((counts["class"], counts["key"], counts["attribute"], node))
    require(rises(order), "the branches are out of order")
    return node, counts


def _check_tests(
    node: np.ndarray, counts: np.ndarray, tree: Tree, attributes: Sequence[Attribute]
) -> None:
    """Each count must belong to the test that its node's steps give for its attribute."""
    attribute, key = counts["attribute"], counts["key"]
    is_same_link = (np.diff(node) == 0) & (np.diff(attribute) == 0) & (np.diff(key) == 0)
    require(not np.diff(counts["branch"])[is_same_link].any(), "a key takes two branches")
    stepped = np.array(list(tree.steps), np.intp)
    require(np.isin(node, stepped).all(), "there are branches at a node without steps")
    all_steps = np.array(list(tree.steps.values()), STEP).reshape(len(stepped), len(attributes))
    steps = all_steps[stepped.searchsorted(node), attribute]
    needs_threshold = np.array([has_thresholds(each) for each in attributes], bool)[attribute]
    was_tried = ~np.isnan(steps["gain"])
    suits_attribute = needs_threshold != np.isnan(steps["threshold"])
    is_above_all = (steps["threshold"] == ANY_NUMBER) & (key == HIGH)
    require(np.all(was_tried & suits_attribute & ~is_above_all), "branches and steps do not match")


def _check_totals(node: np.ndarray, counts: np.ndarray, tree: Tree, n_attributes: int) -> None:
    tests, test = np.unique(node * n_attributes + counts["attribute"], return_inverse=True)
    node_of_test = tests // n_attributes
    rows, mass = np.zeros((2, len(tests), tree.counts.n_classes))
    np.add.at(rows, (test, counts["class"]), counts["rows"])
    np.add.at(mass, (test, counts["class"]), counts["weight"])
    rows_agree = np.array_equal(rows, tree.counts[node_of_test])
    mass_agrees = np.allclose(mass, tree.mass[node_of_test])
    require(rows_agree and mass_agrees, "the branches of a test do not add up to their node")
