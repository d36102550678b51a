"""Move a node's rows into its branches, keeping every list sorted within each."""

import numpy as np

from id3core.tree.entries import key_of, row_of
from id3core.tree.grow.keys import BY_CLASS
from id3core.tree.grow.sample import Sample, has_threshold, is_narrow
from id3core.tree.grow.workspace import Growth, Workspace, is_interrupted
from id3core.tree.jit import inline, spliced
from id3core.tree.nodes import NO_VALUE
from id3core.tree.prefetch import FAR_AHEAD, prefetch


@spliced
def partition(sample: Sample, slot: int, growth: Growth, work: Workspace) -> None:
    """Afterwards `work.branch_ends` holds where each branch ends, counted from the node's start."""
    span = growth.spans[slot]
    ends = work.branch_ends[: span["n_branches"]]
    rows = slice(span["start"], span["start"] + span["n_rows"])
    _assign_branches(sample, slot, rows, ends, growth, work)
    by_class, spare = sample.lists[BY_CLASS, rows], growth.spare[rows]
    if len(growth.branch_of_row) == 0:  # there is just one list, so a row's place in it will do
        _sort_by_branch(by_class, growth.branch_at[rows], ends, spare, by_row=False)
        return
    for entries in sample.lists:
        if not is_interrupted(work):
            _sort_by_branch(entries[rows], growth.branch_of_row, ends, spare, by_row=True)


@inline
def _assign_branches(
    sample: Sample, slot: int, rows: slice, ends: np.ndarray, growth: Growth, work: Workspace
) -> None:
    """Note the branch of each row, and where each branch will end."""
    node, span = growth.nodes[slot], growth.spans[slot]
    attribute = sample.attributes[node["attribute"]]
    links = growth.links[node["first_link"] : node["first_link"] + node["n_links"]]
    narrow, is_cut = is_narrow(attribute), has_threshold(attribute)
    for link in links:
        work.branch_of_key[link["key"]] = link["branch"]

    entries, branch_at = sample.lists[attribute["list"], rows], growth.branch_at[rows]
    column, low, high = np.uint64(attribute["column"]), span["surely_low"], span["surely_high"]
    ends[:] = 0
    for i in range(len(entries)):
        if narrow and i + FAR_AHEAD < len(entries):
            prefetch(sample.codes, row_of(entries[i + FAR_AHEAD]), attribute["column"])
        row = row_of(entries[i])
        key = np.int64(sample.codes[row, column]) if narrow else key_of(entries[i])
        if not is_cut or key == NO_VALUE:
            branch_at[i] = work.branch_of_key[key]
        elif (low < key) & (key < high):
            branch_at[i] = sample.numbers[attribute["numbers_row"], row] > node["threshold"]
        else:
            branch_at[i] = key > low
        ends[branch_at[i]] += 1
        if len(growth.branch_of_row):
            growth.branch_of_row[row] = branch_at[i]
    for branch in range(1, len(ends)):
        ends[branch] += ends[branch - 1]


@inline
def _sort_by_branch(
    entries: np.ndarray, branches: np.ndarray, ends: np.ndarray, spare: np.ndarray, by_row: bool
) -> None:
    """A stable counting sort. `ends` serves as each branch's cursor, and finishes as it began."""
    if len(ends) == 2:
        _sort_in_two(entries, branches, by_row, spare)
        return
    for branch in range(len(ends) - 1, 0, -1):
        ends[branch] = ends[branch - 1]
    ends[0] = 0
    for i in range(len(entries)):
        branch = branches[row_of(entries[i]) if by_row else i]
        spare[np.uint64(ends[branch])] = entries[i]
        ends[branch] += 1
    for i in range(len(entries)):
        entries[i] = spare[i]


@inline
def _sort_in_two(
    entries: np.ndarray, branches: np.ndarray, by_row: bool, spare: np.ndarray
) -> None:
    """Each entry is written to both sides, and then written over on the wrong one."""
    n_low = n_high = np.uint64(0)
    for i in range(len(entries)):
        entry = entries[i]
        is_high = np.uint64(branches[row_of(entry) if by_row else i])
        entries[n_low] = spare[n_high] = entry
        n_low, n_high = n_low + np.uint64(1) - is_high, n_high + is_high
    for place in range(n_high):
        entries[n_low + np.uint64(place)] = spare[place]
