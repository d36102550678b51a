"""Grow and prune a model whose options are all settled."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from id3core.errors import InputError, did_you_mean
from id3core.model.encoder import Attribute, fit_attributes, round_dates
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.table.table import Column, Rows, Table
from id3core.threads import spread, threads_for, threads_for_columns
from id3core.tree import prune
from id3core.tree.grow import workspace
from id3core.tree.grow.sample import BIN_EDGE, MULTIWAY, SUBSET, THRESHOLD, Feature, lay_out
from id3core.tree.grow.schedule import grow_tree
from id3core.tree.nodes import TIE, Tree

CRITERIA = {
    "information_gain": workspace.INFORMATION_GAIN,
    "gini": workspace.GINI,
    "gain_ratio": workspace.GAIN_RATIO,
    "guarded_gain_ratio": workspace.GUARDED_GAIN_RATIO,
}


@dataclass(frozen=True)
class Examples:
    """Rows to learn from or to prune on."""

    table: Table
    weights: np.ndarray | None = None  # all above 0

    def take(self, rows: Rows) -> "Examples":
        return Examples(self.table.take(rows), None if self.weights is None else self.weights[rows])

    def weighed(self, class_weights: np.ndarray | None) -> np.ndarray | None:
        if class_weights is None:
            return self.weights
        by_class = class_weights[self.table.target.data]
        return by_class if self.weights is None else by_class * self.weights


def class_weights(training: Examples, options: Options) -> np.ndarray | None:
    """Scaled to leave the total weight alone, since pruning reads it as an amount of evidence."""
    target, given = training.table.target, options.class_weight
    if given is None:
        return None
    totals = np.bincount(target.data, training.weights, len(target.values))
    if isinstance(given, str):
        weights = 1 / np.where(totals > 0, totals, totals.sum())
    else:
        weights = _named_weights(given, target)
    return weights * (totals.sum() / (weights * totals).sum())


def _named_weights(given: Mapping[Any, float], target: Column) -> np.ndarray:
    # A config or a command line may spell the class 1 as "1", or the other way round.
    position = {spelling: i for i, v in enumerate(target.values) for spelling in (str(v), v)}
    weights = np.ones(len(target.values))
    for label, weight in given.items():
        if (found := position.get(label, position.get(str(label)))) is None:
            raise InputError(
                f'class_weight names "{label}", but the classes are '
                f"{', '.join(map(str, target.values))}.{did_you_mean(label, target.values)}"
            )
        weights[found] = weight
    return weights


def _feature(attribute: Attribute, column: Column, binary: bool) -> Feature:
    if attribute.kind == "categorical":
        return Feature(SUBSET if binary else MULTIWAY, column.data, len(attribute.values))
    if attribute.edges is None:
        return Feature(THRESHOLD, column.data)
    positions, n_bins = attribute.encode(column.data), len(attribute.edges) + 1
    if binary:
        return Feature(BIN_EDGE, positions, n_bins, np.array(attribute.edges))
    return Feature(MULTIWAY, positions, n_bins)


def _round_date_thresholds(tree: Tree, table: Table) -> None:
    for index, column in enumerate(table.attributes):
        if column.kind == "date":
            tests, thresholds = tree.nodes["attribute"] == index, tree.nodes["threshold"]
            thresholds[tests] = round_dates(thresholds[tests], column)
            stepped = np.array([steps["threshold"][index] for steps in tree.steps.values()])
            for steps, cut in zip(tree.steps.values(), round_dates(stepped, column), strict=True):
                steps["threshold"][index] = cut


def grow(
    training: Examples,
    options: Options,
    attributes: tuple[Attribute, ...] | None = None,
    threads: int = 1,
    keep_steps: bool = False,
) -> Model:
    """The unpruned model. Bins come from the training rows unless `attributes` brings its own."""
    table, binary = training.table, options.splits == "binary"
    threads = threads_for(len(table) * len(table.attributes), threads)
    fitted = attributes or fit_attributes(table, options, training.weights, threads)
    pairs = zip(fitted, table.attributes, strict=True)
    features = spread(
        lambda pair: _feature(*pair, binary), pairs, threads_for_columns(len(table), threads)
    )
    weights = training.weighed(class_weights(training, options))
    sample = lay_out(features, table.target.data, len(table.target.values), weights, threads)
    least_weight = options.min_weight_fraction_leaf * float(
        len(table) if weights is None else weights.sum()
    )
    rules = workspace.Rules(
        CRITERIA[options.criterion],
        workspace.UNLIMITED if options.max_depth is None else options.max_depth,
        workspace.UNLIMITED if options.max_leaves is None else options.max_leaves,
        workspace.Least(float(options.min_samples_leaf), least_weight * (1 - TIE)),
        -np.inf if options.min_gain is None else options.min_gain,
    )
    tree = grow_tree(sample, rules, threads, keep_steps)
    _round_date_thresholds(tree, table)
    if binary:  # the tree holds the edges that it uses, as thresholds
        fitted = tuple(replace(attribute, edges=None) for attribute in fitted)
    return Model(options.unpruned(), table.target.name, table.target.values, fitted, tree)


def mistakes_on(model: Model, held_out: Examples, training: Examples) -> prune.Mistakes:
    table = held_out.table
    weights = held_out.weighed(class_weights(training, model.options))
    reached = model.reach(table.attributes, len(table))
    return prune.count_mistakes(model.tree, reached, table.target.data, weights)


def fates(tree: Tree, options: Options, errors: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """What a pruning that needs no validation rows does to each node."""
    if options.pruning == "pessimistic":
        return prune.pessimistic(tree, errors, float(options.confidence))
    if options.pruning == "cost_complexity":
        return prune.cost_complexity(tree, errors, float(options.alpha))
    return np.zeros(len(tree.nodes), np.uint8)


def pruned(
    grown: Model, options: Options, training: Examples, validation: Examples | None
) -> Model:
    if options.pruning == "none":
        return grown
    if not options.needs_validation_rows:
        fate = fates(grown.tree, options, prune.training_errors(grown.tree))
    elif validation is None or len(validation.table) == 0:
        return replace(grown, options=options)
    else:
        mistakes = mistakes_on(grown, validation, training)
        fate = prune.reduced_error(grown.tree, mistakes, options.pruning)
    return replace(grown, options=options, tree=prune.apply_fates(grown.tree, fate))
