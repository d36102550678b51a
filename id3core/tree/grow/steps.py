"""Keep what the search found at a node, for the `steps` export, and bound how much is kept."""

import math

import numpy as np

from id3core.tree.entries import key_of, row_of, weight_of
from id3core.tree.grow.counting import SortedItems, items_in_order
from id3core.tree.grow.keys import THRESHOLD_LINKS
from id3core.tree.grow.records import UNLIMITED, ActiveNode, KeptNodes
from id3core.tree.grow.refining import items_within_bins
from id3core.tree.grow.sample import THRESHOLD, Sample, has_threshold, is_regression
from id3core.tree.grow.thresholds import link_key, threshold_of
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline, spliced
from id3core.tree.nodes import MOST_KEPT_VALUES

# Steps are kept for every node of a table with up to this many cells. For a larger table they
# are kept for the top levels' nodes that hold a given part of the rows.
ALL_STEPS_CELLS = 100_000
STEP_LEVELS, STEP_PARTS = 6, 32

# Branch counts take far more room and time, so their limits are lower.
ALL_BRANCHES_ROWS = 1000
BRANCH_LEVELS = 3
MOST_BRANCH_COUNTS = 100_000

NO_NODES = KeptNodes(min_rows=0, levels=0, room=0)


def nodes_with_steps(sample: Sample) -> KeptNodes:
    n_rows = sample.n_rows
    if n_rows * len(sample.attributes) <= ALL_STEPS_CELLS:
        return KeptNodes(0, UNLIMITED, room=n_rows)
    return KeptNodes(math.ceil(n_rows / STEP_PARTS), STEP_LEVELS, room=STEP_LEVELS * STEP_PARTS)


def nodes_with_branches(sample: Sample) -> KeptNodes:
    """As many as cannot have more than MOST_BRANCH_COUNTS between them."""
    n_rows, attributes = sample.n_rows, sample.attributes
    n_links = sum(
        min(n_keys, MOST_KEPT_VALUES) if style < THRESHOLD else THRESHOLD_LINKS
        for style, n_keys in zip(
            attributes["style"].tolist(), attributes["n_keys"].tolist(), strict=True
        )
    )
    n_nodes = MOST_BRANCH_COUNTS // max(n_links * sample.n_classes, 1)
    if n_rows <= min(n_nodes, ALL_BRANCHES_ROWS):
        return KeptNodes(0, UNLIMITED, room=MOST_BRANCH_COUNTS)
    # The root is one node, and each further level has at most STEP_PARTS that are large enough.
    levels = min(math.ceil(n_nodes / STEP_PARTS), BRANCH_LEVELS)
    return KeptNodes(math.ceil(n_rows / STEP_PARTS), levels, room=MOST_BRANCH_COUNTS)


@inline
def is_kept(kept: KeptNodes, span: np.void) -> bool:
    return span["n_rows"] >= kept.min_rows and span["depth"] < kept.levels


@inline
def keep_steps(sample: Sample, slot: int, work: Workspace) -> None:
    """Record the figures of each attribute's best test."""
    progress = work.progress[0]
    work.step_nodes[progress["n_steps"]] = slot
    for index in range(len(work.tests)):
        test, step = work.tests[index], work.steps[progress["n_steps"], index]
        step["gain"], step["merit"] = test["gain"], test["merit"]
        step["penalty"] = step["split_information"] = step["threshold"] = np.nan
        if not np.isnan(test["gain"]):
            step["penalty"], step["split_information"] = test["penalty"], test["split_information"]
            step["threshold"] = threshold_of(sample.attributes[index], test, sample.levels)
    progress["n_steps"] += 1


@spliced
def keep_branches(
    sample: Sample, slot: int, node: ActiveNode, has_tables: bool, work: Workspace
) -> None:
    """Record how each attribute's best test divides the node's rows."""
    progress = work.progress[0]
    first = end = progress["n_branch_counts"]
    for index in range(len(work.tests)):
        test = work.tests[index]
        if np.isnan(test["gain"]) or test["n_links"] > MOST_KEPT_VALUES:
            continue
        if test["is_refined"]:
            items = items_within_bins(sample, index, node, work)
        else:
            items = items_in_order(sample, sample.attributes[index], node, has_tables, work)
        counts = work.branch_counts[end : end + test["n_links"] * node.n_classes]
        _count_by_link(sample, index, items, node, counts, work)
        for cell in range(len(counts)):
            work.branch_counts[end] = counts[cell]
            end += counts[cell]["rows"] > 0  # an empty one is written over
    kept = work.branch_nodes[progress["n_branch_nodes"]]
    kept["slot"], kept["first"], kept["end"] = slot, first, end
    progress["n_branch_counts"] = end
    progress["n_branch_nodes"] += 1


@inline
def _count_by_link(
    sample: Sample,
    index: int,
    items: SortedItems,
    node: ActiveNode,
    counts: np.ndarray,
    work: Workspace,
) -> None:
    """Fill `counts` with a record for each of the test's links and each of the node's classes."""
    attribute, test = sample.attributes[index], work.tests[index]
    links = work.links[attribute["first_link"] :]
    for place in range(test["n_links"]):
        for rank in range(node.n_classes):
            count = counts[place * node.n_classes + rank]
            count["attribute"], count["class"] = index, work.classes[rank]["label"]
            count["key"], count["branch"] = links[place]["key"], links[place]["branch"]
            count["rows"], count["weight"], count["mean"] = 0, 0.0, 0.0
    place = 0
    for entry in items.entries:
        key = link_key(key_of(entry), test) if has_threshold(attribute) else key_of(entry)
        while links[place]["key"] != key:  # items and links are both in key order
            place += 1
        item = row_of(entry)
        count = counts[place * node.n_classes + work.rank_of_class[items.labels[item]]]
        count["rows"] += int(weight_of(items.n_rows, item))
        count["weight"] += weight_of(items.weights, item)
        if is_regression(sample):
            count["mean"] += items.amounts[item]
    for count in counts:
        if is_regression(sample) and count["rows"]:  # so far it holds the standardised sum
            mean_z = count["mean"] / count["weight"]
            count["mean"] = node.targets.mean + mean_z * math.sqrt(node.targets.variance)
