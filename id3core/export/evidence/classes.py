"""The figures beside a predicted class: the rows, hit rate or rate and lift, and probabilities."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from id3core.export.evidence.rows import Rows
from id3core.model.model import Model
from id3core.table.spec import Value
from id3core.table.table import are_rare
from id3core.tree.nodes import Tree
from id3core.wording import counted, percent, readable_values

MOST_PROBABILITIES = 4
LEAST_SHOWN = 0.001

WEIGHTS_NOTE = "Predictions follow the weights or costs; counts and percentages are of real rows."
LIFT_NOTE = "Lift is a class's share of these rows, divided by its share of all training rows."
PROBABILITY_NOTE = "P is the probability that the model gives a class."


class ClassEvidence:
    """A model that was tuned for log loss is for ranking, so it always shows probabilities."""

    weights_note = WEIGHTS_NOTE

    def __init__(self, model: Model, probabilities: bool = False) -> None:
        self._model, self._names = model, readable_values(model.classes)
        self.has_probabilities = probabilities or model.options.tune_for == "log_loss"
        rows = model.tree.counts[0]
        self._base_rates = rows / rows.sum()
        # Of two classes, people rank rows by the less common one, whichever a leaf predicts.
        self.ranked_class: int | None = None
        if self.has_probabilities and len(rows) == 2 and rows.all():
            self.ranked_class = 0 if rows[0] < rows[1] else 1
        # "12% right" would mislead of these classes, and of any where another outnumbers it.
        self._always_has_lift = are_rare(rows) | (self.ranked_class is not None)

    def _label(self, node: int) -> int:
        return self._model.tree.nodes["majority"].item(node)

    def prediction(self, node: int) -> Value:
        return self._model.classes[self._label(node)]

    def prediction_name(self, node: int) -> str:
        return self._names[self._label(node)]

    def rated_class(self, predicted: int) -> int:
        """The class whose rate and lift are given."""
        return predicted if self.ranked_class is None else self.ranked_class

    def lift(self, counts: Sequence[int], label: int) -> float:
        return counts[label] / sum(counts) / self._base_rates.item(label) if counts[label] else 0.0

    def of_rows(self, node: int, rows: Rows) -> list[str]:
        counts, predicted = rows.counts, self._label(node)
        n_rows, label = sum(counts), self.rated_class(predicted)
        if not n_rows:
            return []
        size, rate = counted(n_rows, "row"), percent(counts[label] / n_rows, decimals=0)
        if counts[predicted] == max(counts) and not self._always_has_lift[predicted]:
            return [f"{size}, {rate} right"]
        return [size, f"{rate} are {self._names[label]}, lift {self.lift(counts, label):.1f}"]

    def of_probabilities(self, node: int) -> list[str]:
        if not self.has_probabilities:
            return []
        (shares,) = self._model.probabilities(np.array([node]))
        likeliest = np.argsort(-shares, kind="stable")[:MOST_PROBABILITIES]
        shown = likeliest[shares[likeliest] > 0].tolist()
        if self.ranked_class is not None:
            shown = [self.ranked_class]
        return [f"P({self._names[label]}) {_equals(shares[label])}" for label in shown]

    def rule_fields(self, node: int, rows: Rows) -> dict[str, Any]:
        classes, counts, predicted = self._model.classes, rows.counts, self._label(node)
        rated = self.rated_class(predicted)
        fields: dict[str, Any] = {"hits": counts[predicted], "rated_class": classes[rated]}
        if support := sum(counts):
            fields |= {"rate": counts[rated] / support, "lift": self.lift(counts, rated)}
        if self.has_probabilities:
            (shares,) = self._model.probabilities(np.array([node])).tolist()
            fields["probabilities"] = dict(zip(classes, shares, strict=True))
        return fields

    def notes(self, tree: Tree, nodes: np.ndarray | slice) -> list[str]:
        """What the figures of these nodes mean. The tree may be a simplified one."""
        counts, predicted = tree.counts, tree.nodes["majority"]
        hits = counts.of_class(predicted)
        is_outnumbered = counts.sum_by_node(counts.values > hits[counts.nodes]) > 0
        has_lift = (is_outnumbered | self._always_has_lift[predicted])[nodes]
        notes = [LIFT_NOTE] if has_lift.any() else []
        return [*notes, PROBABILITY_NOTE] if self.has_probabilities else notes


def _equals(probability: float) -> str:
    """Rounding must not claim that anything is certain."""
    if 0 < probability < LEAST_SHOWN:
        return f"< {LEAST_SHOWN}"
    if 1 - LEAST_SHOWN < probability < 1:
        return f"> {1 - LEAST_SHOWN}"
    return f"= {probability:.3f}"
