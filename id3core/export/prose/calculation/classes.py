"""The arithmetic of class counts, entropy and Gini."""

import numpy as np

from id3core.export.description import Description, Node
from id3core.export.prose.calculation import class_verdicts
from id3core.export.prose.phrases import IMPURITY_NAMES, amount
from id3core.tree.criteria import ENTROPY
from id3core.tree.impurity import impurity_of
from id3core.wording import counted


class ClassCalculation:
    weights_note = "Entropy, Gini and gains are worked out from the weights."

    def __init__(self, description: Description) -> None:
        self._description, self._tree = description, description.model.tree
        self._criterion = description.model.criterion
        self._name = IMPURITY_NAMES[self._criterion.impurity]

    @property
    def method(self) -> str:
        criterion, name = self._criterion, self._name
        unit = ", in bits" if criterion.impurity == ENTROPY else ""
        gain = f"Gain = {name} - weighted {name}{unit}"
        if criterion.is_guarded:
            return (
                "The highest gain ratio wins, among tests whose gain less penalty is at least the\n"
                f"average less 0.001. {gain}; a threshold's penalty =\n"
                "log2(candidate cuts) / rows; gain ratio = (gain - penalty) / split information."
            )
        if criterion.is_ratio:
            return f"The highest gain ratio wins. {gain};\ngain ratio = gain / split information."
        return f"The highest gain wins. {gain}."

    def contents(self, node: Node) -> list[str]:
        """A phrase for its rows and, if they had weights, another for those."""
        return self._rows_and_weight(self._tree.counts[node.index], self._tree.mass[node.index])

    def measures(self, node: Node) -> list[str]:
        mass, named = self._tree.mass[node.index], IMPURITY_NAMES.items()
        return [", ".join(f"{name} {impurity_of(mass, kind):.4f}" for kind, name in named)]

    def test(self, node: Node, branches: list[tuple[str, np.ndarray]]) -> list[str]:
        """A line for each branch, from its condition and BRANCH_COUNTs, and then their sum."""
        n_classes, is_weighted = self._tree.counts.n_classes, self._tree.weights is not None
        total = np.concatenate([counts["weight"] for _, counts in branches]).sum()
        lines, terms, weighted_impurity = [], [], 0.0
        for condition, counts in branches:
            rows = np.bincount(counts["class"], counts["rows"], n_classes).astype(int)
            mass = np.bincount(counts["class"], counts["weight"], n_classes)
            impurity = impurity_of(mass, self._criterion.impurity)
            contents = ", ".join(self._rows_and_weight(rows, mass))
            lines.append(f"{condition}: {contents}, {self._name} {impurity:.4f}")
            share = f"{amount(mass.sum(), is_weighted)}/{amount(total, is_weighted)}"
            terms.append(f"{share} * {impurity:.4f}")
            weighted_impurity += mass.sum() / total * impurity
        return [*lines, f"weighted {self._name} = {' + '.join(terms)} = {weighted_impurity:.4f}"]

    def behind_gain(self, node: Node, gain: float) -> dict[str, str]:
        """By its heading, the figure from which a test's gain comes."""
        impurity = impurity_of(self._tree.mass[node.index], self._criterion.impurity)
        return {f"weighted {self._name}": f"{max(impurity - gain, 0.0):z.4f}"}

    def verdict(self, leaf: Node) -> str:
        return class_verdicts.verdict(self._description, leaf)

    def _rows_and_weight(self, counts: np.ndarray, mass: np.ndarray) -> list[str]:
        names, present = self._description.class_names, np.flatnonzero(counts).tolist()
        by_class = ", ".join(f"{names[label]}: {counts[label]}" for label in present)
        phrases = [f"{counted(int(counts.sum()), 'row')} ({by_class})"]
        if self._tree.weights is not None:
            by_class = ", ".join(f"{names[label]}: {mass[label]:.4f}" for label in present)
            phrases.append(f"weight {mass.sum():.4f} ({by_class})")
        return phrases
