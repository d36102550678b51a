"""Prune a grown model by the rule that its options name."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from id3core.model.growing import WeightedTable, class_weights
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.tree import prune
from id3core.tree.compact import KEEP
from id3core.tree.nodes import Tree

ON_VALIDATION_ROWS: dict[str, Callable[[Tree, prune.HeldOutErrors], np.ndarray]] = {
    "reduced_error": prune.reduced_error,
    "reduced_error_smallest": prune.reduced_error_smallest,
    "reduced_error_branch": prune.reduced_error_branch,
}
ON_TRAINING_ROWS: dict[str, Callable[[Tree, prune.TrainingErrors, float], np.ndarray]] = {
    "pessimistic": prune.pessimistic,
    "cost_complexity": prune.cost_complexity,
}


def pruned(
    grown: Model, options: Options, training: WeightedTable, validation: WeightedTable | None
) -> Model:
    tree = grown.tree
    if options.pruning in ON_TRAINING_ROWS:
        tree = prune.apply_actions(tree, prune_actions(tree, options, prune.training_errors(tree)))
    elif options.needs_validation_rows and validation is not None and len(validation.table):
        errors = errors_on(grown, validation, training)
        tree = prune.apply_actions(tree, ON_VALIDATION_ROWS[options.pruning](tree, errors))
    return replace(grown, options=options, tree=tree)


def prune_actions(tree: Tree, options: Options, errors: prune.TrainingErrors) -> np.ndarray:
    """What happens to each node when there are no validation rows to prune on."""
    if options.pruning not in ON_TRAINING_ROWS:
        return np.full(len(tree.nodes), KEEP, np.uint8)
    return ON_TRAINING_ROWS[options.pruning](tree, errors, options.pruning_strength)


def errors_on(
    model: Model, held_out: WeightedTable, training: WeightedTable
) -> prune.HeldOutErrors:
    table = held_out.table
    weights = held_out.weights_with(class_weights(training, model.options))
    reached = model.reach(table.attributes, len(table))
    return prune.held_out_errors(model.tree, reached, table.target.data, weights)
