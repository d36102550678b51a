"""Outside learners that tell the tests what happened to them."""

import random
import warnings

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from threadpoolctl import threadpool_info


class Remembering(ClassifierMixin, BaseEstimator):
    """Guesses, from the global generators."""

    def __init__(self, random_state=None, n_jobs=None, anything=None):
        self.random_state, self.n_jobs, self.anything = random_state, n_jobs, anything

    def fit(self, X, y):
        self.classes_, self.seen_ = np.unique(y), (X.tobytes(), y.tolist())
        self.luck_ = random.random()
        return self

    def predict(self, X):
        return np.random.choice(self.classes_, len(X))


class SingleThreaded(Remembering):
    def fit(self, X, y):
        assert self.n_jobs == 1
        assert {pool["num_threads"] for pool in threadpool_info()} == {1}
        warnings.warn("Mind the gap.\nIt is wide.", stacklevel=1)
        return super().fit(X, y)


class Drawing(Remembering):
    def __init__(self):
        self.start = np.random.random()


class Failing(Remembering):
    def fit(self, X, y):
        return {}["key"]


class Inventing(Remembering):
    def predict(self, X):
        return ["maybe"] * len(X)


class Overconfident(Remembering):
    def predict_proba(self, X):
        return np.ones((len(X), len(self.classes_)))


class Plain:
    """It inherits nothing."""

    def __init__(self, random_state=None):
        self.random_state = random_state

    def fit(self, X, y):
        self.last = y[-1]

    def predict(self, X):
        return [self.last] * len(X)


class Unsure(Plain):
    def predict(self, X):
        return np.full(len(X), np.nan)
