"""Choose the attribute that splits a node."""

import math

import numpy as np

from id3core.tree.grow import counting
from id3core.tree.grow.categories import split_multiway, split_subsets
from id3core.tree.grow.sample import MULTIWAY, NARROW, THRESHOLD, Sample
from id3core.tree.grow.thresholds import split_threshold
from id3core.tree.grow.workspace import (
    GAIN_RATIO,
    GUARDED_GAIN_RATIO,
    Group,
    Least,
    Rules,
    Workspace,
)
from id3core.tree.impurity import Measure, impurity, x_log_x
from id3core.tree.jit import inline
from id3core.tree.nodes import LEAF, TIE

# C4.5 lets a test's gain fall this far below the average.
GUARD_SLACK = 1e-3

# Sorting a row costs about as much as scanning this many table cells.
CELLS_PER_SORTED_ROW = 32


@inline
def bit(attribute: int) -> int:
    """An attribute's place in a set of spent ones. Those past the 63rd are simply always tried."""
    return 1 << attribute if attribute < 63 else 0


@inline
def _apply_guard(tests: np.ndarray) -> int:
    """C4.5's choice: the best gain ratio among the tests with at least the average gain."""
    total, n_tests = 0.0, 0
    for test in tests:
        if not math.isnan(test["merit"]):
            total += test["gain"] - test["penalty"]
            n_tests += 1
    best, best_merit = LEAF, -np.inf
    for index in range(len(tests) if n_tests else 0):
        test = tests[index]
        if test["gain"] - test["penalty"] < total / n_tests - GUARD_SLACK:
            test["merit"] = np.nan
        if test["merit"] > best_merit + TIE:
            best, best_merit = index, test["merit"]
    return best


@inline
def _count_if_worthwhile(sample: Sample, group: Group, spent: int, work: Workspace) -> bool:
    """Fill the narrow attributes' tables, unless sorting so few rows is quicker."""
    n_columns = n_keys = 0
    for index in range(len(sample.attributes)):
        attribute = sample.attributes[index]
        counted = (attribute["list"] == NARROW) & (spent & bit(index) == 0)
        work.columns[n_columns] = attribute["column"]
        n_columns, n_keys = n_columns + counted, n_keys + counted * attribute["n_keys"]
    if n_keys * group.n_classes > CELLS_PER_SORTED_ROW * group.n_rows * n_columns:
        return False
    counting.count_narrow(sample, group, work.columns[:n_columns], work)
    return True


@inline
def _best_test(
    sample: Sample,
    index: int,
    least: Least,
    measure: Measure,
    group: Group,
    tabled: bool,
    work: Workspace,
) -> tuple[float, float, int, int]:
    """Search one attribute. Returns what `split_threshold` does: no branches if it is spent."""
    attribute, test = sample.attributes[index], work.tests[index]
    links, classes = work.links[attribute["first_link"] :], work.classes[: group.n_classes]
    entries = sample.lists[attribute["list"], group.start : group.start + group.n_rows]
    in_table = tabled and attribute["list"] == NARROW
    first_cell = sample.first_key[attribute["column"]] * len(classes)
    if attribute["list"] == NARROW and not tabled:
        counting.sort_narrow(entries, sample.codes, attribute["column"], work.entries)
        entries = work.entries[: group.n_rows]

    if attribute["style"] >= THRESHOLD:
        labels, weights, sizes = sample.labels, sample.weights, sample.weights[:0]
        if in_table:
            cells = slice(first_cell, first_cell + attribute["n_keys"] * len(classes))
            labels, weights, sizes = work.cell_labels, work.table[cells], work.row_table[cells]
            n_entries = counting.cells_as_entries(weights, classes, work.entries, labels)
            entries = work.entries[:n_entries]
        return split_threshold(
            entries, labels, weights, sizes, classes, work.rank_of_class,
            group, measure, least, test, links,
        )  # fmt: skip

    if in_table:
        n_values = counting.values_from_table(
            first_cell, attribute["n_keys"], len(classes), len(sample.weights) > 0, links, work
        )
    else:
        n_values = counting.values_from_entries(entries, sample, len(classes), links, work)
    if n_values < 2:
        return 0.0, 0.0, 0, 0
    test["n_links"], values = n_values, work.values[:n_values]
    if attribute["style"] == MULTIWAY:
        found = split_multiway(values, work.table, classes, measure, least, links)
    else:
        found = split_subsets(
            values, work.table, classes, group, measure, least, links, work.entries
        )
    return found[0], found[1], max(found[2], 1), 1


@inline
def choose_attribute(
    sample: Sample,
    rules: Rules,
    measure: Measure,
    group: Group,
    max_branches: int,
    spent: int,
    thorough: bool,
    work: Workspace,
) -> tuple[int, int]:
    """Leave each attribute's best test in `work.tests`, and return the winner, or LEAF.

    `spent` is the set of attributes that can split neither this node nor any below it; it is
    returned with any more. Unless `thorough`, stop at a test that no later one could beat.
    """
    for rank in range(group.n_classes):
        work.rank_of_class[work.classes[rank]["label"]] = rank
    tabled = _count_if_worthwhile(sample, group, spent, work)

    before = impurity(measure, group.weight, group.terms)
    unsplit = x_log_x(measure, group.weight)
    perfect = 1.0 if rules.criterion == GAIN_RATIO else before / group.weight
    guarded = rules.criterion == GUARDED_GAIN_RATIO
    best, best_merit = LEAF, -np.inf
    for index in range(len(sample.attributes)):
        test = work.tests[index]
        test["gain"] = test["merit"] = np.nan
        if spent & bit(index):
            continue
        after, spread, n_branches, n_cuts = _best_test(
            sample, index, rules.least, measure, group, tabled, work
        )
        if n_branches == 0:
            spent |= bit(index)
        if not 2 <= n_branches <= max_branches:
            continue

        test["n_branches"] = n_branches
        test["gain"] = max(before - after, 0.0) / group.weight
        test["penalty"] = math.log2(n_cuts) / group.weight if guarded and n_cuts > 1 else 0.0
        test["split_information"] = max((unsplit - spread) / group.weight, TIE)
        merit = test["gain"] - test["penalty"]
        if merit <= rules.min_gain + TIE:
            continue
        if rules.criterion >= GAIN_RATIO:
            merit /= test["split_information"]
        test["merit"] = merit
        if merit > best_merit + TIE:
            best, best_merit = index, merit
            if merit >= perfect - TIE / 2 and not (thorough or guarded):
                break
    return _apply_guard(work.tests) if guarded else best, spent
