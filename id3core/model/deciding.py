"""Set what a grown tree's nodes predict, and where a value with no branch goes."""

from dataclasses import replace

import numpy as np

from id3core.model.costs import Stakes
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.tree.class_counts import ClassCounts
from id3core.tree.default_branches import largest_branches
from id3core.tree.majority import set_majorities


def with_decisions(grown: Model, options: Options, stakes: Stakes) -> Model:
    """`grown` is left as it is, since other learners may share it."""
    model, tree = replace(grown, options=options), grown.tree
    if options.goes_on:
        sizes = model.real_rows.totals
        tree = replace(tree, default_branches=largest_branches(tree.nodes, sizes))
    if not model.is_regression and (options.smoothing or stakes.relative_costs is not None):
        tree = replace(tree, nodes=tree.nodes.copy())
        set_majorities(tree, ClassCounts.of_table(_worth_of_predictions(model, stakes)))
    return replace(model, tree=tree)


def _worth_of_predictions(model: Model, stakes: Stakes) -> np.ndarray:
    """By node and class. It is greatest for the prediction whose expected cost is least."""
    worth = model.probabilities(np.arange(len(model.tree.nodes)))
    if stakes.class_weights is not None:
        worth = worth * stakes.class_weights
    if stakes.relative_costs is not None:
        savings = stakes.relative_costs.max(axis=1, keepdims=True) - stakes.relative_costs
        worth = worth @ savings
    return worth
