"""Choose the attribute that splits a node."""

import math

import numpy as np

from id3core.tree.grow import counting
from id3core.tree.grow.categories import split_multiway, split_subsets
from id3core.tree.grow.chance import chance_share
from id3core.tree.grow.records import EXHAUSTED, ActiveNode, GrowthSettings, Split
from id3core.tree.grow.running_impurity import weighted_impurity, x_log_x
from id3core.tree.grow.sample import MULTIWAY, RANK, Sample, has_threshold, is_narrow
from id3core.tree.grow.thresholds import link_each_rank, split_threshold
from id3core.tree.grow.workspace import Workspace
from id3core.tree.jit import inline
from id3core.tree.nodes import LEAF, TIE

# C4.5 lets a test's gain fall this far below the average.
GUARD_SLACK = 1e-3

# Sorting a row costs about as much as scanning this many table cells.
CELLS_PER_SORTED_ROW = 32


@inline
def choose_attribute(
    sample: Sample,
    settings: GrowthSettings,
    node: ActiveNode,
    span: np.void,
    max_branches: int,
    has_tables: bool,
    tries_all: bool,
    work: Workspace,
) -> int:
    """Leave each attribute's best test in `work.tests`, and return the winner, or LEAF.

    Attributes that prove exhausted are marked in `span`. Unless `tries_all`, the search stops at a
    test that no later one could beat.
    """
    criterion = settings.criterion
    for rank in range(node.n_classes):
        work.rank_of_class[work.classes[rank]["label"]] = rank
    impurity = weighted_impurity(node.measure, node.weight, node.terms)
    size_term = x_log_x(node.measure, node.weight)
    unbeatable = 1.0 if criterion.is_ratio else impurity / node.weight

    best, best_merit = LEAF, -np.inf
    for index in range(len(sample.attributes)):
        test = work.tests[index]
        test["gain"] = test["merit"] = np.nan
        test["chance_share"] = 0.0
        if span["exhausted"] & bit_of(index):
            continue
        split = _best_split(sample, index, node, has_tables, work)
        if split.is_exhausted:
            span["exhausted"] |= bit_of(index)
        if not 2 <= split.n_branches <= max_branches:
            continue
        test["n_branches"] = split.n_branches
        test["gain"] = max(impurity - split.impurity, 0.0) / node.weight
        test["split_information"] = max((size_term - split.size_terms) / node.weight, TIE)
        _set_merit(test, settings, split.n_cuts, node.weight)
        if test["merit"] > best_merit + TIE:
            best, best_merit = index, test["merit"]
            if best_merit >= unbeatable - TIE / 2 and not (tries_all or criterion.is_guarded):
                break
    return _guarded_choice(work.tests) if criterion.is_guarded else best


@inline
def bit_of(attribute: int) -> int:
    """An attribute's place in a set of exhausted ones. Those past the 63rd are always tried."""
    return 1 << attribute if attribute < 63 else 0


@inline
def _set_merit(test: np.void, settings: GrowthSettings, n_cuts: int, weight: float) -> None:
    """The merit is the number that the criterion compares. It stays NaN if the test is barred."""
    criterion = settings.criterion
    test["penalty"] = test["chance_share"] * test["gain"]
    if criterion.is_guarded and n_cuts > 1:
        test["penalty"] = math.log2(n_cuts) / weight
    gain = test["gain"] - test["penalty"]
    if test["chance_share"] < 1 and gain > settings.min_gain + TIE:
        test["merit"] = gain / test["split_information"] if criterion.is_ratio else gain


@inline
def _guarded_choice(tests: np.ndarray) -> int:
    """C4.5's choice: the best merit among the tests with at least the average gain."""
    total, n_tests = 0.0, 0
    for test in tests:
        if not math.isnan(test["merit"]):
            total += test["gain"] - test["penalty"]
            n_tests += 1
    if n_tests == 0:
        return LEAF
    best, best_merit = LEAF, -np.inf
    for index in range(len(tests)):
        test = tests[index]
        if test["gain"] - test["penalty"] < total / n_tests - GUARD_SLACK:
            test["merit"] = np.nan
        if test["merit"] > best_merit + TIE:
            best, best_merit = index, test["merit"]
    return best


@inline
def count_if_worthwhile(sample: Sample, node: ActiveNode, exhausted: int, work: Workspace) -> bool:
    """Fill the narrow attributes' count tables, unless sorting so few rows is quicker."""
    n_columns = n_keys = 0
    for index in range(len(sample.attributes)):
        attribute = sample.attributes[index]
        # Arithmetic in place of an `if`, which the processor could not predict.
        is_counted = is_narrow(attribute) & (exhausted & bit_of(index) == 0)
        work.columns[n_columns] = attribute["column"]
        n_columns += is_counted
        n_keys += is_counted * attribute["n_keys"]
    if n_keys * node.n_classes > CELLS_PER_SORTED_ROW * node.n_rows * n_columns:
        return False
    counting.count_narrow(sample, node, work.columns[:n_columns], work)
    return True


@inline
def _best_split(
    sample: Sample, index: int, node: ActiveNode, has_tables: bool, work: Workspace
) -> Split:
    """Search one attribute, from its count table if it has one, or else from its sorted rows."""
    attribute, test = sample.attributes[index], work.tests[index]
    links = work.links[attribute["first_link"] :]
    if has_threshold(attribute) or attribute["style"] == RANK:
        items = counting.items_in_order(sample, attribute, node, has_tables, work)
        split = split_threshold(items, node, test, links, work)
        if attribute["style"] == RANK and not split.is_exhausted:
            link_each_rank(attribute, test, links)
        return split

    if has_tables and is_narrow(attribute):
        n_values = counting.values_from_table(sample, attribute, node, links, work)
    else:
        items = counting.rows_in_order(sample, attribute, node, work)
        n_values = counting.values_from_rows(sample, items.entries, node, links, work)
    if n_values < 2:
        return EXHAUSTED
    test["n_links"] = n_values
    if attribute["is_discounted"]:
        test["chance_share"] = chance_share(sample, work.values[:n_values], node, work)
    if attribute["style"] == MULTIWAY:
        return split_multiway(work.values[:n_values], node, links, work)
    return split_subsets(work.values[:n_values], node, links, work)
