"""The best threshold of one ordered attribute."""

import math

import numpy as np

from id3core.tree.entries import key_of, row_of, weight_of
from id3core.tree.grow.sample import BIN_EDGE
from id3core.tree.grow.workspace import Group, Least, both_are_enough
from id3core.tree.impurity import Measure, impurity, term, x_log_x
from id3core.tree.jit import inline
from id3core.tree.nodes import ANY_NUMBER, HIGH, LOW, NO_VALUE, TIE


@inline
def split_threshold(
    entries: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    sizes: np.ndarray,
    classes: np.ndarray,
    rank_of_class: np.ndarray,
    group: Group,
    measure: Measure,
    least: Least,
    test: np.void,
    links: np.ndarray,
) -> tuple[float, float, int, int]:
    """Move the entries, in key order, from the high side to the low, and keep the best cut.

    Missing values sort first. One scan takes them along to the low side, so its first cut parts
    them from all numbers; a second leaves them on the high side. Returns what the searches in
    `categories` do, and then the number of cuts that were candidates.
    """
    n_missing = 0
    while n_missing < len(entries) and key_of(entries[n_missing]) == NO_VALUE:
        n_missing += 1
    lowest, best_weight = np.inf, 0.0
    best = missing_branch = n_cuts = 0
    for scan in range(2 if n_missing else 1):
        for present in classes:
            present["low"], present["high"] = 0.0, present["weight"]
            present["low_term"], present["high_term"] = 0.0, term(measure, present["weight"])
        weight = rows = low_terms = 0.0
        high_terms = group.terms
        for i in range(scan * n_missing, len(entries) - 1):
            entry = entries[np.uint64(i)]
            row = row_of(entry)
            present, moved = classes[rank_of_class[labels[row]]], weight_of(weights, row)
            low, high = present["low"] + moved, present["high"] - moved
            low_term, high_term = term(measure, low), term(measure, high)
            low_terms += low_term - present["low_term"]
            high_terms += high_term - present["high_term"]
            present["low"], present["low_term"] = low, low_term
            present["high"], present["high_term"] = high, high_term
            weight += moved
            rows += weight_of(sizes, row)
            if key_of(entry) == key_of(entries[np.uint64(i + 1)]):
                continue
            if both_are_enough(least, group, rows, weight):
                n_cuts += 1 - scan
                remaining = impurity(measure, weight, low_terms)
                remaining += impurity(measure, group.weight - weight, high_terms)
                if remaining < lowest - TIE * group.weight:
                    lowest, best_weight, best, missing_branch = remaining, weight, i, scan
    if lowest == np.inf:
        return 0.0, 0.0, 0, 0

    test["last_low_key"], test["first_high_key"] = key_of(entries[best]), key_of(entries[best + 1])
    only_missing = best < n_missing
    n_links = 0
    if n_missing:
        links[0]["key"], links[0]["branch"] = NO_VALUE, 1 if only_missing else missing_branch
        n_links = 1
    links[n_links]["key"], links[n_links]["branch"] = LOW, 0
    links[n_links + 1]["key"], links[n_links + 1]["branch"] = HIGH, 1
    test["n_links"] = 2 if only_missing else n_links + 2
    spread = x_log_x(measure, best_weight) + x_log_x(measure, group.weight - best_weight)
    return lowest, spread, 2, max(n_cuts, 1)


@inline
def _short_midpoint(low: float, high: float) -> float:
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
    low, high = test["last_low_key"], test["first_high_key"]
    if low == NO_VALUE:
        return ANY_NUMBER
    first = attribute["first_level"] - 1
    if attribute["style"] == BIN_EDGE:
        return levels[first + (low + high - 1) // 2]
    return _short_midpoint(levels[first + low], levels[first + high])
