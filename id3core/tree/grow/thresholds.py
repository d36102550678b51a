"""The best threshold of one ordered attribute."""

import math
from typing import NamedTuple

import numpy as np

from id3core.tree.entries import key_of, row_of, weight_of
from id3core.tree.grow.counting import SortedItems
from id3core.tree.grow.records import (
    EXHAUSTED,
    UNLIMITED,
    ActiveNode,
    Split,
    both_are_enough,
    two_way_impurity,
    two_way_split,
)
from id3core.tree.grow.running_impurity import move_to_low_side, start_on_high_side
from id3core.tree.grow.sample import BIN_EDGE, has_threshold, is_binned
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline
from id3core.tree.nodes import ANY_NUMBER, HIGH, LOW, NO_VALUE, TIE

LOW_BRANCH, HIGH_BRANCH = range(2)


class _Cut(NamedTuple):
    impurity: float
    low_weight: float
    last_low: int  # the place of the last item on the low side
    missing_branch: int


_NO_CUT = _Cut(np.inf, 0.0, 0, LOW_BRANCH)


@inline
def split_threshold(
    items: SortedItems, node: ActiveNode, test: np.void, links: np.ndarray, work: Workspace
) -> Split:
    """Move the items, in key order, from the high side to the low, and keep the best cut.

    Missing values sort first. One scan takes them along to the low side, so its first cut parts
    them from all numbers; a second leaves them on the high side.
    """
    entries, n_missing = items.entries, 0
    while n_missing < len(entries) and key_of(entries[n_missing]) == NO_VALUE:
        n_missing += 1
    best, n_cuts = _NO_CUT, 0
    for missing_branch in range(2 if n_missing else 1):
        missing_go_low = missing_branch == LOW_BRANCH
        start_on_high_side(work.classes[: node.n_classes], node.measure)
        weight = rows = low_terms = 0.0
        high_terms = node.terms
        for place in range(0 if missing_go_low else n_missing, len(entries) - 1):
            entry = entries[np.uint64(place)]
            item = row_of(entry)
            present = work.classes[work.rank_of_class[items.labels[item]]]
            moved = weight_of(items.amounts, item)
            low_change, high_change = move_to_low_side(present, moved, node.measure)
            low_terms, high_terms = low_terms + low_change, high_terms + high_change
            weight += weight_of(items.weights, item)
            rows += weight_of(items.n_rows, item)
            is_last_of_its_key = key_of(entry) != key_of(entries[np.uint64(place + 1)])
            # The processor cannot predict which are cuts, so all are measured.
            is_cut = is_last_of_its_key & both_are_enough(node, rows, weight)
            n_cuts += is_cut & missing_go_low  # the second scan meets the same cuts again
            impurity = two_way_impurity(node, weight, low_terms, high_terms)
            if is_cut & (impurity < best.impurity - TIE * node.weight):
                best = _Cut(impurity, weight, place, missing_branch)
    if best.impurity == np.inf:
        return EXHAUSTED
    _write_cut(best, entries, n_missing, test, links)
    return two_way_split(node, best.impurity, best.low_weight, max(n_cuts, 1))


@inline
def _write_cut(
    cut: _Cut, entries: np.ndarray, n_missing: int, test: np.void, links: np.ndarray
) -> None:
    test["last_low_key"] = key_of(entries[cut.last_low])
    test["first_high_key"] = key_of(entries[cut.last_low + 1])
    test["n_links"] = 0
    if cut.last_low < n_missing:  # it parts the missing values from all numbers
        _add_link(test, links, NO_VALUE, HIGH_BRANCH)
        _add_link(test, links, LOW, LOW_BRANCH)
        return
    if n_missing:
        _add_link(test, links, NO_VALUE, cut.missing_branch)
    _add_link(test, links, LOW, LOW_BRANCH)
    _add_link(test, links, HIGH, HIGH_BRANCH)


@inline
def _add_link(test: np.void, links: np.ndarray, key: int, branch: int) -> None:
    link = links[test["n_links"]]
    link["key"], link["branch"] = key, branch
    test["n_links"] += 1


@inline
def link_each_rank(attribute: np.void, test: np.void, links: np.ndarray) -> None:
    """Turn a cut of ordered categories into a link for each, even if the node has no row of it."""
    parts_off_missing = test["last_low_key"] == NO_VALUE
    last_low = attribute["n_keys"] if parts_off_missing else _middle_key(test)
    has_link_for_missing = links[0]["key"] == NO_VALUE
    test["n_links"] = 1 if has_link_for_missing else 0
    for key in range(1, attribute["n_keys"]):
        _add_link(test, links, key, LOW_BRANCH if key <= last_low else HIGH_BRANCH)


@inline
def _middle_key(test: np.void) -> int:
    """The last key on the low side, when those between the two sides' rows are shared out."""
    return (test["last_low_key"] + test["first_high_key"] - 1) // 2


@inline
def link_key(key: int, test: np.void) -> int:
    """NO_VALUE, LOW or HIGH: the link that a value with this key takes at a threshold test."""
    if key == NO_VALUE:
        return NO_VALUE
    return HIGH if NO_VALUE < test["last_low_key"] < key else LOW


@inline
def sure_keys(test: np.void) -> tuple[int, int]:
    """Numbers with keys up to the first go low, and from the second high."""
    if test["last_low_key"] == NO_VALUE:
        return UNLIMITED, UNLIMITED
    if test["is_refined"]:
        return test["first_bin"] - 1, test["last_bin"] + 1
    return test["last_low_key"], test["first_high_key"]


@inline
def short_midpoint(low: float, high: float) -> float:
    """The midpoint, less the decimals that move it by under a thousandth of the gap."""
    middle = low / 2 + high / 2
    if not low <= middle < high:  # neighbouring floats
        return low
    if not 1e-18 < high - low < 1e24:  # powers of ten are exact up to 1e22
        return middle
    decimals = 3 - math.floor(math.log10(high - low))
    scale = 10.0 ** abs(decimals)
    short = np.rint(middle * scale) / scale if decimals > 0 else np.rint(middle / scale) * scale
    return short + 0.0 if low <= short < high else middle


@inline
def threshold_of(attribute: np.void, test: np.void, levels: np.ndarray) -> float:
    """The number that a test compares with; NaN for a test of categories."""
    if not has_threshold(attribute):
        return np.nan
    low, high = test["last_low_key"], test["first_high_key"]
    if low == NO_VALUE:
        return ANY_NUMBER
    if test["is_refined"]:
        return test["refined_threshold"]
    first = attribute["first_level"] - 1
    if attribute["style"] == BIN_EDGE or is_binned(attribute):
        return levels[first + _middle_key(test)]
    return short_midpoint(levels[first + low], levels[first + high])
