"""Prune a grown model by the rule that its options name."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from id3core.model.costs import Stakes
from id3core.model.deciding import with_decisions
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.model.weighted import WeightedTable
from id3core.tree import prune
from id3core.tree.decisions import Decisions, PruningSteps
from id3core.tree.held_out import HeldOutErrors, held_out_errors
from id3core.tree.nodes import KEEP, Tree
from id3core.tree.squared_errors import held_out_squared_errors, held_out_targets

ON_VALIDATION_ROWS: dict[str, Callable[[Tree, HeldOutErrors], Decisions]] = {
    "reduced_error": prune.reduced_error,
    "reduced_error_smallest": prune.reduced_error_smallest,
    "reduced_error_branch": prune.reduced_error_branch,
}
ON_TRAINING_ROWS: dict[str, Callable[[Tree, prune.TrainingErrors, float], Decisions]] = {
    "pessimistic": prune.pessimistic,
    "cost_complexity": prune.cost_complexity,
}

# Decisions are kept for as much of the top of the grown tree as has this many links.
MOST_KEPT_LINKS = 1000


def pruned(
    grown: Model,
    options: Options,
    training: WeightedTable,
    validation: WeightedTable | None,
    keep_steps: bool = False,
) -> Model:
    stakes = training.stakes(options)
    model = with_decisions(grown, options, stakes)
    tree = model.tree
    is_weighted = tree.weights is not None
    if options.pruning in ON_TRAINING_ROWS:
        errors = training_losses(model, stakes)
        decisions = ON_TRAINING_ROWS[options.pruning](tree, errors, options.pruning_strength)
        judged = errors.weight
    elif options.needs_validation_rows and validation is not None and len(validation.table):
        reached = model.reach(validation.table.attributes, len(validation.table))
        held_out = errors_on(model, reached, validation, stakes)
        decisions = ON_VALIDATION_ROWS[options.pruning](tree, held_out)
        judged = held_out.total
        is_weighted = validation.weights is not None or stakes.class_weights is not None
    else:
        return model
    steps = _pruning_steps(tree, decisions, judged, is_weighted) if keep_steps else None
    tree = prune.apply_actions(tree, decisions.actions)
    return replace(model, tree=tree, pruning_steps=steps)


def _pruning_steps(
    grown: Tree, decisions: Decisions, judged: np.ndarray, is_weighted: bool
) -> PruningSteps:
    top = prune.top_of(grown, MOST_KEPT_LINKS)

    def of_top(by_node: np.ndarray) -> np.ndarray:
        return by_node[: len(top.nodes)].copy()  # a view would keep the whole array in memory

    return PruningSteps(
        top,
        Decisions(*map(of_top, decisions)),
        leaves=of_top(prune.leaves_if_kept(grown, decisions.actions)),
        judged=of_top(judged),
        is_weighted=is_weighted,
        grown_leaves=grown.n_leaves,
    )


def prune_actions(tree: Tree, options: Options, errors: prune.TrainingErrors) -> np.ndarray:
    """What happens to each node when there are no validation rows to prune on."""
    if options.pruning not in ON_TRAINING_ROWS:
        return np.full(len(tree.nodes), KEEP, np.uint8)
    return ON_TRAINING_ROWS[options.pruning](tree, errors, options.pruning_strength).actions


def training_losses(model: Model, stakes: Stakes) -> prune.TrainingErrors:
    """What pruning on the training rows weighs against the size of the tree."""
    if model.options.pruning == "cost_complexity" and model.options.tune_for == "log_loss":
        return prune.training_log_losses(model.real_rows)
    return prune.training_errors(model.tree, stakes.relative_costs)


def errors_on(
    model: Model, reached: np.ndarray, held_out: WeightedTable, stakes: Stakes
) -> HeldOutErrors:
    """Mistakes or, in regression, squared errors."""
    tree, actual = model.tree, held_out.table.target.data
    weights = held_out.weights_with(stakes.class_weights)
    if model.is_regression:
        targets = held_out_targets(tree, reached, actual, weights)
        return held_out_squared_errors(tree, targets, model.predictions(np.arange(len(tree.nodes))))
    return held_out_errors(tree, reached, actual, weights, stakes.relative_costs)
