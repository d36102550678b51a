"""The figures beside a predicted number: the rows, their mean and their standard deviation."""

from typing import Any

import numpy as np

from id3core.export.digits import told_apart, without_noise
from id3core.export.evidence.rows import Rows
from id3core.model.model import Model
from id3core.tree.nodes import Tree
from id3core.wording import counted, quantity

MEAN_NOTE = "A prediction is the mean of its training rows, and sd is their standard deviation."
SMOOTHED_NOTE = (
    "Predictions are smoothed towards those higher up; "
    "mean and sd (standard deviation) are the rows' own."
)


class NumberEvidence:
    weights_note = "Means and standard deviations follow the weights; counts are of real rows."
    has_probabilities = False

    def __init__(self, model: Model) -> None:
        assert model.tree.moments is not None
        self._model, nodes = model, model.tree.nodes
        sds = np.sqrt(model.tree.moments["variance"])
        self._spread = sds.item(0)
        self._shown = without_noise(model.predictions(np.arange(len(nodes))), sds)
        self._of_leaves = np.unique(self._shown[nodes["n_children"] == 0])

    def prediction(self, node: int) -> float:
        return self._model.predictions(np.array([node])).item()

    def prediction_name(self, node: int) -> str:
        return told_apart(self._shown.item(node), self._of_leaves, self._spread)

    def of_rows(self, node: int, rows: Rows) -> list[str]:
        """The mean is left out if it is the prediction."""
        (n_rows,) = rows.counts
        size = [counted(n_rows, "row")] if n_rows else []
        if rows.mean is None or rows.sd is None:
            return size
        spread = f"sd {quantity(rows.sd)}"
        if not self._model.options.smoothing:
            return [*size, spread]
        mean = without_noise(rows.mean, rows.sd).item()
        return [*size, f"mean {quantity(mean, self._spread)}, {spread}"]

    def of_probabilities(self, node: int) -> list[str]:
        return []

    def rule_fields(self, node: int, rows: Rows) -> dict[str, Any]:
        return {"mean": rows.mean, "sd": rows.sd}

    def notes(self, tree: Tree, nodes: np.ndarray | slice) -> list[str]:
        return [SMOOTHED_NOTE if self._model.options.smoothing else MEAN_NOTE]
