"""A learned model. Holding and reading one does not load numba; only predicting does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from id3core.model.encoder import Attribute
from id3core.model.options import Options
from id3core.table.spec import FileSpec, Value
from id3core.table.table import Column
from id3core.threads import blocks, parallel_map, threads_for_cells
from id3core.tree.class_counts import ClassCounts
from id3core.tree.criteria import CRITERIA, Criterion
from id3core.tree.decisions import PruningSteps
from id3core.tree.impurity import impurity_removed, squared_error_removed
from id3core.tree.nodes import LEAF, Tree

# Rows are encoded and routed in blocks that stay in the processor's cache.
BLOCK_ROWS = 10_000


NO_ATTRIBUTE = -1


class Routes(NamedTuple):
    """By row."""

    reached: np.ndarray  # the node at which it stops
    lacking: np.ndarray  # the last attribute that had no branch for it, or NO_ATTRIBUTE


@dataclass(frozen=True, eq=False)
class Model:
    options: Options  # as used: whatever was "auto" holds the value that was chosen
    target: str
    classes: tuple[Value, ...]  # none in regression
    attributes: tuple[Attribute, ...]
    tree: Tree
    file: FileSpec | None = None  # None if it was learned from a DataFrame or an array
    class_weights: np.ndarray | None = None  # what class_weight and costs put into tree.weights
    pruning_steps: PruningSteps | None = None  # only a final model keeps them

    @property
    def is_regression(self) -> bool:
        return self.tree.moments is not None

    @property
    def criterion(self) -> Criterion:
        return CRITERIA[self.options.criterion]

    def tested(self) -> list[Attribute]:
        """The attributes that a prediction needs."""
        return [self.attributes[index] for index in self.tree.tested_attributes]

    def reach(self, columns: Sequence[Column], n_rows: int, threads: int = 1) -> np.ndarray:
        """The node at which each row stops. `columns` must include the tested attributes."""
        return self.route(columns, n_rows, threads).reached

    def route(self, columns: Sequence[Column], n_rows: int, threads: int = 1) -> Routes:
        from id3core.tree.route import route

        by_name = {column.name: column for column in columns}
        place = np.zeros(len(self.attributes), np.uint32)
        inputs: list[tuple[Attribute, np.ndarray, np.ndarray | None]] = []
        for index in self.tree.tested_attributes:
            attribute = self.attributes[index]
            place[index], column = len(inputs), by_name[attribute.name]
            inputs.append((attribute, column.data, attribute.positions(column)))
        reached, lacking = np.empty(n_rows, np.int32), np.full(n_rows, NO_ATTRIBUTE, np.int32)

        def route_block(rows: slice) -> None:
            values = np.empty((len(inputs), rows.stop - rows.start))
            for line, (attribute, data, positions) in enumerate(inputs):
                values[line] = attribute.encode(data[rows], positions)
            route(self.tree, values, place, reached[rows], lacking[rows])

        parallel_map(
            route_block,
            blocks(n_rows, BLOCK_ROWS),
            threads_for_cells(n_rows * len(inputs), threads),
        )
        return Routes(reached, lacking)

    def predictions(self, reached: np.ndarray) -> np.ndarray:
        """Positions in `classes` or, in regression, numbers."""
        return (self._means if self.is_regression else self.tree.nodes["majority"])[reached]

    @cached_property
    def _means(self) -> np.ndarray:
        """A regression tree's predictions, by node."""
        assert self.tree.moments is not None
        if not self.options.smoothing:
            return np.ascontiguousarray(self.tree.moments["mean"])
        from id3core.tree.smoothing import smoothed_means

        return smoothed_means(self.tree, [float(self.options.smoothing)])[:, 0]

    def probabilities(self, reached: np.ndarray) -> np.ndarray:
        """Estimates of each class's real frequency, which class weights and costs do not shift."""
        if self.options.smoothing:
            return self._smoothed_shares.take(reached, axis=0)
        rows = self.real_rows[reached]
        is_only_weighted = self.tree.weights is not None and self.class_weights is None
        if is_only_weighted:  # rounding must not lift a tied class above the majority
            rows = np.minimum(rows, np.take_along_axis(rows, self.predictions(reached)[:, None], 1))
        return rows / (rows @ np.ones(len(self.classes)))[:, None]

    @cached_property
    def real_rows(self) -> ClassCounts:
        """The training rows by their own weights, without their classes'."""
        mass = self.tree.mass
        if self.class_weights is None:
            return mass
        return mass.with_values(mass.values / self.class_weights[mass.labels])

    @cached_property
    def _smoothed_shares(self) -> np.ndarray:
        """Probabilities by node and class."""
        from id3core.tree.smoothing import smoothed_shares

        return smoothed_shares(self.tree.parents, self.real_rows, float(self.options.smoothing))

    def without_branch(self, routes: Routes) -> dict[str, int]:
        """By attribute, how many rows had a value for which a test had no branch."""
        counts = np.bincount(routes.lacking[routes.lacking != NO_ATTRIBUTE])
        return {self.attributes[index].name: int(counts[index]) for index in counts.nonzero()[0]}

    def importances(self) -> np.ndarray:
        """Each attribute's share of the impurity that the tree's tests remove."""
        tree = self.tree
        if tree.moments is None:
            removed = impurity_removed(tree, self.criterion.impurity)
        else:
            removed = squared_error_removed(tree, tree.moments["mean"])
        totals = np.bincount(
            tree.nodes["attribute"] - LEAF, np.maximum(removed, 0), len(self.attributes) + 1
        )[1:]
        return totals / totals.sum() if totals.sum() > 0 else totals
