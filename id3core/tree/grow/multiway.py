"""The test that gives each category or bin a branch.

It takes the values that occur at the node, and gives each its branch in `links`.
"""

import numpy as np

from id3core.tree.grow.counting import cells_of
from id3core.tree.grow.records import ActiveNode, MinLeaf, Split, is_enough, limits_leaves
from id3core.tree.grow.running_impurity import term, weighted_impurity, x_log_x
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline

POOLED = -1  # in place of a branch, until the pool has its number
NO_VALUE_JOINS = -1


@inline
def split_multiway(
    values: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> Split:
    """A branch for each value. Values too rare for one of their own are pooled in the last."""
    joins_pool = _value_to_join_pool(values, node.min_leaf)
    impurity = size_terms = pool_weight = 0.0
    n_branches = 0
    for index in range(len(values)):
        value = values[index]
        if index == joins_pool or not is_enough(node.min_leaf, value["rows"], value["weight"]):
            links[index]["branch"] = POOLED
            pool_weight += value["weight"]
            continue
        terms = 0.0
        for cell in work.cells[cells_of(value)]:
            terms += term(node.measure, cell["amount"])
        impurity += weighted_impurity(node.measure, value["weight"], terms)
        size_terms += x_log_x(node.measure, value["weight"])
        links[index]["branch"] = n_branches
        n_branches += 1
    if pool_weight > 0:
        terms = _pool_terms(values, node, links, work)
        impurity += weighted_impurity(node.measure, pool_weight, terms)
        size_terms += x_log_x(node.measure, pool_weight)
        for link in links[: len(values)]:
            if link["branch"] == POOLED:
                link["branch"] = n_branches
        n_branches += 1
    return Split(impurity, size_terms, n_branches, n_cuts=1, is_exhausted=False)


@inline
def _value_to_join_pool(values: np.ndarray, min_leaf: MinLeaf) -> int:
    """If the rare values together are too few for a branch, the smallest of the others."""
    if not limits_leaves(min_leaf):
        return NO_VALUE_JOINS
    rows, weight, smallest = 0.0, 0.0, NO_VALUE_JOINS
    for index in range(len(values)):
        value = values[index]
        if not is_enough(min_leaf, value["rows"], value["weight"]):
            rows, weight = rows + value["rows"], weight + value["weight"]
        elif smallest == NO_VALUE_JOINS or value["rows"] < values[smallest]["rows"]:
            smallest = index
    return smallest if rows and not is_enough(min_leaf, rows, weight) else NO_VALUE_JOINS


@inline
def _pool_terms(values: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace) -> float:
    classes = work.classes[: node.n_classes]
    for present in classes:
        present["low"] = 0.0
    for index in range(len(values)):
        if links[index]["branch"] == POOLED:
            for cell in work.cells[cells_of(values[index])]:
                classes[cell["rank"]]["low"] += cell["amount"]
    terms = 0.0
    for present in classes:
        terms += term(node.measure, present["low"])
    return terms
