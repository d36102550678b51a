"""Choose the attribute that splits a node."""

import math

import numpy as np

from id3core.tree.grow import counting
from id3core.tree.grow.chance import chance_share
from id3core.tree.grow.multiway import split_multiway
from id3core.tree.grow.records import EXHAUSTED, NO_SPLIT, ActiveNode, GrowthSettings, Split
from id3core.tree.grow.refining import split_within_all_bins
from id3core.tree.grow.running_impurity import weighted_impurity, x_log_x
from id3core.tree.grow.sample import MULTIWAY, RANK, Sample, has_threshold, is_binned, is_narrow
from id3core.tree.grow.subsets import split_subsets
from id3core.tree.grow.subtraction import fill_and_keep_tables, is_large
from id3core.tree.grow.thresholds import link_each_rank, split_threshold
from id3core.tree.grow.workspace import Growth, Workspace, is_interrupted
from id3core.tree.jit import inline, spliced
from id3core.tree.nodes import LEAF, TIE

# C4.5 lets a test's gain fall this far below the average.
GUARD_SLACK = 1e-3

# Sorting a row costs about as much as scanning this many table cells.
CELLS_PER_SORTED_ROW = 32


@spliced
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

    Attributes that prove exhausted are marked in `span`. Unless `tries_all`, it leaves out tests
    that could not win.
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
        test["chance_share"], test["is_refined"] = 0.0, False
        if is_interrupted(work):
            return LEAF
        if span["exhausted"] & bit_of(index):
            continue
        split = _best_split(sample, index, node, has_tables, tries_all, work)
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


@spliced
def count_if_worthwhile(
    sample: Sample, span: np.void, node: ActiveNode, growth: Growth, work: Workspace
) -> bool:
    """Fill the narrow attributes' count tables, unless sorting so few rows is quicker."""
    if is_large(span, growth):
        fill_and_keep_tables(sample, span, node, growth, work)
        return True
    n_cells, n_columns = sample.first_key[-1] * node.n_classes, sample.codes.shape[1]
    if n_cells >= CELLS_PER_SORTED_ROW * node.n_rows * n_columns:
        return False
    counting.clear_tables(sample, node, work)
    counting.count_narrow(sample, span, work)
    return True


@spliced
def _best_split(
    sample: Sample, index: int, node: ActiveNode, has_tables: bool, tries_all: bool, work: Workspace
) -> Split:
    """Search one attribute, from its count table if it has one, or else from its sorted rows."""
    attribute, test = sample.attributes[index], work.tests[index]
    links = work.links[attribute["first_link"] :]
    if has_threshold(attribute) or attribute["style"] == RANK:
        items = counting.items_in_order(sample, attribute, node, has_tables, work)
        split = split_threshold(items, node, test, links, work)
        if is_binned(attribute) and split.is_exhausted:
            return split_within_all_bins(sample, index, items, node, work)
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
        if test["chance_share"] >= 1 and not tries_all:  # it is barred, whatever its gain
            return NO_SPLIT
    if attribute["style"] == MULTIWAY:
        return split_multiway(work.values[:n_values], node, links, work)
    return split_subsets(work.values[:n_values], node, links, work)
