"""The figures beside a node or a rule: its rows, hit rate or rate and lift, and probabilities."""

from collections.abc import Sequence

import numpy as np

from id3core.model.model import Model
from id3core.table.table import are_rare
from id3core.wording import counted, percent, readable_values

MOST_PROBABILITIES = 4
LEAST_SHOWN = 0.001

LIFT_NOTE = "Lift is a class's share of these rows, divided by its share of all training rows."
PROBABILITY_NOTE = "P is the probability that the model gives a class."


class Evidence:
    """A model that was tuned for log loss is for ranking, so it always shows probabilities."""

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

    def rated_class(self, predicted: int) -> int:
        """The class whose rate and lift are given."""
        return predicted if self.ranked_class is None else self.ranked_class

    def lift(self, counts: Sequence[int], label: int) -> float:
        return counts[label] / sum(counts) / self._base_rates.item(label) if counts[label] else 0.0

    def of_rows(self, counts: Sequence[int], predicted: int) -> list[str]:
        rows, label = sum(counts), self.rated_class(predicted)
        if not rows:
            return []
        size, rate = counted(rows, "row"), percent(counts[label] / rows, decimals=0)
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

    def notes(self, counts: np.ndarray, predicted: np.ndarray) -> list[str]:
        """What the figures of some nodes mean. `counts` is by node and class."""
        hits = counts[np.arange(len(counts)), predicted]
        has_lift = (hits < counts.max(axis=1)) | self._always_has_lift[predicted]
        notes = [LIFT_NOTE] if has_lift.any() else []
        return [*notes, PROBABILITY_NOTE] if self.has_probabilities else notes


def _equals(probability: float) -> str:
    """Rounding must not claim that anything is certain."""
    if 0 < probability < LEAST_SHOWN:
        return f"< {LEAST_SHOWN}"
    if 1 - LEAST_SHOWN < probability < 1:
        return f"> {1 - LEAST_SHOWN}"
    return f"= {probability:.3f}"
