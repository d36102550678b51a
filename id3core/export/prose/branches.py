"""For the `steps` export: the branches of each test at a node, and what they add up to."""

import math

import numpy as np

from id3core.export.description import Description, Node
from id3core.export.prose.calculation import Calculation
from id3core.model.model import Model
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


def lines(description: Description, calculation: Calculation, node: Node) -> list[str]:
    tree = description.model.tree
    if tree.branches is None:
        return []
    if node.index not in tree.branches:
        return ["Branches not kept."]
    found, subjects = [], description.subjects
    for attribute in np.unique(tree.branches[node.index]["attribute"]).tolist():
        test = calculation.test(node, _branches(description, node.index, attribute))
        found += [f"Try {subjects[attribute].name}:", *(f"  {line}" for line in test)]
    if names := [subjects[attribute].name for attribute in _not_kept(tree, node.index)]:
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


def _branches(description: Description, node: int, attribute: int) -> list[tuple[str, np.ndarray]]:
    """The condition and the BRANCH_COUNTs of each branch of the attribute's best test."""
    tree, subject = description.model.tree, description.subjects[attribute]
    assert tree.branches is not None
    counts = tree.branches[node][tree.branches[node]["attribute"] == attribute]
    threshold = float(tree.steps[node]["threshold"][attribute])
    last_low = ordered_cut(description.model, node, attribute)
    found = []
    for branch in np.unique(counts["branch"]):
        own = counts[counts["branch"] == branch]
        keys = tuple(np.unique(own["key"]).tolist())
        if last_low is not None:
            every = range(1, len(subject.value_names) + 1)
            side = every[last_low:] if branch else every[:last_low]
            keys = (NO_VALUE, *side) if NO_VALUE in keys else tuple(side)
        condition = subject.condition(keys, None if math.isnan(threshold) else threshold)
        found.append((condition.text, own))
    return found
