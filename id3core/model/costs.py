"""What class weights and the costs of mistakes mean for a table's classes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from id3core.errors import InputError, did_you_mean
from id3core.model.option_values import Costs
from id3core.model.options import Options
from id3core.table.spec import Value
from id3core.table.table import Column


class Stakes(NamedTuple):
    """A row's weight is multiplied by its class's, and a mistake on it by the relative cost."""

    class_weights: np.ndarray | None = None  # None if all are 1
    relative_costs: np.ndarray | None = None  # by actual and predicted class; None if all are 1


def stakes_of(target: Column, weights: np.ndarray | None, options: Options) -> Stakes:
    """Under costs, a class weighs as much as its mean mistake (Breiman's altered priors).

    The weights are scaled to leave their total alone, since pruning reads it as evidence.
    """
    if options.class_weight is None and options.costs is None:
        return Stakes()
    n_classes = len(target.values)
    totals = np.bincount(target.data, weights, n_classes)
    by_class, relative_costs = _class_weights(options.class_weight, target.values, totals), None
    if options.costs is not None and n_classes > 1:
        costs = cost_matrix(options.costs, target.values)
        mean_costs = costs.sum(axis=1) / (n_classes - 1)
        by_class, relative_costs = by_class * mean_costs, costs / mean_costs[:, None]
    return Stakes(by_class * (totals.sum() / (by_class * totals).sum()), relative_costs)


def cost_matrix(costs: Costs, classes: Sequence[Value]) -> np.ndarray:
    """By actual and predicted class. A mistake that `costs` does not name costs 1."""
    matrix = 1 - np.eye(len(classes))
    position = _known_positions("costs", classes_in_costs(costs), classes)
    for actual, by_prediction in costs.items():
        for predicted, cost in by_prediction.items():
            if position[actual] == position[predicted] and cost != 0:
                raise InputError(
                    f'costs gives a cost for predicting "{actual}" correctly, but only mistakes '
                    "have one. Subtract it from the cost of each mistake on that class."
                )
            matrix[position[actual], position[predicted]] = cost
        if len(classes) > 1 and not matrix[position[actual]].any():
            raise InputError(
                f'costs makes every mistake on "{actual}" free, so its rows would count for '
                "nothing. Give one of those mistakes a cost above 0."
            )
    return matrix


def classes_in_costs(costs: Costs) -> list[Any]:
    predicted = (label for by_prediction in costs.values() for label in by_prediction)
    return list(dict.fromkeys([*costs, *predicted]))


def class_positions(labels: Iterable[Any], classes: Sequence[Value]) -> dict[Any, int | None]:
    """A config or a command line may spell the class 1 as "1", or the other way round."""
    position = {spelling: i for i, v in enumerate(classes) for spelling in (str(v), v)}
    return {label: position.get(label, position.get(str(label))) for label in labels}


def _known_positions(
    option: str, labels: Iterable[Any], classes: Sequence[Value]
) -> dict[Any, int]:
    known = {}
    for label, position in class_positions(labels, classes).items():
        if position is None:
            raise InputError(
                f'{option} names "{label}", but the classes are '
                f"{', '.join(map(str, classes))}.{did_you_mean(label, classes)}"
            )
        known[label] = position
    return known


def _class_weights(
    given: str | Mapping[Any, float] | None, classes: Sequence[Value], totals: np.ndarray
) -> np.ndarray:
    if isinstance(given, str):  # balanced
        return 1 / np.where(totals > 0, totals, totals.sum())
    weights, named = np.ones(len(classes)), given or {}
    for label, position in _known_positions("class_weight", named, classes).items():
        weights[position] = named[label]
    return weights
