"""The arithmetic of means and variances."""

import math

import numpy as np

from id3core.export.description import Description, Node
from id3core.export.digits import with_more_digits, without_noise
from id3core.export.prose.phrases import MORE_DIGITS, amount, figure
from id3core.wording import counted

METHOD = (
    "The highest gain wins. Gain is the share of the node's variance that a test removes.\n"
    "Each branch removes its share of the rows * (its mean - the node's mean)^2."
)
SMOOTHING = (
    "\nPredictions are smoothed. The root's is its mean. Below a parent of n rows, prediction =\n"
    "the parent's prediction + n/(n + {strength:g}) * (mean - the parent's mean)."
)


class NumberCalculation:
    weights_note = "Means, variances and shares of the rows are worked out from the weights."

    def __init__(self, description: Description) -> None:
        self._model, self._tree = description.model, description.model.tree
        self._strength = self._model.options.smoothing
        assert self._tree.moments is not None
        self._means, self._variances = self._tree.moments["mean"], self._tree.moments["variance"]

    @property
    def method(self) -> str:
        return METHOD + (SMOOTHING.format(strength=self._strength) if self._strength else "")

    def contents(self, node: Node) -> list[str]:
        mean = self._target(self._means[node.index], node.index)
        return [f"{self._size(node.rows, self._tree.mass.totals.item(node.index))}, mean {mean}"]

    def measures(self, node: Node) -> list[str]:
        variance = self._variances[node.index]
        lines = [f"variance {figure(variance)}, standard deviation {figure(math.sqrt(variance))}"]
        return [*lines, self._smoothing(node.index)] if self._strength and node.depth else lines

    def _smoothing(self, node: int) -> str:
        parent = self._tree.parents.item(node)
        before, after = self._model.predictions(np.array([parent, node]))
        size = self._amount(self._tree.mass.totals.item(parent))
        step = self._difference(self._means[node], parent)
        return (
            f"prediction = {self._target(before, parent)} + {size}/({size} + {self._strength:g}) "
            f"* {step} = {self._target(after, parent)}"
        )

    def test(self, node: Node, branches: list[tuple[str, np.ndarray]]) -> list[str]:
        """A line for each branch, from its condition and BRANCH_COUNTs, and then the gain."""
        centre, variance = self._means[node.index], self._variances[node.index]
        total = self._tree.mass.totals.item(node.index)
        lines, terms = [], []
        for condition, counts in branches:
            weight = counts["weight"].sum()
            mean = centre + np.average(counts["mean"] - centre, weights=counts["weight"])
            size = self._size(int(counts["rows"].sum()), weight)
            lines.append(f"{condition}: {size}, mean {self._target(mean, node.index)}")
            share = f"{self._amount(weight)}/{self._amount(total)}"
            terms.append(f"{share} * {self._difference(mean, node.index)}^2")
        (_, counts), *_ = branches
        gain = self._tree.steps[node.index]["gain"][counts["attribute"][0]]
        removed = self._removed(node, gain)
        return [
            *lines,
            f"variance removed = {' + '.join(terms)} = {removed}",
            f"gain = {removed} / {figure(variance)} = {gain:z.4f}",
        ]

    def behind_gain(self, node: Node, gain: float) -> dict[str, str]:
        return {"variance removed": self._removed(node, gain)}

    def verdict(self, leaf: Node) -> str:
        basis = "smoothed prediction" if self._strength else "mean"
        return f"Leaf: {leaf.prediction_name}, its {basis}."

    def _removed(self, node: Node, gain: float) -> str:
        return figure(without_noise(gain, 1.0).item() * self._variances[node.index])

    def _target(self, number: float, node: int) -> str:
        """With the digits that differences within this node need."""
        sd = math.sqrt(self._variances[node])
        spread = sd or math.sqrt(self._variances[0])
        return with_more_digits(without_noise(number, sd).item(), MORE_DIGITS, spread)

    def _difference(self, mean: float, node: int) -> str:
        """The mean less that of the node."""
        own = self._target(self._means[node], node)
        less = f"+ {own[1:]}" if own.startswith("-") else f"- {own}"
        return f"({self._target(mean, node)} {less})"

    def _size(self, rows: int, weight: float) -> str:
        size = counted(rows, "row")
        return size if self._tree.weights is None else f"{size}, weight {self._amount(weight)}"

    def _amount(self, weight: float) -> str:
        return amount(weight, self._tree.weights is not None)
