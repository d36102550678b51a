"""Move a node's rows into its branches, keeping every list sorted within each."""

import numpy as np

from id3core.tree.entries import key_of, row_of
from id3core.tree.grow.sample import NARROW, THRESHOLD, Sample
from id3core.tree.grow.workspace import Group, Workspace
from id3core.tree.jit import inline
from id3core.tree.nodes import NO_VALUE
from id3core.tree.prefetch import AHEAD, prefetch


@inline
def _threshold_branch(key: int, test: np.void, links: np.ndarray) -> int:
    if key == NO_VALUE:
        return links[0]["branch"]
    return int(NO_VALUE < test["last_low_key"] < key)


@inline
def _deal(
    entries: np.ndarray, branches: np.ndarray, by_row: bool, cursor: np.ndarray, spare: np.ndarray
) -> None:
    """A stable sort by branch, which moves each branch's cursor from its start to its end."""
    for i in range(len(entries)):
        branch = branches[row_of(entries[i]) if by_row else i]
        spare[np.uint64(cursor[branch])] = entries[i]
        cursor[branch] += 1
    for i in range(len(entries)):
        entries[i] = spare[i]


@inline
def partition(
    sample: Sample,
    group: Group,
    chosen: int,
    work: Workspace,
    spare: np.ndarray,
    branch_at: np.ndarray,
    branch_of_row: np.ndarray,
) -> None:
    """Afterwards `work.cursor` holds where each branch ends, counted from the node's start."""
    attribute, test = sample.attributes[chosen], work.tests[chosen]
    links = work.links[attribute["first_link"] : attribute["first_link"] + test["n_links"]]
    span = slice(group.start, group.start + group.n_rows)
    narrow, ordered = attribute["list"] == NARROW, attribute["style"] >= THRESHOLD
    if not ordered:
        for link in links:
            work.branch_of_key[link["key"]] = link["branch"]

    entries, branch_at = sample.lists[attribute["list"], span], branch_at[span]
    column, cursor = np.uint64(attribute["column"]), work.cursor[: test["n_branches"]]
    cursor[:] = 0
    for i in range(len(entries)):
        if narrow and i + 4 * AHEAD < len(entries):  # further ahead, as a row takes less time here
            prefetch(sample.codes, row_of(entries[i + 4 * AHEAD]), attribute["column"])
        row = row_of(entries[i])
        key = np.int64(sample.codes[row, column]) if narrow else key_of(entries[i])
        branch_at[i] = _threshold_branch(key, test, links) if ordered else work.branch_of_key[key]
        cursor[branch_at[i]] += 1
        if len(branch_of_row):
            branch_of_row[row] = branch_at[i]
    for branch in range(1, len(cursor)):
        cursor[branch] += cursor[branch - 1]

    by_row = len(branch_of_row) > 0
    for index in range(-1, len(sample.attributes) if by_row else 0):
        which = sample.attributes[index]["list"] if index >= 0 else 0
        if index >= 0 and which == NARROW:
            continue
        for branch in range(len(cursor) - 1, 0, -1):
            cursor[branch] = cursor[branch - 1]
        cursor[0] = 0
        branches = branch_of_row if by_row else branch_at
        _deal(sample.lists[which, span], branches, by_row, cursor, spare[span])
