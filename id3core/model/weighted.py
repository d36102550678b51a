"""A table whose rows may have weights."""

from dataclasses import dataclass

import numpy as np

from id3core.model.costs import Stakes, stakes_of
from id3core.model.options import Options
from id3core.table.table import Rows, Table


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
