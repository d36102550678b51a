"""Look for a binned attribute's threshold within its bins.

Attributes compete by their bins' edges. The winner's threshold is then *refined*: it moves to the
best place within the two bins that meet at it. So a sharp rule is still found exactly. Where no
edge can split a node, all of its bins are searched like that, so no rows become inseparable.
"""

import math

import numpy as np

from id3core.tree.entries import key_of, pack, row_of, sort_entries, weight_of
from id3core.tree.grow.counting import SortedItems
from id3core.tree.grow.keys import BY_CLASS
from id3core.tree.grow.records import ActiveNode, Split
from id3core.tree.grow.sample import Sample
from id3core.tree.grow.thresholds import short_midpoint, split_threshold
from id3core.tree.grow.workspace import (
    FIRST_EDGE_LUMP,
    HIGHER_LUMP,
    LAST_EDGE_LUMP,
    LOWER_LUMP,
    MISSING_LUMP,
    N_LUMPS,
    Items,
    Workspace,
)
from id3core.tree.jit import inline, spliced
from id3core.tree.nodes import NO_VALUE
from id3core.tree.prefetch import FAR_AHEAD, prefetch


@spliced
def refine_threshold(sample: Sample, index: int, node: ActiveNode, work: Workspace) -> None:
    test = work.tests[index]
    if not test["is_refined"] and test["last_low_key"] != NO_VALUE:
        test["first_bin"], test["last_bin"] = test["last_low_key"], test["first_high_key"]
        _split_within_bins(sample, index, node, work)


@spliced
def split_within_all_bins(
    sample: Sample, index: int, by_bin: SortedItems, node: ActiveNode, work: Workspace
) -> Split:
    test = work.tests[index]
    test["first_bin"] = max(key_of(by_bin.entries[0]), NO_VALUE + 1)
    test["last_bin"] = max(key_of(by_bin.entries[-1]), NO_VALUE + 1)
    return _split_within_bins(sample, index, node, work)


@inline
def _split_within_bins(sample: Sample, index: int, node: ActiveNode, work: Workspace) -> Split:
    test, links = work.tests[index], work.links[sample.attributes[index]["first_link"] :]
    split = split_threshold(items_within_bins(sample, index, node, work), node, test, links, work)
    test["is_refined"] = True
    if not split.is_exhausted and test["last_low_key"] != NO_VALUE:
        levels = work.items.levels
        low, high = levels[test["last_low_key"] - 1], levels[test["first_high_key"] - 1]
        test["refined_threshold"] = short_midpoint(low, high)
    return split


@inline
def items_within_bins(sample: Sample, index: int, node: ActiveNode, work: Workspace) -> SortedItems:
    """The node's rows by their numbers, with those outside the test's bins lumped together."""
    attribute, test, items = sample.attributes[index], work.tests[index], work.items
    edges = sample.levels[attribute["first_level"] :]
    _start_lumps(edges, test["first_bin"], test["last_bin"], node, work)
    n_items = _gather(sample, attribute, test["first_bin"], test["last_bin"], node, work)
    entries = items.entries[: _sort_items(items, n_items)]
    return SortedItems(entries, items.labels, items.amounts, items.weights, items.n_rows)


@inline
def _start_item(items: Items, item: int, label: int, number: float) -> None:
    items.labels[item], items.numbers[item] = label, number
    items.amounts[item] = items.weights[item] = items.n_rows[item] = 0.0


@inline
def _start_lumps(
    edges: np.ndarray, first_bin: int, last_bin: int, node: ActiveNode, work: Workspace
) -> None:
    """Bins count from 1. A common number is always an edge, and a lump saves sorting its rows."""
    first_edge, last_edge = edges[first_bin - 1], edges[last_bin - 1]
    below, above = edges[max(first_bin - 2, 0)], np.nextafter(last_edge, np.inf)
    for rank in range(node.n_classes):
        label, first = work.classes[rank]["label"], rank * N_LUMPS
        _start_item(work.items, first + MISSING_LUMP, label, np.nan)
        _start_item(work.items, first + LOWER_LUMP, label, below)
        _start_item(work.items, first + HIGHER_LUMP, label, above)
        _start_item(work.items, first + FIRST_EDGE_LUMP, label, first_edge)
        _start_item(work.items, first + LAST_EDGE_LUMP, label, last_edge)


@inline
def _gather(
    sample: Sample,
    attribute: np.void,
    first_bin: int,
    last_bin: int,
    node: ActiveNode,
    work: Workspace,
) -> int:
    """Add each row to a lump, or to an item of its own. Returns how many items there are."""
    items, numbers = work.items, sample.numbers[attribute["numbers_row"]]
    rows, column = sample.lists[BY_CLASS, node.start :], np.uint64(attribute["column"])
    n_items, first = N_LUMPS * node.n_classes, 0
    for rank in range(node.n_classes):
        present, lumps = work.classes[rank], rank * N_LUMPS
        for i in range(first, present["end"]):
            coming = row_of(rows[np.uint64(min(i + FAR_AHEAD, node.n_rows - 1))])
            prefetch(sample.codes, coming, attribute["column"])
            row = row_of(rows[np.uint64(i)])
            key = np.int64(sample.codes[row, column])
            item = lumps + _lump_outside(key, last_bin)
            if (first_bin <= key) & (key <= last_bin):
                if numbers[row] == items.numbers[FIRST_EDGE_LUMP]:
                    item = lumps + FIRST_EDGE_LUMP
                elif numbers[row] == items.numbers[LAST_EDGE_LUMP]:
                    item = lumps + LAST_EDGE_LUMP
                else:
                    item, n_items = n_items, n_items + 1
                    _start_item(items, item, present["label"], numbers[row])
            items.amounts[np.uint64(item)] += weight_of(sample.amounts, row)
            items.weights[np.uint64(item)] += weight_of(sample.weights, row)
            items.n_rows[np.uint64(item)] += 1
        first = present["end"]
    return n_items


@inline
def _lump_outside(key: int, last_bin: int) -> int:
    if key == NO_VALUE:
        return MISSING_LUMP
    return HIGHER_LUMP if key > last_bin else LOWER_LUMP


@inline
def _sort_items(items: Items, n_items: int) -> int:
    """Give each item that has rows an entry, whose number is levels[key − 1]; return how many."""
    n_entries = n_levels = 0
    for item in range(n_items):
        if items.n_rows[item] > 0:
            items.entries[n_entries], items.levels[n_levels] = item, items.numbers[item]
            n_entries += 1
            n_levels += not math.isnan(items.numbers[item])
    entries, levels = items.entries[:n_entries], items.levels[:n_levels]
    sort_entries(levels)
    for place, item in enumerate(entries):
        number = items.numbers[item]
        key = NO_VALUE if math.isnan(number) else np.searchsorted(levels, number) + 1
        entries[place] = pack(key, item)
    sort_entries(entries)
    return n_entries
