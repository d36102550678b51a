"""Turn a table into the matrix of numbers that an estimator takes, as its training rows decide."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from id3core.table.intervals import value_texts
from id3core.table.table import MISSING, Column, Table

MOST_CATEGORIES = 200  # of one attribute, since the matrix is dense

Encode = Callable[[np.ndarray], np.ndarray]  # from a column's data to its part of the matrix


class Encoding:
    def __init__(self, encoders: Sequence[Encode]) -> None:
        self.encoders = encoders

    @classmethod
    def learn(cls, training: Table, scale: bool) -> Self:
        return cls(
            [
                _one_hot(column) if column.kind == "categorical" else _numbers(column.data, scale)
                for column in training.attributes
            ]
        )

    def apply(self, table: Table) -> np.ndarray:
        pairs = zip(self.encoders, table.attributes, strict=True)
        return np.column_stack([encode(column.data) for encode, column in pairs]).astype(
            np.float64, copy=False
        )


def _one_hot(training: Column) -> Encode:
    """A column for each category, in the order of their texts, and lastly one for no value."""
    texts = value_texts(training.values)
    codes, counts = np.unique(training.data, return_counts=True)
    rows = dict(zip(codes.tolist(), counts.tolist(), strict=True))
    by_text = sorted(rows.keys() - {MISSING}, key=texts.__getitem__)
    commonest = set(sorted(by_text, key=lambda code: -rows[code])[:MOST_CATEGORIES])
    kept = [code for code in by_text if code in commonest]
    if MISSING in rows:
        kept.append(MISSING)
    return lambda data: data[:, None] == np.array(kept)


def _numbers(training: np.ndarray, scale: bool) -> Encode:
    """The median fills the gaps. If the training rows have any, a second column marks them."""
    is_gap = np.isnan(training)
    if is_gap.all():
        return lambda data: np.column_stack([np.zeros(len(data)), np.isnan(data)])
    median, centre, spread = np.median(training[~is_gap]), 0.0, 1.0
    if scale:
        filled = np.where(is_gap, median, training)
        centre, spread = filled.mean(), filled.std() if np.ptp(filled) else 1.0

    def encode(data: np.ndarray) -> np.ndarray:
        numbers = (np.where(np.isnan(data), median, data) - centre) / spread
        return np.column_stack([numbers, np.isnan(data)]) if is_gap.any() else numbers

    return encode
