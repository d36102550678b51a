"""Entropy, Gini impurity, gain and gain ratio as plain functions, in bits."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from id3core.errors import InputError
from id3core.tree.criteria import ENTROPY, GINI
from id3core.tree.impurity import impurity_of


def _codes(values: Iterable[object]) -> np.ndarray:
    return pd.factorize(pd.Series(values), use_na_sentinel=False)[0]


def entropy(labels: Iterable[object]) -> float:
    """The entropy of a sequence of labels."""
    return float(impurity_of(np.bincount(_codes(labels)), ENTROPY))


def gini(labels: Iterable[object]) -> float:
    """The Gini impurity of a sequence of labels."""
    return float(impurity_of(np.bincount(_codes(labels)), GINI))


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
