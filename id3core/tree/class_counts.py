"""Rows or their weights, by node and class.

A small node has few of the classes, so only the *cells* that are above 0 are stored. A full table
for a thousand classes would take gigabytes.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

Nodes = int | np.integer | np.ndarray | slice

LABEL = np.uint16
# For over one node in this many, filling in the whole table is quicker than picking their cells.
FEW_NODES = 4


@dataclass(frozen=True, eq=False)
class ClassCounts:
    starts: np.ndarray  # each node's first cell, and then the number of cells
    labels: np.ndarray  # by cell, rising within each node
    values: np.ndarray  # by cell
    n_classes: int

    @classmethod
    def of_table(cls, table: np.ndarray) -> Self:
        """With a cell for every node and class."""
        n_nodes, n_classes = table.shape
        labels = np.tile(np.arange(n_classes, dtype=LABEL), n_nodes)
        return cls(np.arange(n_nodes + 1) * n_classes, labels, table.ravel(), n_classes)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, nodes: Nodes) -> np.ndarray:
        """A value for every class: in one row for one node, or else in a row a node."""
        if isinstance(nodes, int | np.integer):
            cells = slice(self.starts.item(nodes), self.starts.item(nodes + 1))
            row = np.zeros(self.n_classes, self.values.dtype)
            row.put(self.labels[cells], self.values[cells])
            return row
        if isinstance(nodes, np.ndarray) and len(nodes) < len(self) // FEW_NODES:
            return self.take(nodes)[:]
        table = np.zeros((len(self), self.n_classes), self.values.dtype)
        table[self.nodes, self.labels] = self.values
        return table[nodes] if isinstance(nodes, slice) else table.take(nodes, axis=0)

    @cached_property
    def nodes(self) -> np.ndarray:
        """By cell."""
        return np.arange(len(self)).repeat(self.starts[1:] - self.starts[:-1])

    @cached_property
    def totals(self) -> np.ndarray:
        """By node, as floats."""
        return self.sum_by_node(self.values)

    def sum_by_node(self, by_cell: np.ndarray) -> np.ndarray:
        return np.bincount(self.nodes, by_cell, len(self))

    def of_class(self, labels: np.ndarray) -> np.ndarray:
        """By node, the value of the class that `labels` gives for it."""
        return self.sum_by_node(self.values * (self.labels == labels[self.nodes]))

    def find(self, nodes: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """The cell of each node and class, or −1 where there is none."""
        keys, wanted = self.nodes * self.n_classes + self.labels, nodes * np.int64(self.n_classes)
        cells = keys.searchsorted(wanted + labels, "right") - 1
        return np.where(keys[cells] == wanted + labels, cells, -1)

    def at(self, nodes: np.ndarray, labels: np.ndarray) -> np.ndarray:
        cells = self.find(nodes, labels)
        return np.where(cells >= 0, self.values[cells], 0)

    def take(self, nodes: np.ndarray) -> "ClassCounts":
        sizes = self.starts[1:][nodes] - self.starts[nodes]
        starts = np.append(0, sizes.cumsum())
        cells = np.arange(starts[-1]) + (self.starts[nodes] - starts[:-1]).repeat(sizes)
        return ClassCounts(starts, self.labels[cells], self.values[cells], self.n_classes)

    def merged(self, new_nodes: np.ndarray, n_nodes: int) -> "ClassCounts":
        """With each node's cells added to those of its new node."""
        keys = new_nodes[self.nodes] * np.int64(self.n_classes) + self.labels
        keys, new_cells = np.unique(keys, return_inverse=True)
        values = np.bincount(new_cells, self.values).astype(self.values.dtype)
        nodes, labels = np.divmod(keys, self.n_classes)
        starts = nodes.searchsorted(np.arange(n_nodes + 1))
        return ClassCounts(starts, labels.astype(LABEL), values, self.n_classes)

    def with_values(self, values: np.ndarray) -> "ClassCounts":
        return ClassCounts(self.starts, self.labels, values, self.n_classes)
