"""For the `steps` export: why a leaf predicts its class."""

from collections import defaultdict

import numpy as np

from id3core.export.description import Description, Node
from id3core.model.costs import cost_matrix
from id3core.model.model import Model
from id3core.tree.nodes import TIE, Tree
from id3core.wording import listed

MOST_CLASSES = 4


def verdict(description: Description, node: Node) -> str:
    model, opening = description.model, f"Leaf: {node.prediction_name}."
    is_by_mass = model.options.costs is None and not model.options.smoothing
    if is_by_mass or len(model.classes) == 1:
        return opening + _class_ties(description, node)
    (shares,) = model.probabilities(np.array([node.index]))
    shares = shares * _given_class_weights(model)
    shares /= shares.sum()
    basis = "smoothed probability" if model.options.smoothing else "share"
    weighting = "" if model.options.class_weight is None else ", after class weights"
    if model.options.costs is None:
        ranking = _ranking(description, node, shares, np.argsort(-shares, kind="stable"))
        return f"{opening} It has the highest {basis}{weighting} {ranking}"
    costs = shares @ cost_matrix(model.options.costs, model.classes)
    ranking = _ranking(description, node, costs, np.argsort(costs, kind="stable"))
    return f"{opening} It has the least expected cost, by each class's {basis}{weighting} {ranking}"


def _given_class_weights(model: Model) -> np.ndarray:
    """In proportion to those of `class_weight`, without the part that costs added."""
    if model.class_weights is None:
        return np.ones(len(model.classes))
    if model.options.costs is None:
        return model.class_weights
    return model.class_weights / cost_matrix(model.options.costs, model.classes).sum(axis=1)


def _ranking(description: Description, node: Node, figures: np.ndarray, order: np.ndarray) -> str:
    names, rivals = description.class_names, order[order != node.majority]
    shown = [f"{names[label]}: {figures[label]:.4f}" for label in (node.majority, *rivals)]
    is_tied = np.isclose(figures[rivals[0]], figures[node.majority], rtol=TIE, atol=0)
    tie = " The nodes above break the tie, or else class order does." if is_tied else ""
    return f"({listed(shown, MOST_CLASSES)}).{tie}"


def _class_ties(description: Description, node: Node) -> str:
    """Why a leaf's class won over each one that it ties with."""
    mass, names = description.model.tree.mass, description.class_names
    is_tied = np.isclose(mass[node.index], mass[node.index][node.majority], rtol=TIE, atol=0)
    rivals = defaultdict(list)
    for label in np.flatnonzero(is_tied).tolist():
        if label != node.majority:
            rivals[_advantage(description.model.tree, node, label)].append(names[label])
    return "".join(f" It ties with {listed(beaten)}, but {why}." for why, beaten in rivals.items())


def _advantage(tree: Tree, node: Node, rival: int) -> str:
    index = node.index
    while index > 0:
        index = tree.parents.item(index)
        own, other = tree.mass[index][[node.majority, rival]]
        if other < own * (1 - TIE):
            return f"has more {'rows' if tree.weights is None else 'weight'} in node {index}"
        if own < other * (1 - TIE):  # format 1 files broke every tie by class order
            break
    return "comes first in class order"
