"""The pruning decisions as the model file's `pruning` section, and back."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from id3core.errors import InputError
from id3core.model.encoder import Attribute
from id3core.model.file_columns import TableReader, require, table_to_json
from id3core.model.file_tree import MOST_ROWS, StoredTree, tree_from_tables, tree_to_tables
from id3core.model.options import AUTO, STRENGTH_OPTIONS, Options
from id3core.tree.decisions import Decisions, PruningSteps
from id3core.tree.nodes import REMOVE, Tree


class StoredPruning(StoredTree):
    """The tables that it inherits hold the top of the grown tree."""

    grown_leaves: int
    weighted: bool
    decisions: dict[str, Any]


def pruning_to_json(steps: PruningSteps) -> dict[str, object]:
    decisions = {
        "action": steps.decisions.actions,
        "if_kept": steps.decisions.if_kept,
        "if_pruned": steps.decisions.if_pruned,
        "leaves": steps.leaves,
        "judged": steps.judged,
    }
    return {
        "grown_leaves": steps.grown_leaves,
        "weighted": steps.is_weighted,
        **tree_to_tables(steps.top),
        "decisions": table_to_json(decisions),
    }


def pruning_from_json(
    stored: StoredPruning, tree: Tree, attributes: Sequence[Attribute], options: Options
) -> PruningSteps:
    """`tree` is the pruned tree, to which the decisions must lead."""
    try:
        _check_rule(options)
        n_classes = 0 if options.is_regression else tree.counts.n_classes
        top = tree_from_tables(stored, attributes, n_classes)
        steps = _read_decisions(stored, top)
        require(stored.grown_leaves >= top.n_leaves, "grown_leaves is too small")
        require(_leads_to(steps, tree), "the decisions do not lead to the tree")
    except InputError as error:
        raise InputError(f'in "pruning", {error}') from error
    return steps


def _leads_to(steps: PruningSteps, tree: Tree) -> bool:
    left = steps.top.counts[steps.survivors()]
    is_whole = steps.top.n_leaves == steps.grown_leaves
    expected = tree.counts[np.arange(len(left))[: len(tree.nodes)]]
    has_right_size = len(left) == len(tree.nodes) if is_whole else len(left) > 0
    return has_right_size and np.array_equal(left, expected)


def _check_rule(options: Options) -> None:
    require(options.pruning != "none", "there are decisions, but the options name no rule")
    if strength := STRENGTH_OPTIONS.get(options.pruning):
        require(getattr(options, strength) != AUTO, f"{strength} was never chosen")


def _read_decisions(stored: StoredPruning, top: Tree) -> PruningSteps:
    table = TableReader("decisions", stored.decisions)
    actions = table.integers("action", REMOVE + 1).astype(np.uint8)
    require(len(actions) == len(top.nodes), "there is not one decision for each node")
    if_kept, if_pruned, judged = map(table.numbers, ("if_kept", "if_pruned", "judged"))
    require(np.all(np.array([if_kept, if_pruned, judged]) >= 0), "a figure is absent or below 0")
    leaves = table.integers("leaves", MOST_ROWS)
    decisions = Decisions(actions, if_kept, if_pruned)
    return PruningSteps(top, decisions, leaves, judged, stored.weighted, stored.grown_leaves)
