"""Grow a model from weighted rows, by options of which none is "auto" any more."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.errors import InputError
from id3core.model.costs import Stakes
from id3core.model.encoder import Attribute, fit_attributes, round_dates
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.model.weighted import WeightedTable
from id3core.table.table import MISSING, Column, Table
from id3core.threads import parallel_map, threads_for_cells, threads_for_columns
from id3core.tree.class_counts import LABEL
from id3core.tree.criteria import CRITERIA
from id3core.tree.grow.keys import Feature, Keys, make_keys
from id3core.tree.grow.records import UNLIMITED, GrowthSettings, MinLeaf
from id3core.tree.grow.sample import (
    BIN_EDGE,
    MULTIWAY,
    RANK,
    SUBSET,
    THRESHOLD,
    Target,
    take_sample,
)
from id3core.tree.grow.schedule import grow_tree
from id3core.tree.nodes import TIE, Tree

MOST_TRUSTED_VALUES = 10


@dataclass(frozen=True, eq=False)
class Grower:
    """Grows trees on a table's rows or on part of them. Its columns are sorted once for all."""

    whole: WeightedTable
    options: Options  # those of its trees must cut numbers in the same way
    listed_bins: tuple[Attribute, ...] | None  # without them, bins come from the rows
    attributes: tuple[Attribute, ...]
    keys: Keys
    is_used: np.ndarray  # by row

    @classmethod
    def of(
        cls,
        training: WeightedTable,
        options: Options,
        listed_bins: tuple[Attribute, ...] | None = None,
        threads: int = 1,
    ) -> "Grower":
        table = training.table
        if options.is_regression != table.is_regression:
            raise InputError(f"criterion {options.criterion} is not for {table.task}.")
        threads = threads_for_cells(len(table) * len(table.attributes), threads)
        attributes = listed_bins or fit_attributes(table, options, training.weights, threads)
        pairs = zip(attributes, table.attributes, strict=True)
        features = parallel_map(
            lambda pair: _feature(*pair), pairs, threads_for_columns(len(table), threads)
        )
        keys = make_keys(features, _labels(table), options.bins_thresholds(len(table)), threads)
        return cls(training, options, listed_bins, attributes, keys, np.ones(len(table), bool))

    def on(self, is_used: np.ndarray) -> "Grower":
        """For some of the table's rows.

        The bins of `numeric` are cut again, as they shape a tree and may follow the classes. Those
        of `threshold_search` only guide the search and ignore the classes, so they are shared.
        """
        has_own_bins = any(attribute.edges is not None for attribute in self.attributes)
        if has_own_bins and not self.listed_bins:
            return Grower.of(self.whole.take(np.flatnonzero(is_used)), self.options)
        return replace(self, is_used=is_used)

    @cached_property
    def _targets(self) -> WeightedTable:
        """The used rows, without their attributes."""
        return WeightedTable(Table(self.whole.table.target, ()), self.whole.weights).take(
            self.is_used
        )

    def stakes(self, options: Options) -> Stakes:
        return self._targets.stakes(options)

    def grow(self, options: Options, threads: int = 1, keep_steps: bool = False) -> Model:
        """The unpruned model."""
        table, class_weights = self.whole.table, self.stakes(options).class_weights
        weights = self._targets.weights_with(class_weights)
        total_weight = float(len(self._targets.table) if weights is None else weights.sum())
        keys = self.keys._replace(attributes=self._with_styles(options))
        sample = take_sample(keys, self.is_used, _target(self.whole, class_weights))
        threads = threads_for_cells(sample.n_rows * len(table.attributes), threads)
        tree = grow_tree(sample, _growth_settings(options, total_weight), threads, keep_steps)
        _round_date_thresholds(tree, table)
        return Model(
            options.unpruned(),
            table.target.name,
            table.target.values,
            self._without_edges if options.splits == "binary" else self.attributes,
            tree,
            table.file,
            class_weights,
        )

    @property
    def _without_edges(self) -> tuple[Attribute, ...]:
        """A tree of two-way tests holds the edges that it uses, as thresholds."""
        return tuple(
            each if each.edges is None else replace(each, edges=None) for each in self.attributes
        )

    def _with_styles(self, options: Options) -> np.ndarray:
        records = self.keys.attributes.copy()
        records["style"] = [_style(attribute, options) for attribute in self.attributes]
        if options.many_values == "discounted":
            is_unordered = (records["style"] == MULTIWAY) | (records["style"] == SUBSET)
            records["is_discounted"] = is_unordered & self._have_many_values
        return records

    @cached_property
    def _have_many_values(self) -> np.ndarray:
        """Among the used rows, since the others must have no say."""

        def has_many(column: Column) -> bool:
            if len(column.values) <= MOST_TRUSTED_VALUES:
                return False
            positions = column.data[self.is_used & (column.data != MISSING)]
            return bool(np.count_nonzero(np.bincount(positions)) > MOST_TRUSTED_VALUES)

        return np.array([has_many(column) for column in self.whole.table.attributes], bool)


def grow(
    training: WeightedTable,
    options: Options,
    listed_bins: tuple[Attribute, ...] | None = None,
    threads: int = 1,
) -> Model:
    """One unpruned model."""
    return Grower.of(training, options, listed_bins, threads).grow(options, threads)


def _feature(attribute: Attribute, column: Column) -> Feature:
    if attribute.kind == "categorical":
        return Feature(column.data, len(attribute.values))
    if attribute.edges is None:
        return Feature(column.data)
    edges = np.array(attribute.edges)
    return Feature(attribute.encode(column.data), len(edges) + 1, edges)


def _style(attribute: Attribute, options: Options) -> int:
    binary = options.splits == "binary"
    if attribute.kind == "categorical":
        if attribute.is_cut_by_order(options):
            return RANK
        return SUBSET if binary else MULTIWAY
    if attribute.edges is None:
        return THRESHOLD
    return BIN_EDGE if binary else MULTIWAY


def _round_date_thresholds(tree: Tree, table: Table) -> None:
    for index, column in enumerate(table.attributes):
        if column.kind in ("date", "time"):
            tests, thresholds = tree.nodes["attribute"] == index, tree.nodes["threshold"]
            thresholds[tests] = round_dates(thresholds[tests], column)
            stepped = np.array([steps["threshold"][index] for steps in tree.steps.values()])
            for steps, cut in zip(tree.steps.values(), round_dates(stepped, column), strict=True):
                steps["threshold"][index] = cut


def _labels(table: Table) -> np.ndarray:
    """In regression, all rows are of one class."""
    return np.zeros(len(table), LABEL) if table.is_regression else table.target.data.astype(LABEL)


def _target(whole: WeightedTable, class_weights: np.ndarray | None) -> Target:
    table, weights = whole.table, whole.weights_with(class_weights)
    return Target(
        _labels(table),
        numbers=np.array(table.target.data if table.is_regression else (), np.float64),
        weights=np.array(() if weights is None else weights, np.float64),
        class_weights=np.ones(len(table.target.values) or 1)
        if class_weights is None
        else class_weights,
    )


def _growth_settings(options: Options, total_weight: float) -> GrowthSettings:
    min_weight = options.min_weight_fraction_leaf * total_weight * (1 - TIE)
    return GrowthSettings(
        CRITERIA[options.criterion],
        max_depth=UNLIMITED if options.max_depth is None else options.max_depth,
        max_leaves=UNLIMITED if options.max_leaves is None else options.max_leaves,
        min_leaf=MinLeaf(float(options.min_samples_leaf), min_weight),
        min_gain=-np.inf if options.min_gain is None else options.min_gain,
        total_weight=total_weight,
    )
