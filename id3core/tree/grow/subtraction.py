"""Count only the smaller child of a large node. The larger has the rest of their parent's counts.

So large nodes keep their count tables. If each has R rows or more, and they share none, then
start // R gives each a place of its own. Weights are not subtracted, as light rows would be lost.
"""

import math

import numpy as np

from id3core.tree.grow.counting import count_narrow
from id3core.tree.grow.records import UNLIMITED, ActiveNode
from id3core.tree.grow.sample import MULTIWAY, Sample, is_regression
from id3core.tree.grow.workspace import Growth, Workspace, table_shape
from id3core.tree.jit import inline

# With less of the root's variance than this, the rounding in a node's inherited sums could matter.
LEAST_SHARE_OF_VARIANCE = 1e-4
# A node is large if it has this many rows, and enough for the size of its tables.
LEAST_ROWS, CELLS_KEPT_PER_ROW = 256, 2


def rows_to_keep_tables(sample: Sample) -> int:
    """R, or UNLIMITED if nothing is subtracted."""
    n_cells = math.prod(table_shape(sample))
    has_two_way_tests = np.any(sample.attributes["style"] != MULTIWAY)
    if len(sample.weights) or n_cells == 0 or not has_two_way_tests:
        return UNLIMITED
    return max(n_cells // CELLS_KEPT_PER_ROW, LEAST_ROWS)


@inline
def is_large(span: np.void, growth: Growth) -> bool:
    return span["n_rows"] >= growth.rows_to_keep_tables


@inline
def fill_and_keep_tables(
    sample: Sample, span: np.void, node: ActiveNode, growth: Growth, work: Workspace
) -> None:
    """For a large node: from the tables that it has inherited, or else by counting."""
    kept, variance = growth.kept_tables[_place(span, growth)], node.targets.variance
    is_precise = not is_regression(sample) or (
        variance >= LEAST_SHARE_OF_VARIANCE * growth.moments[0]["variance"]
    )
    if span["has_tables"] and is_precise:
        _copy(kept, work.tables)
        if is_regression(sample):
            _standardise(sample, node, work)
    else:
        _count_all_classes(sample, span, work)
    _copy(work.tables, kept)
    _scale(kept[: len(work.table)], math.sqrt(variance))  # into the target's own unit
    span["has_tables"] = True


@inline
def hand_down_tables(sample: Sample, slot: int, growth: Growth, work: Workspace) -> None:
    """For a node that has just been split, while its rows' amounts are still its own."""
    node, parent = growth.nodes[slot], growth.spans[slot]
    smaller, larger = growth.spans[node["first_child"]], growth.spans[node["first_child"] + 1]
    if smaller["n_rows"] > larger["n_rows"]:
        smaller, larger = larger, smaller
    if node["n_children"] > 2 or not is_large(larger, growth):
        return
    _count_all_classes(sample, smaller, work)
    if is_regression(sample):
        _scale(work.table, math.sqrt(growth.moments[slot]["variance"]))

    # Either child may have its parent's place, so the order of these steps matters.
    whole, rest = (
        growth.kept_tables[_place(parent, growth)],
        growth.kept_tables[_place(larger, growth)],
    )
    for cell, counted in enumerate(work.tables):
        rest[cell] = whole[cell] - counted
    larger["has_tables"] = True
    if is_large(smaller, growth):
        _copy(work.tables, growth.kept_tables[_place(smaller, growth)])
        smaller["has_tables"] = True


@inline
def _place(span: np.void, growth: Growth) -> int:
    return span["start"] // growth.rows_to_keep_tables


@inline
def _count_all_classes(sample: Sample, span: np.void, work: Workspace) -> None:
    work.tables[:] = 0.0
    count_narrow(sample, span, work)


@inline
def _standardise(sample: Sample, node: ActiveNode, work: Workspace) -> None:
    """Inherited sums are about the parent's mean. The cells of any one attribute give the shift."""
    shift = 0.0
    for total in work.table[: sample.first_key[1]]:
        shift += total / node.n_rows
    for cell, n_rows in enumerate(work.row_table):
        work.table[cell] -= n_rows * shift
    _scale(work.table, 1 / math.sqrt(node.targets.variance))


@inline
def _scale(table: np.ndarray, factor: float) -> None:
    for cell in range(len(table)):
        table[cell] *= factor


@inline
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    """numba's own assignment of slices allocates."""
    for cell in range(len(source)):
        target[cell] = source[cell]
