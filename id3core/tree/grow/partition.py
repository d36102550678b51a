"""Move a node's rows into its branches, keeping every list sorted within each."""

import numpy as np

from id3core.tree.entries import key_of, row_of
from id3core.tree.grow.records import ActiveNode
from id3core.tree.grow.sample import BY_CLASS, Sample, has_threshold, is_narrow
from id3core.tree.grow.thresholds import link_key
from id3core.tree.grow.workspace import Growth, Workspace
from id3core.tree.jit import inline
from id3core.tree.nodes import HIGH, NO_VALUE
from id3core.tree.prefetch import AHEAD, prefetch

# A row takes less time here than in counting, so it is asked for earlier.
FAR_AHEAD = 4 * AHEAD


@inline
def partition(
    sample: Sample, node: ActiveNode, chosen: int, growth: Growth, work: Workspace
) -> None:
    """Afterwards `work.branch_ends` holds where each branch ends, counted from the node's start."""
    ends = work.branch_ends[: work.tests[chosen]["n_branches"]]
    _assign_branches(sample, node, chosen, ends, growth, work)
    span = slice(node.start, node.start + node.n_rows)
    by_class, spare = sample.lists[BY_CLASS, span], growth.spare[span]
    if len(growth.branch_of_row) == 0:  # there is just one list, so a row's place in it will do
        _sort_by_branch(by_class, growth.branch_at[span], False, ends, spare)
        return
    _sort_by_branch(by_class, growth.branch_of_row, True, ends, spare)
    for attribute in sample.attributes:
        if not is_narrow(attribute):
            entries = sample.lists[attribute["list"], span]
            _sort_by_branch(entries, growth.branch_of_row, True, ends, spare)


@inline
def _assign_branches(
    sample: Sample, node: ActiveNode, chosen: int, ends: np.ndarray, growth: Growth, work: Workspace
) -> None:
    """Note the branch of each row, and where each branch will end."""
    attribute, test = sample.attributes[chosen], work.tests[chosen]
    links = work.links[attribute["first_link"] : attribute["first_link"] + test["n_links"]]
    narrow, is_cut = is_narrow(attribute), has_threshold(attribute)
    if not is_cut:
        for link in links:
            work.branch_of_key[link["key"]] = link["branch"]

    span = slice(node.start, node.start + node.n_rows)
    entries, branch_at = sample.lists[attribute["list"], span], growth.branch_at[span]
    column = np.uint64(attribute["column"])
    ends[:] = 0
    for i in range(len(entries)):
        if narrow and i + FAR_AHEAD < len(entries):
            prefetch(sample.codes, row_of(entries[i + FAR_AHEAD]), attribute["column"])
        row = row_of(entries[i])
        key = np.int64(sample.codes[row, column]) if narrow else key_of(entries[i])
        branch_at[i] = _threshold_branch(key, test, links) if is_cut else work.branch_of_key[key]
        ends[branch_at[i]] += 1
        if len(growth.branch_of_row):
            growth.branch_of_row[row] = branch_at[i]
    for branch in range(1, len(ends)):
        ends[branch] += ends[branch - 1]


@inline
def _threshold_branch(key: int, test: np.void, links: np.ndarray) -> int:
    if key == NO_VALUE:
        return links[0]["branch"]
    return int(link_key(key, test) == HIGH)


@inline
def _sort_by_branch(
    entries: np.ndarray, branches: np.ndarray, by_row: bool, ends: np.ndarray, spare: np.ndarray
) -> None:
    """A stable counting sort. Each of `ends` goes back to its branch's start, and returns."""
    for branch in range(len(ends) - 1, 0, -1):
        ends[branch] = ends[branch - 1]
    ends[0] = 0
    for i in range(len(entries)):
        branch = branches[row_of(entries[i]) if by_row else i]
        spare[np.uint64(ends[branch])] = entries[i]
        ends[branch] += 1
    for i in range(len(entries)):
        entries[i] = spare[i]
