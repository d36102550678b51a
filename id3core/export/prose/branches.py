"""For the `steps` export: the branches of each test at a node, and their weighted impurity."""

import math

import numpy as np

from id3core.export.description import Description
from id3core.export.prose.phrases import IMPURITY_NAMES, amount, rows_and_weight
from id3core.model.model import Model
from id3core.tree.impurity import impurity_of
from id3core.tree.nodes import MOST_KEPT_VALUES, NO_VALUE, Tree
from id3core.wording import listed


def notes(tree: Tree, shown: list[int]) -> list[str]:
    """Why branches are lacking at any of these nodes."""
    if not any(_not_kept(tree, node) for node in shown):
        return []
    if tree.branches is None:
        return [
            "This model was saved without the class counts of each test's branches. "
            "Fit it again to see them."
        ]
    return [
        "Branches are kept only for the top nodes of a large table, and only for attributes\n"
        f"with up to {MOST_KEPT_VALUES} values at the node."
    ]


def lines(description: Description, node: int) -> list[str]:
    tree = description.model.tree
    if tree.branches is None:
        return []
    if node not in tree.branches:
        return ["Branches not kept."]
    found, counts = [], tree.branches[node]
    for attribute in np.unique(counts["attribute"]).tolist():
        threshold = float(tree.steps[node]["threshold"][attribute])
        last_low = ordered_cut(description.model, node, attribute)
        found += _test(description, counts[counts["attribute"] == attribute], threshold, last_low)
    if names := [description.subjects[attribute].name for attribute in _not_kept(tree, node)]:
        found.append(f"Branches not kept, for having too many values: {listed(names)}.")
    return found


def ordered_cut(model: Model, node: int, attribute: int) -> int | None:
    """The last key on the low side, if the test cuts ordered categories and its branches are kept.

    As in the grower, categories that lie between the two sides' rows are shared out.
    """
    counts = (model.tree.branches or {}).get(node)
    if counts is None or not model.attributes[attribute].is_cut_by_order(model.options):
        return None
    counts = counts[(counts["attribute"] == attribute) & (counts["key"] != NO_VALUE)]
    low, high = (counts["key"][counts["branch"] == branch] for branch in (0, 1))
    return int(low.max() + high.min() - 1) // 2 if len(low) and len(high) else None


def _not_kept(tree: Tree, node: int) -> list[int]:
    """The attributes that could split the node, but have no branch counts."""
    tried = np.flatnonzero(~np.isnan(tree.steps[node]["gain"]))
    if tree.branches is None or node not in tree.branches:
        return tried.tolist()
    return np.setdiff1d(tried, tree.branches[node]["attribute"]).tolist()


def _test(
    description: Description, counts: np.ndarray, threshold: float, last_low: int | None
) -> list[str]:
    """A line for each branch of one test, and one that weights their impurities."""
    model, subject = description.model, description.subjects[counts["attribute"][0]]
    n_classes, is_weighted = len(model.classes), model.tree.weights is not None
    name, total = IMPURITY_NAMES[model.criterion.impurity], counts["weight"].sum()
    found, terms, weighted_impurity = [], [], 0.0
    for branch in np.unique(counts["branch"]):
        own = counts[counts["branch"] == branch]
        keys = tuple(np.unique(own["key"]).tolist())
        if last_low is not None:
            every = range(1, len(subject.value_names) + 1)
            side = every[last_low:] if branch else every[:last_low]
            keys = (NO_VALUE, *side) if NO_VALUE in keys else tuple(side)
        condition = subject.condition(keys, None if math.isnan(threshold) else threshold)
        rows = np.bincount(own["class"], own["rows"], n_classes).astype(int)
        mass = np.bincount(own["class"], own["weight"], n_classes)
        impurity = impurity_of(mass, model.criterion.impurity)
        contents = ", ".join(rows_and_weight(description, rows, mass))
        found.append(f"  {condition.text}: {contents}, {name} {impurity:.4f}")
        share = f"{amount(mass.sum(), is_weighted)}/{amount(total, is_weighted)}"
        terms.append(f"{share} * {impurity:.4f}")
        weighted_impurity += mass.sum() / total * impurity
    weighting = f"  weighted {name} = {' + '.join(terms)} = {weighted_impurity:.4f}"
    return [f"Try {subject.name}:", *found, weighting]
