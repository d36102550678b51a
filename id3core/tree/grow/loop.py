"""The grower's loop: take an open node, choose its test, and open its children."""

from typing import NamedTuple

import numpy as np

from id3core.tree.entries import key_of, pack, row_of
from id3core.tree.grow.counting import count_classes
from id3core.tree.grow.partition import partition
from id3core.tree.grow.sample import THRESHOLD, Sample
from id3core.tree.grow.search import bit, choose_attribute
from id3core.tree.grow.thresholds import threshold_of
from id3core.tree.grow.workspace import UNLIMITED, Rules, Workspace
from id3core.tree.impurity import Measure
from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import LEAF

OUT_OF_LINKS = -1

# Where a node's rows are in each list, and the set of attributes that cannot split them.
SPAN = np.dtype([("start", "i4"), ("n_rows", "i4"), ("depth", "i8"), ("spent", "i8")], align=True)


class Growth(NamedTuple):
    """What all threads share. Each writes only to its own slots and its own rows."""

    nodes: np.ndarray
    spans: np.ndarray
    links: np.ndarray
    spare: np.ndarray
    branch_at: np.ndarray
    branch_of_row: np.ndarray  # empty when no attribute is wide
    links_per_slot: int
    total_weight: float
    step_rows: int  # the working is kept for nodes with this many rows…
    step_depth: int  # …above this depth


@inline
def _push(heap: np.ndarray, size: int, entry: int) -> None:
    while size and heap[(size - 1) // 2] < entry:
        heap[size] = heap[(size - 1) // 2]
        size = (size - 1) // 2
    heap[size] = entry


@inline
def _pop(heap: np.ndarray, size: int) -> int:
    """Take the greatest entry from a heap, of which `size` will remain."""
    greatest, hole, child = heap[0], 0, 1
    while child < size:
        child += child + 1 < size and heap[child + 1] > heap[child]
        if heap[child] <= heap[size]:
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = heap[size]
    return greatest


@inline
def _keep_steps(sample: Sample, tests: np.ndarray, steps: np.ndarray) -> None:
    for index in range(len(tests)):
        attribute, test, step = sample.attributes[index], tests[index], steps[index]
        step["gain"], step["merit"] = test["gain"], test["merit"]
        step["penalty"] = step["split_information"] = step["threshold"] = np.nan
        if not np.isnan(test["gain"]):
            step["penalty"], step["split_information"] = test["penalty"], test["split_information"]
            if attribute["style"] >= THRESHOLD:
                step["threshold"] = threshold_of(attribute, test, sample.levels)


@kernel
def grow_nodes(
    sample: Sample,
    rules: Rules,
    measure: Measure,
    growth: Growth,
    work: Workspace,
    roots: np.ndarray,
    slot: int,
    end_slot: int,
    descend: bool,
) -> int:
    """Split `roots`, and their descendants too if `descend`, into the slots from `slot` on.

    Nodes are taken depth first. Under `max_leaves` each waits in a heap instead, and the one
    whose test removes the most impurity goes next. Returns the number of steps kept.
    """
    next_link, end_link = slot * growth.links_per_slot, end_slot * growth.links_per_slot
    n_open = n_waiting = n_steps = 0
    n_leaves = 1
    for root in roots:
        work.stack[n_open] = root
        n_open += 1
    while n_open or (n_waiting and n_leaves < rules.max_leaves):
        promised = UNLIMITED
        if n_open:
            n_open -= 1
            index = np.int64(work.stack[n_open])
        else:
            n_waiting -= 1
            entry = _pop(work.heap, n_waiting)
            promised, index = key_of(entry), np.int64(UNLIMITED - row_of(entry))

        node, span = growth.nodes[index], growth.spans[index]
        start, depth = np.int64(span["start"]), span["depth"]
        rows = sample.lists[0, start : start + span["n_rows"]]
        group, majority = count_classes(rows, start, sample.weights, measure, work.classes)
        node["attribute"], node["majority"], node["n_children"] = LEAF, majority, 0
        max_branches = rules.max_leaves - n_leaves + 1
        too_small = group.n_rows < 2 * rules.least.rows
        if group.n_classes == 1 or too_small or depth >= rules.max_depth or max_branches < 2:
            continue
        keep_steps = group.n_rows >= growth.step_rows and depth < growth.step_depth
        chosen, spent = choose_attribute(
            sample, rules, measure, group, max_branches, span["spent"], keep_steps, work
        )
        if chosen == LEAF:
            continue

        attribute, test = sample.attributes[chosen], work.tests[chosen]
        if rules.max_leaves < UNLIMITED:
            # Whole numbers, so that rounding noise cannot part equals: the older node goes first.
            worth = int(test["gain"] * group.weight / growth.total_weight * 2**26 + 0.5)
            if worth < promised:  # newly seen, or its earlier test no longer fits
                _push(work.heap, n_waiting, pack(worth, UNLIMITED - index))
                n_waiting += 1
                continue
        if next_link + test["n_links"] > end_link:
            return OUT_OF_LINKS
        if keep_steps:
            work.step_nodes[n_steps] = index
            _keep_steps(sample, work.tests, work.steps[n_steps])
            n_steps += 1

        node["attribute"], node["threshold"] = chosen, np.nan
        if attribute["style"] >= THRESHOLD:
            node["threshold"] = threshold_of(attribute, test, sample.levels)
        node["first_child"], node["n_children"] = slot, test["n_branches"]
        node["first_link"], node["n_links"] = next_link, test["n_links"]
        for link in range(test["n_links"]):
            growth.links[next_link] = work.links[attribute["first_link"] + link]
            next_link += 1

        partition(sample, group, chosen, work, growth.spare, growth.branch_at, growth.branch_of_row)
        if attribute["style"] < THRESHOLD and test["n_links"] == test["n_branches"]:
            spent |= bit(chosen)
        first = 0
        for end in work.cursor[: test["n_branches"]]:
            child = growth.spans[slot]
            child["start"], child["n_rows"], child["depth"] = start + first, end - first, depth + 1
            child["spent"] = spent
            if descend:
                work.stack[n_open] = slot
                n_open += 1
            first, slot = end, slot + 1
        n_leaves += test["n_branches"] - 1
    return n_steps
