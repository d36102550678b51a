"""A learned model. Holding and reading one does not load numba; only predicting does."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from id3core.model.encoder import Attribute
from id3core.model.options import Options
from id3core.table.spec import FileSpec, Value
from id3core.table.table import Column
from id3core.threads import blocks, parallel_map, threads_for_cells
from id3core.tree.criteria import CRITERIA, Criterion
from id3core.tree.decisions import PruningSteps
from id3core.tree.impurity import impurity_of
from id3core.tree.nodes import LEAF, Tree

# Rows are encoded and routed in blocks that stay in the processor's cache.
BLOCK_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Model:
    options: Options  # as used: whatever was "auto" holds the value that was chosen
    target: str
    classes: tuple[Value, ...]
    attributes: tuple[Attribute, ...]
    tree: Tree
    file: FileSpec | None = None  # None if it was learned from a DataFrame or an array
    pruning_steps: PruningSteps | None = None  # only a final model keeps them

    @property
    def criterion(self) -> Criterion:
        return CRITERIA[self.options.criterion]

    def tested(self) -> list[Attribute]:
        """The attributes that a prediction needs."""
        return [self.attributes[index] for index in self.tree.tested_attributes]

    def reach(self, columns: Sequence[Column], n_rows: int, threads: int = 1) -> np.ndarray:
        """The node at which each row stops. `columns` must include the tested attributes."""
        from id3core.tree.route import route

        by_name = {column.name: column for column in columns}
        place = np.zeros(len(self.attributes), np.uint32)
        inputs: list[tuple[Attribute, np.ndarray, np.ndarray | None]] = []
        for index in self.tree.tested_attributes:
            attribute = self.attributes[index]
            place[index], column = len(inputs), by_name[attribute.name]
            inputs.append((attribute, column.data, attribute.positions(column)))
        reached = np.empty(n_rows, np.int32)

        def route_block(rows: slice) -> None:
            values = np.empty((len(inputs), rows.stop - rows.start))
            for line, (attribute, data, positions) in enumerate(inputs):
                values[line] = attribute.encode(data[rows], positions)
            reached[rows] = route(self.tree, values, place)

        parallel_map(
            route_block,
            blocks(n_rows, BLOCK_ROWS),
            threads_for_cells(n_rows * len(inputs), threads),
        )
        return reached

    def predictions(self, reached: np.ndarray) -> np.ndarray:
        """Positions in `classes`."""
        return self.tree.nodes["majority"][reached]

    def probabilities(self, reached: np.ndarray) -> np.ndarray:
        """Each class's share of the training weight at the node reached."""
        mass = self.tree.mass.take(reached, axis=0)
        if self.tree.weights is not None:  # rounding must not lift a tied class above the majority
            mass = np.minimum(mass, np.take_along_axis(mass, self.predictions(reached)[:, None], 1))
        return mass / (mass @ np.ones(len(self.classes)))[:, None]

    def fallbacks(self, reached: np.ndarray) -> dict[str, int]:
        """By attribute, how many rows had a value with no branch and took a node's majority."""
        counts = np.bincount(self.tree.nodes["attribute"][reached] - LEAF)[1:]
        return {self.attributes[index].name: int(counts[index]) for index in counts.nonzero()[0]}

    def importances(self) -> np.ndarray:
        """Each attribute's share of the impurity that the tree's tests remove."""
        measure = self.criterion.impurity
        tree, mass = self.tree, self.tree.mass.astype(np.float64)
        parents = tree.parents()[1:]
        impurity = impurity_of(mass, measure) * mass.sum(axis=1)
        removed = impurity.copy()
        np.subtract.at(removed, parents, impurity[1:])
        np.subtract.at(mass, parents, tree.mass[1:])  # what is left had its branch pruned away
        removed -= impurity_of(np.maximum(mass, 0), measure) * mass.sum(axis=1)
        totals = np.bincount(
            tree.nodes["attribute"] - LEAF, np.maximum(removed, 0), len(self.attributes) + 1
        )[1:]
        return totals / totals.sum() if totals.sum() > 0 else totals
