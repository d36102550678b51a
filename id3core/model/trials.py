"""Grow one tree, and score each way to prune and smooth it on held-out rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.model.deciding import with_decisions
from id3core.model.growing import Grower
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.model.pruning import errors_on, prune_actions, training_losses
from id3core.model.weighted import WeightedTable
from id3core.tree.held_out import Losses, held_out_rows, log_losses
from id3core.tree.nodes import Tree
from id3core.tree.prune import TrainingErrors
from id3core.tree.pruning_path import Path, cost_complexity_path, one_pruning, score_path
from id3core.tree.smoothing import smoothed_means, smoothed_shares_at
from id3core.tree.squared_errors import held_out_targets


class Family(NamedTuple):
    """Candidates that differ only in how strongly they prune one tree."""

    options: Options
    strengths: Sequence[float] = ()  # from the weakest; none if `options` has its own

    def candidate(self, position: int) -> Options:
        if not self.strengths:
            return self.options
        return self.options.with_pruning_strength(self.strengths[position])


class Trial(NamedTuple):
    """Sums over the held-out rows, so that those of several folds add up."""

    errors: np.ndarray  # by candidate; with class weights and costs
    errors_weight: float  # of the rows, with class weights
    smoothed_losses: np.ndarray  # by candidate and smoothing: log losses, or squared errors
    real_weight: float  # without class weights, as those losses are
    leaves: np.ndarray  # by candidate
    n_trees: int = 1

    @property
    def mean_leaves(self) -> np.ndarray:
        return self.leaves / self.n_trees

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
    grower: Grower,
    held_out: WeightedTable,
    threads: int = 1,
) -> Trial:
    options, table, stakes = family.options, held_out.table, grower.stakes(family.options)
    model = with_decisions(grower.grow(options, threads), options, stakes)
    tree, reached = model.tree, model.reach(table.attributes, len(table), threads)

    # The first column has the errors, and the others the loss under each smoothing.
    losses = Losses(*np.empty((2, len(tree.nodes), 1 + len(smoothings))))
    errors = errors_on(model, reached, held_out, stakes)
    losses.as_leaf[:, 0], losses.stopped[:, 0] = errors.as_leaf, errors.stopped
    if smoothings:
        measure = _squared_errors if model.is_regression else _log_losses
        losses.as_leaf[:, 1:], losses.stopped[:, 1:] = measure(model, smoothings, reached, held_out)

    paths = _paths(tree, family, training_losses(model, stakes))
    scores = [score_path(tree, path, losses) for path in paths]
    totals, leaves = map(np.concatenate, zip(*scores, strict=True))
    real_weight = len(table) if held_out.weights is None else held_out.weights.sum()
    return Trial(totals[:, 0], errors.total[0], totals[:, 1:], real_weight, leaves)


def _paths(tree: Tree, family: Family, errors: TrainingErrors) -> list[Path]:
    if family.strengths and family.options.pruning == "cost_complexity":
        return [cost_complexity_path(tree, errors, np.array(family.strengths))]
    candidates = map(family.candidate, range(len(family.strengths) or 1))
    return [one_pruning(tree, prune_actions(tree, each, errors)) for each in candidates]


def _log_losses(
    model: Model, smoothings: Sequence[float], reached: np.ndarray, held_out: WeightedTable
) -> Losses:
    tree = model.tree
    passing = held_out_rows(tree, reached, held_out.table.target.data, held_out.weights)
    probabilities = smoothed_shares_at(passing, tree.parents, model.real_rows, smoothings)
    return log_losses(tree, passing, probabilities)


def _squared_errors(
    model: Model, smoothings: Sequence[float], reached: np.ndarray, held_out: WeightedTable
) -> Losses:
    targets = held_out_targets(model.tree, reached, held_out.table.target.data, held_out.weights)
    means = smoothed_means(model.tree, smoothings).T
    return Losses(targets.passing.squared_errors(means).T, targets.stopped.squared_errors(means).T)
