"""Entropy, Gini impurity, gain and gain ratio as plain functions, in bits."""

from collections.abc import Iterable

import numpy as np

from id3core.errors import InputError


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / np.maximum(counts.sum(axis=-1, keepdims=True), np.finfo(float).tiny)


def entropy_of_counts(counts: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    shares = _shares(counts)
    return 0.0 - (shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)


def gini_of_counts(counts: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    shares = _shares(counts)
    return (shares * (1 - shares)).sum(axis=-1)


def _codes(values: Iterable[object]) -> np.ndarray:
    import pandas as pd

    return pd.factorize(pd.Series(values), use_na_sentinel=False)[0]


def entropy(labels: Iterable[object]) -> float:
    """The entropy of a sequence of labels."""
    return float(entropy_of_counts(np.bincount(_codes(labels))))


def gini(labels: Iterable[object]) -> float:
    """The Gini impurity of a sequence of labels."""
    return float(gini_of_counts(np.bincount(_codes(labels))))


def information_gain(values: Iterable[object], labels: Iterable[object]) -> float:
    """The fall in the labels' entropy from a branch for each value, missing included."""
    branches, classes = _codes(values), _codes(labels)
    if len(branches) != len(classes):
        raise InputError(f"there are {len(branches)} values but {len(classes)} labels.")
    return max(entropy(branches) + entropy(classes) - entropy(branches * len(classes) + classes), 0)


def gain_ratio(values: Iterable[object], labels: Iterable[object]) -> float:
    """The information gain over the entropy of the values; 0 when they are all the same."""
    branches = _codes(values)
    gain, split_information = information_gain(branches, labels), entropy(branches)
    return gain / split_information if split_information else 0.0
