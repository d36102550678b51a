"""The best way to part the categories of one attribute into two subsets.

It takes the values that occur at the node, and gives each its branch in `links`.
"""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import pack, row_of, sort_entries
from id3core.tree.grow.counting import cells_of
from id3core.tree.grow.records import (
    NO_SPLIT,
    ActiveNode,
    Split,
    both_are_enough,
    limits_leaves,
    two_way_impurity,
    two_way_split,
)
from id3core.tree.grow.running_impurity import move_to_low_side, start_on_high_side
from id3core.tree.grow.workspace import Workspace, is_interrupted
from id3core.tree.jit import inline, spliced
from id3core.tree.nodes import TIE

EXHAUSTIVE_VALUES = 10
# Shares are sorted as whole numbers.
SHARE_SCALE = 2**30
# With up to this many classes, terms are summed afresh at each move, so rounding cannot build up.
FEW_CLASSES = 8


class _Subset(NamedTuple):
    """Some of a node's values. Their amounts by class are in `work.classes`, as "low"."""

    rows: float
    weight: float
    low_terms: float
    high_terms: float
    impurity: float  # of the split into these values and the rest


_NO_SUBSET = _Subset(0.0, 0.0, 0.0, 0.0, np.inf)


@spliced
def split_subsets(
    values: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> Split:
    """Two branches, found by moving one value at a time into a subset or out of it.

    With two classes, the best subset is a prefix of the values sorted by their share of one class,
    and with numbers, by their mean (Breiman and others, 1984). Otherwise few values are tried in
    every way, and many are sorted by their share of each class in turn, which is a heuristic.
    """
    sorting_is_exact = node.n_classes <= 2 and not limits_leaves(node.min_leaf)
    if len(values) <= EXHAUSTIVE_VALUES and not sorting_is_exact:
        best = _best_of_all_subsets(values, node, links, work)
    else:
        best = _best_of_prefixes(values, node, links, work)
    if best.impurity == np.inf:
        return NO_SPLIT
    side_of_first = links[0]["branch"]
    for link in links[: len(values)]:
        link["branch"] = link["branch"] != side_of_first
    return two_way_split(node, best.impurity, best.weight, 1)


@inline
def _best_of_all_subsets(
    values: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> _Subset:
    """In Gray code order, step n moves the value that the lowest set bit of n stands for."""
    subset, best, best_members = _empty_subset(node, work), _NO_SUBSET, 0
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


@spliced
def _best_of_prefixes(
    values: np.ndarray, node: ActiveNode, links: np.ndarray, work: Workspace
) -> _Subset:
    first_rank, end_rank = 0, node.n_classes
    if node.n_classes == 2:  # the order by one class is the reverse of that by the other
        first_rank = 1 if _wins_tie(1, 0, values, node, work) else 0
        end_rank = first_rank + 1
    best, best_rank, order = _NO_SUBSET, first_rank, work.entries[: len(values)]
    for rank in range(first_rank, end_rank):
        if is_interrupted(work):
            break
        _order_by_share(order, rank, values, node, work)
        found, length = _best_prefix(order, values, node, work)
        if length == 0 or _is_better(best, found, node):
            continue
        if _is_better(found, best, node) or _wins_tie(rank, best_rank, values, node, work):
            best, best_rank = found, rank
            for place, entry in enumerate(order):
                links[row_of(entry)]["branch"] = place < length
    return best


@inline
def _wins_tie(rank: int, other: int, values: np.ndarray, node: ActiveNode, work: Workspace) -> bool:
    """The class with more in the first value wins, then in the second. Names must not decide."""
    for value in values:
        lead = _amount_of(rank, value, work) - _amount_of(other, value, work)
        if abs(lead) > TIE * node.weight:
            return lead > 0
    return False


@inline
def _amount_of(rank: int, value: np.void, work: Workspace) -> float:
    for cell in work.cells[cells_of(value)]:
        if cell["rank"] == rank:
            return cell["amount"]
    return 0.0


@inline
def _order_by_share(
    order: np.ndarray, rank: int, values: np.ndarray, node: ActiveNode, work: Workspace
) -> None:
    """Sort the values by their mean amount of a class. Most may have none of it."""
    n_without, first_with = 0, len(values)
    for index, value in enumerate(values):
        mean = _amount_of(rank, value, work) / value["weight"]
        share = max(mean - node.targets.least_z, 0.0) / node.targets.range_of_z
        key = int(share * SHARE_SCALE + 0.5)
        if key:
            first_with -= 1
            order[first_with] = pack(key, index)
        else:
            order[n_without] = pack(key, index)
            n_without += 1
    sort_entries(order[first_with:])


@inline
def _best_prefix(
    order: np.ndarray, values: np.ndarray, node: ActiveNode, work: Workspace
) -> tuple[_Subset, int]:
    """And its length, which is 0 if none is allowed."""
    subset, best, best_length = _empty_subset(node, work), _NO_SUBSET, 0
    for length in range(1, len(values)):
        subset = _move(subset, values[row_of(order[length - 1])], 1.0, node, work)
        if _is_better(subset, best, node):
            best, best_length = subset, length
    return best, best_length


@inline
def _has_bit(bits: int, place: int) -> int:
    return (bits >> place) & 1


@inline
def _empty_subset(node: ActiveNode, work: Workspace) -> _Subset:
    start_on_high_side(work.classes[: node.n_classes], node.measure)
    return _Subset(0.0, 0.0, 0.0, node.terms, np.inf)


@inline
def _move(
    subset: _Subset, value: np.void, sign: float, node: ActiveNode, work: Workspace
) -> _Subset:
    """Add a value to the subset or, with a sign of −1, take it out."""
    low_terms, high_terms = subset.low_terms, subset.high_terms
    for cell in work.cells[cells_of(value)]:
        present = work.classes[cell["rank"]]
        low_change, high_change = move_to_low_side(present, sign * cell["amount"], node.measure)
        low_terms, high_terms = low_terms + low_change, high_terms + high_change
    if node.n_classes <= FEW_CLASSES:
        low_terms = high_terms = 0.0
        for present in work.classes[: node.n_classes]:
            low_terms += present["low_term"]
            high_terms += present["high_term"]
    rows, weight = subset.rows + sign * value["rows"], subset.weight + sign * value["weight"]
    impurity = two_way_impurity(node, weight, low_terms, high_terms)
    return _Subset(rows, weight, low_terms, high_terms, impurity)


@inline
def _is_better(subset: _Subset, best: _Subset, node: ActiveNode) -> bool:
    is_allowed = both_are_enough(node, subset.rows, subset.weight)
    return is_allowed and subset.impurity < best.impurity - TIE * node.weight
