"""A regressor that learns from classes, to measure what cutting a numeric target costs."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, clone


class CutTarget(RegressorMixin, BaseEstimator):
    """Cuts the target as `relabel` does, and fits `classifier` to the classes.

    A predicted class then stands for the mean of the training rows that are predicted alike. No
    other number for it has a lower squared error on them, so the cost is not overstated.
    """

    def __init__(self, classifier: Any, cuts: Sequence[float]) -> None:
        self.classifier, self.cuts = classifier, cuts

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        classifier = clone(self.classifier).fit(X, np.sort(self.cuts).searchsorted(y))
        predicted = classifier.predict(X)
        self.means_ = np.full(len(self.cuts) + 1, y.mean())
        for label in np.unique(predicted):
            self.means_[label] = y[predicted == label].mean()
        self.estimators_ = [classifier]  # under this name, a study counts its leaves
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.means_[self.estimators_[0].predict(X)]
