"""Sum up a node's rows: their weights by class, or the mean and variance of their targets."""

import math

import numpy as np

from id3core.tree.entries import key_of, pack, row_of, weight_of
from id3core.tree.grow.keys import BY_CLASS
from id3core.tree.grow.records import CLASS_TARGETS, ActiveNode, MinLeaf, Targets
from id3core.tree.grow.running_impurity import Measure, term
from id3core.tree.grow.sample import Sample, is_regression
from id3core.tree.jit import inline


@inline
def sum_up(
    sample: Sample, span: np.void, measure: Measure, min_leaf: MinLeaf, classes: np.ndarray
) -> ActiveNode:
    """Also fills `classes` with those that are present in the node."""
    start = int(np.int64(span["start"]))
    rows = sample.lists[BY_CLASS, start : start + span["n_rows"]]
    n_classes = _count_classes(sample, rows, classes)
    weight = terms = 0.0
    for present in classes[:n_classes]:
        weight += present["amount"]
        terms += term(measure, present["amount"])
    targets, is_pure = CLASS_TARGETS, n_classes == 1
    if is_regression(sample):
        targets = _standardise(sample, rows, weight)
        is_pure = targets.variance == 0
        classes[0]["amount"] = terms = 0.0  # as standardised targets add up to 0
    return ActiveNode(
        start, len(rows), n_classes, weight, terms, measure, min_leaf, targets, is_pure
    )


@inline
def _count_classes(sample: Sample, rows: np.ndarray, classes: np.ndarray) -> int:
    n_classes = end = 0
    while end < len(rows):
        label, first = key_of(rows[end]), end
        end = int(np.searchsorted(rows, pack(label + 1, 0)))
        weight = float(end - first)
        if len(sample.weights):
            weight = 0.0
            for entry in rows[first:end]:
                weight += sample.weights[row_of(entry)]
        present = classes[n_classes]
        present["label"], present["end"], present["amount"] = label, end, weight
        n_classes += 1
    return n_classes


@inline
def _standardise(sample: Sample, rows: np.ndarray, weight: float) -> Targets:
    """Set the rows' amounts. Sums are taken from the first target, so equal ones give exactly 0."""
    origin = sample.targets[row_of(rows[0])]
    total = least = greatest = 0.0
    for entry in rows:
        offset = sample.targets[row_of(entry)] - origin
        total += weight_of(sample.weights, row_of(entry)) * offset
        least, greatest = min(least, offset), max(greatest, offset)
    mean_offset = total / weight

    squares = 0.0
    for entry in rows:
        row = row_of(entry)
        deviation = (sample.targets[row] - origin) - mean_offset
        sample.amounts[row] = weight_of(sample.weights, row) * deviation
        squares += sample.amounts[row] * deviation
    variance = squares / weight

    scale = 1 / math.sqrt(variance) if variance else 0.0
    for entry in rows:
        sample.amounts[row_of(entry)] *= scale
    least_z, range_of_z = (least - mean_offset) * scale, (greatest - least) * scale
    return Targets(origin + mean_offset, variance, least_z, range_of_z)
