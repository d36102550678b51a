"""Grow one tree, and score each way to prune and smooth it on held-out rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.model.deciding import with_decisions
from id3core.model.encoder import Attribute
from id3core.model.growing import WeightedTable, grow
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.model.pruning import errors_on, prune_actions, training_losses
from id3core.tree.held_out import Losses, add_log_losses, held_out_rows, score_actions
from id3core.tree.squared_errors import held_out_targets

Family = list[Options]  # candidates that differ only in how they prune one tree


class Trial(NamedTuple):
    """Sums over the held-out rows, so that those of several folds add up."""

    errors: np.ndarray  # by candidate; with class weights and costs
    errors_weight: float  # of the rows, with class weights
    smoothed_losses: np.ndarray  # by candidate and smoothing: log losses, or squared errors
    real_weight: float  # without class weights, as those losses are
    leaves: np.ndarray  # by candidate

    @property
    def error_rates(self) -> np.ndarray:
        return self.errors / self.errors_weight

    @property
    def mean_smoothed_losses(self) -> np.ndarray:
        return self.smoothed_losses / self.real_weight

    def in_units_of(self, unit: float) -> "Trial":
        return self._replace(errors=self.errors / unit, smoothed_losses=self.smoothed_losses / unit)


def pooled(trials: Sequence[Trial]) -> Trial:
    return Trial._make(sum(by_trial) for by_trial in zip(*trials, strict=True))


def try_family(
    family: Family,
    smoothings: Sequence[float],
    training: WeightedTable,
    held_out: WeightedTable,
    attributes: tuple[Attribute, ...] | None,
) -> Trial:
    options, table = family[0], held_out.table
    stakes = training.stakes(options)
    model = with_decisions(grow(training, options, attributes), options, stakes)
    tree, reached = model.tree, model.reach(table.attributes, len(table))

    # The first column has the errors, and the others the loss under each smoothing.
    losses = Losses(*np.zeros((2, len(tree.nodes), 1 + len(smoothings))))
    errors = errors_on(model, reached, held_out, stakes)
    losses.as_leaf[:, 0], losses.stopped[:, 0] = errors.as_leaf, errors.stopped
    if smoothings:
        fill = _fill_squared_errors if model.is_regression else _fill_log_losses
        fill(losses, model, smoothings, reached, held_out)

    on_training = training_losses(model, stakes)
    scores = [score_actions(tree, prune_actions(tree, c, on_training), losses) for c in family]
    totals, leaves = map(np.array, zip(*scores, strict=True))
    real_weight = len(table) if held_out.weights is None else held_out.weights.sum()
    return Trial(totals[:, 0], errors.total[0], totals[:, 1:], real_weight, leaves)


def _fill_log_losses(
    losses: Losses,
    model: Model,
    smoothings: Sequence[float],
    reached: np.ndarray,
    held_out: WeightedTable,
) -> None:
    rows = held_out_rows(model.tree, reached, held_out.table.target.data, held_out.weights)
    for column, smoothing in enumerate(smoothings, 1):
        add_log_losses(rows, model.smoothed_by(smoothing), losses, column)


def _fill_squared_errors(
    losses: Losses,
    model: Model,
    smoothings: Sequence[float],
    reached: np.ndarray,
    held_out: WeightedTable,
) -> None:
    targets = held_out_targets(model.tree, reached, held_out.table.target.data, held_out.weights)
    for column, smoothing in enumerate(smoothings, 1):
        means = model.means_smoothed_by(smoothing)
        losses.as_leaf[:, column] = targets.passing.squared_errors(means)
        losses.stopped[:, column] = targets.stopped.squared_errors(means)
