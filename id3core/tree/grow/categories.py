"""The best test of one categorical or binned attribute: a branch a value, or two subsets.

Both searches take the values that occur at the node, and give each its branch in `links`.
"""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import pack, row_of, sort_entries
from id3core.tree.grow.records import (
    NO_SPLIT,
    ActiveNode,
    MinLeaf,
    Split,
    both_are_enough,
    is_enough,
    two_way_impurity,
    two_way_split,
)
from id3core.tree.grow.running_impurity import term, weighted_impurity, x_log_x
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline
from id3core.tree.nodes import TIE

EXHAUSTIVE_VALUES = 10
POOLED = -1  # in place of a branch, until the pool has its number
NO_VALUE_JOINS = -1
# Shares are sorted as whole numbers.
SHARE_SCALE = 2**30


@inline
def _limits_leaves(min_leaf: MinLeaf) -> bool:
    return not is_enough(min_leaf, 1, 0)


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
        for amount in work.table[value["cell"] : value["cell"] + node.n_classes]:
            terms += term(node.measure, amount)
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
    if not _limits_leaves(min_leaf):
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
    terms = 0.0
    for rank in range(node.n_classes):
        amount = 0.0
        for index in range(len(values)):
            if links[index]["branch"] == POOLED:
                amount += work.table[values[index]["cell"] + rank]
        terms += term(node.measure, amount)
    return terms


class _Subset(NamedTuple):
    """Some of a node's values. Their amounts by class are in `work.classes`, as "low"."""

    rows: float
    weight: float
    impurity: float  # of the split into these values and the rest


_EMPTY = _Subset(0.0, 0.0, np.inf)


@inline
def split_subsets(
    values: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> Split:
    """Two branches, found by moving one value at a time into a subset or out of it.

    With two classes, the best subset is a prefix of the values sorted by their share of one class,
    and with numbers, by their mean (Breiman and others, 1984). Otherwise few values are tried in
    every way, and many are sorted by their share of each class in turn, which is a heuristic.
    """
    sorting_is_exact = node.n_classes <= 2 and not _limits_leaves(node.min_leaf)
    best = _EMPTY
    if len(values) <= EXHAUSTIVE_VALUES and not sorting_is_exact:
        best = _best_of_all_subsets(values, node, links, work)
    else:
        _order_classes(values, node, work)
        for rank in work.class_order[: 1 if node.n_classes == 2 else node.n_classes]:
            best = _best_prefix(best, rank, values, node, links, work)
    if best.impurity == np.inf:
        return NO_SPLIT
    side_of_first = links[0]["branch"]
    for link in links[: len(values)]:
        link["branch"] = link["branch"] != side_of_first
    return two_way_split(node, best.impurity, best.weight, 1)


@inline
def _order_classes(values: np.ndarray, node: ActiveNode, work: Workspace) -> None:
    """Fill `work.class_order`, by falling weight in the first value, then the second, and so on.

    Of equally good subsets the first that is found wins, so names must not decide this order.
    """
    ranks = work.class_order
    for rank in range(node.n_classes):
        place = rank
        while place and _comes_before(rank, ranks[place - 1], values, node, work):
            ranks[place] = ranks[place - 1]
            place -= 1
        ranks[place] = rank


@inline
def _comes_before(
    rank: int, other: int, values: np.ndarray, node: ActiveNode, work: Workspace
) -> bool:
    for value in values:
        lead = work.table[value["cell"] + rank] - work.table[value["cell"] + other]
        if abs(lead) > TIE * node.weight:
            return lead > 0
    return False


@inline
def _best_of_all_subsets(
    values: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> _Subset:
    """In Gray code order, step n moves the value that the lowest set bit of n stands for."""
    subset, best, best_members = _empty_subset(node, work), _EMPTY, 0
    for step in range(1, 2 ** (len(values) - 1)):
        members, moved = step ^ (step >> 1), 0
        while not _has_bit(step, moved):
            moved += 1
        sign = 1.0 if _has_bit(members, moved) else -1.0
        subset = _move(subset, values[moved], sign, node, work)
        if _is_better(subset, best, node):
            best, best_members = subset, members
    for index in range(len(values)):
        links[index]["branch"] = _has_bit(best_members, index)
    return best


@inline
def _best_prefix(
    best: _Subset,
    rank: int,
    values: np.ndarray,
    node: ActiveNode,
    links: np.ndarray,
    work: Workspace,
) -> _Subset:
    """`best`, or a better prefix of the values in the order of their mean amount of a class."""
    order = work.entries[: len(values)]
    for index in range(len(values)):
        mean = work.table[values[index]["cell"] + rank] / values[index]["weight"]
        share = max(mean - node.targets.least_z, 0.0) / node.targets.range_of_z
        order[index] = pack(int(share * SHARE_SCALE + 0.5), index)
    sort_entries(order)
    subset, best_length = _empty_subset(node, work), 0
    for length in range(1, len(values)):
        subset = _move(subset, values[row_of(order[length - 1])], 1.0, node, work)
        if _is_better(subset, best, node):
            best, best_length = subset, length
    if best_length:
        for place in range(len(values)):
            links[row_of(order[place])]["branch"] = place < best_length
    return best


@inline
def _has_bit(bits: int, place: int) -> int:
    return (bits >> place) & 1


@inline
def _empty_subset(node: ActiveNode, work: Workspace) -> _Subset:
    for present in work.classes[: node.n_classes]:
        present["low"] = 0.0
    return _EMPTY


@inline
def _move(
    subset: _Subset, value: np.void, sign: float, node: ActiveNode, work: Workspace
) -> _Subset:
    """Add a value to the subset or, with a sign of −1, take it out."""
    low_terms = high_terms = 0.0
    for rank in range(node.n_classes):
        present = work.classes[rank]
        present["low"] += sign * work.table[value["cell"] + rank]
        low_terms += term(node.measure, present["low"])
        high_terms += term(node.measure, present["amount"] - present["low"])
    rows, weight = subset.rows + sign * value["rows"], subset.weight + sign * value["weight"]
    return _Subset(rows, weight, two_way_impurity(node, weight, low_terms, high_terms))


@inline
def _is_better(subset: _Subset, best: _Subset, node: ActiveNode) -> bool:
    is_allowed = both_are_enough(node, subset.rows, subset.weight)
    return is_allowed and subset.impurity < best.impurity - TIE * node.weight
