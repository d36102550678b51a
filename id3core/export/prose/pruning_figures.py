"""For the `steps` export: how each pruning rule is stated, and the figures in its tables."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from id3core.export.description import Node
from id3core.export.prose.phrases import amount
from id3core.model.costs import cost_matrix
from id3core.model.options import Options
from id3core.table.spec import Value
from id3core.tree.decisions import PESSIMISTIC_MARGIN, PruningSteps
from id3core.tree.nodes import KEEP
from id3core.wording import counted

ON_VALIDATION_ROWS = {
    "reduced_error": "A subtree becomes a leaf when that gets more validation rows right.",
    "reduced_error_smallest": (
        "A subtree becomes a leaf when that gets at least as many validation rows right."
    ),
    "reduced_error_branch": (
        "A branch is removed when its parent's class gets more of its validation rows right."
    ),
}
ON_PRICED_VALIDATION_ROWS = {
    "reduced_error": "A subtree becomes a leaf when that lowers its errors.",
    "reduced_error_smallest": "A subtree becomes a leaf unless that raises its errors.",
    "reduced_error_branch": "A branch is removed when its parent's class lowers its errors.",
}


@dataclass(frozen=True)
class Figures:
    """For a tree of classes. `SquaredErrorFigures` changes what differs for numbers."""

    options: Options
    steps: PruningSteps
    classes: tuple[Value, ...]

    @property
    def is_by_log_loss(self) -> bool:
        return self.options.pruning == "cost_complexity" and self.options.tune_for == "log_loss"

    @property
    def prices_errors(self) -> bool:
        """With two classes, the weights say all that the costs do."""
        return self.options.costs is not None and len(self.classes) > 2 and not self.is_by_log_loss

    @cached_property
    def _relative_costs(self) -> np.ndarray:
        """By actual and predicted class, what a unit of weight adds to the errors."""
        costs = cost_matrix(self.options.costs or {}, self.classes)
        return costs * (len(costs) - 1) / costs.sum(axis=1, keepdims=True)

    @property
    def _loss(self) -> str:
        return "log loss" if self.is_by_log_loss else "errors"

    @property
    def removes_branches(self) -> bool:
        return self.options.pruning == "reduced_error_branch"

    @property
    def leaf_cost(self) -> float:
        """In errors, squared error or log loss, under cost-complexity pruning."""
        return self.options.pruning_strength * self.steps.judged[0] * self.steps.top.error_unit

    @property
    def rule(self) -> list[str]:
        if self.options.needs_validation_rows:
            rules = ON_PRICED_VALIDATION_ROWS if self.prices_errors else ON_VALIDATION_ROWS
            return [
                rules[self.options.pruning],
                f"It is judged on {self._all_rows('validation')}; "
                "a node's class comes from its training rows.",
            ]
        if self.options.pruning == "pessimistic":
            return _pessimistic_rule(self.options.pruning_strength, self.steps.is_weighted)
        leaf_cost, alpha = f"{self.leaf_cost:.6g}", f"{self.options.pruning_strength:g}"
        lines = [
            "A subtree becomes a leaf unless that raises its cost.",
            f"Cost = {self._loss} + {leaf_cost} * leaves, where {leaf_cost} is alpha = {alpha} "
            f"times {self._all_rows('training')}.",
        ]
        if self.is_by_log_loss:
            lines.append("The log loss is in nats, and is summed over the training rows.")
        return lines

    @property
    def headings(self) -> list[str]:
        """The last is that of the cost."""
        if self.options.needs_validation_rows:
            return ["weight", "errors"] if self.prices_errors else ["right", "wrong"]
        if self.options.pruning == "pessimistic":
            return ["rows (n)", "errors (e)", "estimated errors"]
        return [self._loss, "leaves", "cost"]

    def cells(self, node: Node, is_kept: bool) -> list[str]:
        """For the node's subtree, or for what pruning would put in its place."""
        judged, cost = self.steps.judged[node.index], self.cost(node, is_kept)
        leaves = self.leaves(node, is_kept)
        if self.options.needs_validation_rows:
            return self.validation_cells(judged, cost)
        if self.options.pruning == "cost_complexity":
            loss = amount(
                cost - self.leaf_cost * leaves, self.steps.is_weighted or self.is_by_log_loss
            )
            return [loss, f"{leaves:,}", f"{cost:.4f}"]
        if leaves > 1:  # its estimate is the sum of its branches', and not from the formula
            return ["", "", f"{cost:.4f}"]
        mass = self.steps.top.mass[node.index]
        errors = judged - mass[node.majority]
        if self.prices_errors:
            errors = mass @ self._relative_costs[:, node.majority]
        return [self._amount(judged), self._amount(errors), f"{cost:.4f}"]

    def difference(self, node: Node) -> list[str]:
        """The cells that say how much pruning the node would add to the cost."""
        added = self._added(self.cost(node, is_kept=False), self.cost(node, is_kept=True))
        return [*("" for _ in self.headings[:-1]), added]

    def _added(self, if_pruned: float, if_kept: float) -> str:
        added = if_pruned - if_kept
        return self._amount(added) if self.options.needs_validation_rows else f"{added:z.4f}"

    def validation_cells(self, judged: float, wrong: float) -> list[str]:
        """Priced errors may exceed the weight, so they stand beside all of it."""
        return [self._amount(judged if self.prices_errors else judged - wrong), self._amount(wrong)]

    def cost(self, node: Node, is_kept: bool) -> float:
        decisions = self.steps.decisions
        return (decisions.if_kept if is_kept else decisions.if_pruned)[node.index]

    def leaves(self, node: Node, is_kept: bool) -> int:
        return self.steps.leaves[node.index] if is_kept else 1

    def was_kept(self, node: Node) -> bool:
        return self.steps.decisions.actions[node.index] == KEEP

    def _amount(self, weight: float) -> str:
        return amount(weight, self.steps.is_weighted)

    def _all_rows(self, kind: str) -> str:
        total = self.steps.judged[0]
        if self.steps.is_weighted:
            return f"a {kind} weight of {total:.4f}"
        return counted(round(total), f"{kind} row")


def _pessimistic_rule(confidence: float, is_weighted: bool) -> list[str]:
    z = NormalDist().inv_cdf(1 - confidence)
    lines = [
        f"A subtree becomes a leaf unless that adds over {PESSIMISTIC_MARGIN} estimated errors.",
        "A subtree's estimate is the sum over its leaves. That of a leaf with n rows, e wrong, is",
        f"  n * (1 - {confidence:g}^(1/n)) if e = 0, and otherwise",
        "  n * (f + z^2/(2n) + z * sqrt(f * (1 - f)/n + z^2/(4n^2))) / (1 + z^2/n),",
        f"where f = min((e + 0.5)/n, 1), and z = {z:.4f} for a confidence of {confidence:g}.",
    ]
    if is_weighted:
        lines.append("For e between 0 and 1, it is interpolated between those for 0 and 1.")
    return lines
