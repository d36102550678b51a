"""The grower's loop: take a node, choose its test, and open its children."""

import math
from typing import NamedTuple

import numpy as np

from id3core.tree.grow import frontier
from id3core.tree.grow.partition import partition
from id3core.tree.grow.records import UNLIMITED, ActiveNode, GrowthSettings
from id3core.tree.grow.refining import refine_threshold
from id3core.tree.grow.running_impurity import Measure
from id3core.tree.grow.sample import Sample, has_threshold, is_binned, is_regression
from id3core.tree.grow.search import bit_of, choose_attribute, count_if_worthwhile
from id3core.tree.grow.steps import is_kept, keep_branches, keep_steps
from id3core.tree.grow.subtraction import hand_down_tables
from id3core.tree.grow.thresholds import sure_keys, threshold_of
from id3core.tree.grow.totals import sum_up
from id3core.tree.grow.workspace import Growth, Workspace, is_interrupted
from id3core.tree.jit import inline, kernel, spliced
from id3core.tree.nodes import LEAF, TIE

# Priorities are whole numbers, so that rounding noise cannot part equal ones. They count steps of a
# logarithm, since one outlier can make a node's squared error dwarf that of all others.
PRIORITIES_PER_DOUBLING = 2**22
MIDDLE_PRIORITY = 2**30

# What a search decides. A node that stays is a leaf, unless it waits for a later turn.
SPLIT, STAY, OUT_OF_LINKS = range(3)


class Task(NamedTuple):
    """One thread's share of the tree."""

    roots: np.ndarray  # the nodes to split
    descends: bool  # whether their descendants are split too
    first_slot: int  # new nodes go from here…
    end_slot: int  # …up to here


@kernel
def grow_nodes(
    sample: Sample,
    settings: GrowthSettings,
    measure: Measure,
    growth: Growth,
    work: Workspace,
    task: Task,
) -> bool:
    """Do the task. Returns False if it ran out of room for links."""
    progress = work.progress[0]
    progress["next_slot"], progress["n_leaves"] = task.first_slot, 1
    progress["next_link"] = task.first_slot * growth.links_per_slot
    for root in task.roots:
        frontier.add_open(work, root)

    while frontier.has_next(work, settings.max_leaves) and not is_interrupted(work):
        turn = frontier.take_next(work)
        span = growth.spans[turn.slot]
        verdict, has_its_test = SPLIT, span["n_branches"] > 0
        if not has_its_test:
            verdict = _search(sample, settings, measure, turn, growth, work, task)
        if verdict == OUT_OF_LINKS:
            return False
        if verdict == SPLIT:
            partition(sample, turn.slot, growth, work)
            _add_children(sample, turn.slot, task.descends, growth, work)
            is_deepest = span["depth"] + 1 >= settings.max_depth
            if span["has_tables"] and not is_deepest:
                hand_down_tables(sample, turn.slot, growth, work)
    return True


@spliced
def _search(
    sample: Sample,
    settings: GrowthSettings,
    measure: Measure,
    turn: frontier.Turn,
    growth: Growth,
    work: Workspace,
    task: Task,
) -> int:
    """Choose a node's test, and say what becomes of the node now."""
    node, span, progress = growth.nodes[turn.slot], growth.spans[turn.slot], work.progress[0]
    active = sum_up(sample, span, measure, settings.min_leaf, work.classes)
    if is_regression(sample):
        moments = growth.moments[turn.slot]
        moments["mean"], moments["variance"] = active.targets.mean, active.targets.variance
    node["attribute"], node["n_children"] = LEAF, 0
    max_branches = settings.max_leaves - progress["n_leaves"] + 1
    if max_branches < 2 or not _may_split(active, span, settings):
        return STAY

    keeps_steps = is_kept(growth.with_steps, span)
    has_tables = count_if_worthwhile(sample, span, active, growth, work)
    chosen = choose_attribute(
        sample, settings, active, span, max_branches, has_tables, keeps_steps, work
    )
    if chosen == LEAF:
        return STAY
    verdict, test = SPLIT, work.tests[chosen]
    if settings.max_leaves < UNLIMITED:
        priority = _priority(sample, test, active, settings, growth)
        if priority < turn.priority:  # it is new, or its test no longer fits max_leaves
            frontier.add_waiting(work, turn.slot, priority)
            verdict = STAY
            if _may_be_outgrown(work.tests):
                return STAY

    if keeps_steps:
        keep_steps(sample, turn.slot, work)
        if is_kept(growth.with_branches, span):
            keep_branches(sample, turn.slot, active, has_tables, work)
    if is_binned(sample.attributes[chosen]):
        refine_threshold(sample, chosen, active, work)
    if progress["next_link"] + test["n_links"] > task.end_slot * growth.links_per_slot:
        return OUT_OF_LINKS
    _write_test(sample, turn.slot, chosen, growth, work)
    return verdict


@inline
def _may_be_outgrown(tests: np.ndarray) -> bool:
    """Whether a test might not fit max_leaves by the node's turn, so that it is searched again."""
    for test in tests:  # noqa: SIM110, as numba lacks `any`
        if not math.isnan(test["gain"]) and test["n_branches"] > 2:
            return True
    return False


@inline
def _may_split(active: ActiveNode, span: np.void, settings: GrowthSettings) -> bool:
    is_too_small = active.n_rows < 2 * settings.min_leaf.rows
    return not (active.is_pure or is_too_small or span["depth"] >= settings.max_depth)


@inline
def _priority(
    sample: Sample, test: np.void, active: ActiveNode, settings: GrowthSettings, growth: Growth
) -> int:
    """It rises with the impurity that the test would take from the whole tree."""
    removed = test["gain"] * active.weight / settings.total_weight
    if is_regression(sample):
        removed *= active.targets.variance / growth.moments[0]["variance"]
    if test["gain"] <= TIE or removed == 0:
        return 0
    return max(int(MIDDLE_PRIORITY + math.log2(removed) * PRIORITIES_PER_DOUBLING + 0.5), 0)


@inline
def _write_test(sample: Sample, slot: int, chosen: int, growth: Growth, work: Workspace) -> None:
    node, span, progress = growth.nodes[slot], growth.spans[slot], work.progress[0]
    attribute, test = sample.attributes[chosen], work.tests[chosen]
    node["attribute"], node["threshold"] = chosen, threshold_of(attribute, test, sample.levels)
    node["first_link"], node["n_links"] = progress["next_link"], test["n_links"]
    for link in range(test["n_links"]):
        growth.links[node["first_link"] + link] = work.links[attribute["first_link"] + link]
    progress["next_link"] += test["n_links"]
    span["n_branches"] = test["n_branches"]
    if has_threshold(attribute):
        span["surely_low"], span["surely_high"] = sure_keys(test)


@inline
def _add_children(sample: Sample, slot: int, opens: bool, growth: Growth, work: Workspace) -> None:
    """Give each branch that `partition` has filled a slot and a span."""
    node, parent, progress = growth.nodes[slot], growth.spans[slot], work.progress[0]
    node["first_child"], node["n_children"] = progress["next_slot"], parent["n_branches"]
    progress["n_leaves"] += node["n_children"] - 1
    exhausted, has_a_branch_a_value = parent["exhausted"], node["n_links"] == node["n_children"]
    if has_a_branch_a_value and not has_threshold(sample.attributes[node["attribute"]]):
        exhausted |= bit_of(np.int64(node["attribute"]))
    start = 0
    for end in work.branch_ends[: node["n_children"]]:
        child = growth.spans[progress["next_slot"]]
        child["start"], child["n_rows"] = parent["start"] + start, end - start
        child["depth"], child["exhausted"] = parent["depth"] + 1, exhausted
        child["n_branches"], child["has_tables"] = 0, False
        if opens:
            frontier.add_open(work, progress["next_slot"])
        progress["next_slot"] += 1
        start = end
