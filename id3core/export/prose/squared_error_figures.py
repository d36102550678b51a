"""For the `steps` export: the rules and figures of pruning a regression tree."""

from functools import cached_property

import numpy as np

from id3core.export.description import Node
from id3core.export.digits import without_noise
from id3core.export.prose.phrases import figure
from id3core.export.prose.pruning_figures import Figures
from id3core.tree.nodes import KEEP

ON_VALIDATION_ROWS = {
    "reduced_error": "A subtree becomes a leaf when that lowers its squared error.",
    "reduced_error_smallest": "A subtree becomes a leaf unless that raises its squared error.",
    "reduced_error_branch": (
        "A branch is removed when its parent's prediction lowers its squared error."
    ),
}


class SquaredErrorFigures(Figures):
    @property
    def rule(self) -> list[str]:
        if self.options.needs_validation_rows:
            return [
                ON_VALIDATION_ROWS[self.options.pruning],
                f"That is the sum of (target - prediction)^2 over {self._all_rows('validation')}.",
                "A node's prediction comes from its training rows.",
            ]
        leaf_cost, alpha = figure(self.leaf_cost), f"{self.options.pruning_strength:g}"
        smoothing = ", before any smoothing" if self.options.smoothing else ""
        return [
            "A subtree becomes a leaf unless that raises its cost.",
            f"Cost = squared error + {leaf_cost} * leaves, where {leaf_cost} is alpha = {alpha} "
            f"times {self._all_rows('training')}",
            f"times the root's variance of {figure(self.steps.top.error_unit)}.",
            f"A leaf's squared error is the sum of (target - its mean)^2{smoothing}.",
        ]

    @property
    def headings(self) -> list[str]:
        if self.options.needs_validation_rows:
            return ["weight" if self.steps.is_weighted else "rows", "squared error"]
        return ["squared error", "leaves", "cost"]

    def cells(self, node: Node, is_kept: bool) -> list[str]:
        cost = self.cost(node, is_kept)
        if self.options.needs_validation_rows:
            return self.validation_cells(self.steps.judged[node.index], cost)
        errors = self._errors_if_kept if is_kept else self._errors_as_leaf
        return [figure(errors[node.index]), f"{self.leaves(node, is_kept):,}", figure(cost)]

    def validation_cells(self, judged: float, errors: float) -> list[str]:
        return [self._amount(judged), figure(max(errors, 0.0))]

    def _added(self, if_pruned: float, if_kept: float) -> str:
        return figure(without_noise(if_pruned - if_kept, if_kept).item())

    @cached_property
    def _errors_as_leaf(self) -> np.ndarray:
        assert self.steps.top.moments is not None
        return self.steps.judged * self.steps.top.moments["variance"]

    @cached_property
    def _errors_if_kept(self) -> np.ndarray:
        """Summed from the leaves where those are known, as an outlier makes costs dwarf them."""
        steps, nodes = self.steps, self.steps.top.nodes
        from_costs = np.maximum(steps.decisions.if_kept - self.leaf_cost * steps.leaves, 0)
        errors = np.where(steps.leaves > 1, from_costs, self._errors_as_leaf)
        for node in np.flatnonzero(nodes["n_children"])[::-1]:
            children = nodes["first_child"][node] + np.arange(nodes["n_children"][node])
            is_kept = steps.decisions.actions[children] == KEEP
            errors[node] = np.where(is_kept, errors[children], self._errors_as_leaf[children]).sum()
        return errors
