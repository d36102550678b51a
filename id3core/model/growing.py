"""Grow a model from weighted rows, by options of which none is "auto" any more."""

from dataclasses import dataclass, replace

import numpy as np

from id3core.errors import InputError
from id3core.model.costs import Stakes, stakes_of
from id3core.model.encoder import Attribute, fit_attributes, round_dates
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.table.table import MISSING, Column, Rows, Table
from id3core.threads import parallel_map, threads_for_cells, threads_for_columns
from id3core.tree.criteria import CRITERIA
from id3core.tree.grow.records import UNLIMITED, GrowthSettings, MinLeaf
from id3core.tree.grow.sample import (
    BIN_EDGE,
    MULTIWAY,
    RANK,
    SUBSET,
    THRESHOLD,
    Feature,
    Target,
    build_sample,
)
from id3core.tree.grow.schedule import grow_tree
from id3core.tree.nodes import TIE, Tree

MOST_TRUSTED_VALUES = 10


@dataclass(frozen=True)
class WeightedTable:
    """Rows to learn from or to prune on."""

    table: Table
    weights: np.ndarray | None = None  # all above 0

    def take(self, rows: Rows) -> "WeightedTable":
        return WeightedTable(
            self.table.take(rows), None if self.weights is None else self.weights[rows]
        )

    def weights_with(self, class_weights: np.ndarray | None) -> np.ndarray | None:
        if class_weights is None:
            return self.weights
        by_class = class_weights[self.table.target.data]
        return by_class if self.weights is None else by_class * self.weights

    def stakes(self, options: Options) -> Stakes:
        return stakes_of(self.table.target, self.weights, options)


def _has_many_values(column: Column) -> bool:
    """Among these rows, since the others that the column came with must have no say."""
    if len(column.values) <= MOST_TRUSTED_VALUES:
        return False
    n_values = np.count_nonzero(np.bincount(column.data[column.data != MISSING]))
    return int(n_values) > MOST_TRUSTED_VALUES


def _feature(attribute: Attribute, column: Column, options: Options) -> Feature:
    binary = options.splits == "binary"
    if attribute.is_cut_by_order(options):
        return Feature(RANK, column.data, len(attribute.values))
    if attribute.kind == "categorical":
        is_discounted = options.many_values == "discounted" and _has_many_values(column)
        style = SUBSET if binary else MULTIWAY
        return Feature(style, column.data, len(attribute.values), is_discounted=is_discounted)
    if attribute.edges is None:
        return Feature(THRESHOLD, column.data)
    positions, n_bins = attribute.encode(column.data), len(attribute.edges) + 1
    if binary:
        return Feature(BIN_EDGE, positions, n_bins, np.array(attribute.edges))
    return Feature(MULTIWAY, positions, n_bins)


def _round_date_thresholds(tree: Tree, table: Table) -> None:
    for index, column in enumerate(table.attributes):
        if column.kind in ("date", "time"):
            tests, thresholds = tree.nodes["attribute"] == index, tree.nodes["threshold"]
            thresholds[tests] = round_dates(thresholds[tests], column)
            stepped = np.array([steps["threshold"][index] for steps in tree.steps.values()])
            for steps, cut in zip(tree.steps.values(), round_dates(stepped, column), strict=True):
                steps["threshold"][index] = cut


def _target(table: Table, class_weights: np.ndarray | None) -> Target:
    if table.is_regression:
        return Target.of_numbers(table.target.data)
    by_class = np.ones(len(table.target.values)) if class_weights is None else class_weights
    return Target(table.target.data, by_class)


def _growth_settings(options: Options, total_weight: float) -> GrowthSettings:
    min_weight = options.min_weight_fraction_leaf * total_weight * (1 - TIE)
    return GrowthSettings(
        CRITERIA[options.criterion],
        max_depth=UNLIMITED if options.max_depth is None else options.max_depth,
        max_leaves=UNLIMITED if options.max_leaves is None else options.max_leaves,
        min_leaf=MinLeaf(float(options.min_samples_leaf), min_weight),
        min_gain=-np.inf if options.min_gain is None else options.min_gain,
    )


def grow(
    training: WeightedTable,
    options: Options,
    attributes: tuple[Attribute, ...] | None = None,
    threads: int = 1,
    keep_steps: bool = False,
) -> Model:
    """The unpruned model. Bins come from the training rows unless `attributes` brings its own."""
    table, binary = training.table, options.splits == "binary"
    if options.is_regression != table.is_regression:
        raise InputError(f"criterion {options.criterion} is not for {table.task}.")
    threads = threads_for_cells(len(table) * len(table.attributes), threads)
    fitted = attributes or fit_attributes(table, options, training.weights, threads)
    pairs = zip(fitted, table.attributes, strict=True)
    features = parallel_map(
        lambda pair: _feature(*pair, options), pairs, threads_for_columns(len(table), threads)
    )
    class_weights = training.stakes(options).class_weights
    weights = training.weights_with(class_weights)
    sample = build_sample(features, _target(table, class_weights), weights, threads)
    total_weight = float(len(table) if weights is None else weights.sum())
    tree = grow_tree(sample, _growth_settings(options, total_weight), threads, keep_steps)
    _round_date_thresholds(tree, table)
    if binary:  # the tree holds the edges that it uses, as thresholds
        fitted = tuple(replace(attribute, edges=None) for attribute in fitted)
    return Model(
        options.unpruned(),
        table.target.name,
        table.target.values,
        fitted,
        tree,
        table.file,
        class_weights,
    )
