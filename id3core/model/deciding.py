"""Set what a grown tree's nodes predict, and where a value with no branch goes."""

from dataclasses import replace

import numpy as np

from id3core.model.costs import Stakes
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.threads import blocks
from id3core.tree.class_counts import ClassCounts
from id3core.tree.default_branches import largest_branches
from id3core.tree.majority import majorities
from id3core.tree.smoothing import smoothed_shares

BLOCK_CELLS = 2**21  # nodes × classes that are weighed at once


def with_decisions(grown: Model, options: Options, stakes: Stakes) -> Model:
    """`grown` is left as it is, since other learners may share it."""
    model, tree = replace(grown, options=options), grown.tree
    if options.goes_on:
        sizes = model.real_rows.totals
        tree = replace(tree, default_branches=largest_branches(tree.nodes, sizes))
    if not model.is_regression and (options.smoothing or stakes.relative_costs is not None):
        tree = replace(tree, nodes=tree.nodes.copy())
        for nodes in blocks(len(tree.nodes), max(BLOCK_CELLS // len(model.classes), 1)):
            tree.nodes["majority"][nodes] = _best_predictions(model, stakes, nodes)
    return replace(model, tree=tree)


def _best_predictions(model: Model, stakes: Stakes, nodes: slice) -> np.ndarray:
    """Their ancestors are needed too, for smoothing and to break ties."""
    lineage = _with_ancestors(model.tree.parents, nodes)
    parents = lineage.searchsorted(model.tree.parents[lineage])
    if smoothing := float(model.options.smoothing):
        probabilities = smoothed_shares(parents, model.real_rows.take(lineage), smoothing)
    else:
        probabilities = model.probabilities(lineage)
    worth = ClassCounts.of_table(_worth_of_predictions(probabilities, stakes))
    return majorities(parents, worth)[lineage >= nodes.start]


def _with_ancestors(parents: np.ndarray, nodes: slice) -> np.ndarray:
    """In order. Nodes are numbered breadth first, so earlier nodes have earlier parents."""
    found = [np.arange(nodes.start, nodes.stop)]
    while (first := found[-1][0]) > 0:
        above = np.unique(parents[found[-1]])
        found.append(above[above < first])
    return np.concatenate(found[::-1])


def _worth_of_predictions(probabilities: np.ndarray, stakes: Stakes) -> np.ndarray:
    """By node and class. It is greatest for the prediction whose expected cost is least."""
    worth = probabilities
    if stakes.class_weights is not None:
        worth = worth * stakes.class_weights
    if stakes.relative_costs is not None:
        savings = stakes.relative_costs.max(axis=1, keepdims=True) - stakes.relative_costs
        worth = worth @ savings
    return worth
