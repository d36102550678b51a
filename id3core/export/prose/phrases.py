"""Phrases that the parts of the `steps` export share."""

import numpy as np

from id3core.export.conditions import Condition
from id3core.export.description import Description
from id3core.tree.criteria import ENTROPY, GINI
from id3core.wording import counted

IMPURITY_NAMES = {ENTROPY: "entropy", GINI: "Gini"}


def place_of(path: list[Condition]) -> str:
    return " and ".join(condition.term for condition in path) or "all rows"


def amount(weight: float, is_weighted: bool) -> str:
    """A weight, or else a number of rows."""
    return f"{weight:z.4f}" if is_weighted else f"{weight:z,.0f}"


def rows_and_weight(description: Description, counts: np.ndarray, mass: np.ndarray) -> list[str]:
    """A phrase for some training rows by class and, if they had weights, another for those."""
    names, present = description.class_names, np.flatnonzero(counts).tolist()
    by_class = ", ".join(f"{names[label]}: {counts[label]}" for label in present)
    phrases = [f"{counted(int(counts.sum()), 'row')} ({by_class})"]
    if description.model.tree.weights is not None:
        by_class = ", ".join(f"{names[label]}: {mass[label]:.4f}" for label in present)
        phrases.append(f"weight {mass.sum():.4f} ({by_class})")
    return phrases
