"""A decision tree as a scikit-learn regressor."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin

from id3core.estimator import inputs
from id3core.estimator.base import TreeEstimator, weighted
from id3core.model.weighted import WeightedTable
from id3core.table.table import Column, Table


@dataclass(kw_only=True, eq=False, repr=False)
class TreeRegressor(RegressorMixin, TreeEstimator):
    """One regression tree, which predicts the mean of a leaf's targets.

    Strings, categories, booleans, numbers, dates and missing values need no encoding.
    An option left at None takes its preset's value, or else the first one listed.

    Parameters
    ----------
    preset : "id3", "cart" or "accurate"; by default "accurate", or under 50 rows "id3"
    criterion : "squared_error"
    splits : "multiway", "binary" or "auto"
    numeric : "quantile", "uniform" or "threshold"
    bins : 4, or another number of quantile or uniform bins
    threshold_search : "exact", "binned", or "by_size" for binned from 50,000 rows on
    pruning : "none", "reduced_error", "reduced_error_smallest", "reduced_error_branch"
        or "cost_complexity"
    alpha : "auto", or the training R² that a leaf costs in cost-complexity pruning
    max_depth, max_leaves, min_samples_leaf, min_weight_fraction_leaf : limits on growth
    min_gain : a test must remove more than this share of its node's variance
    many_values : "trusted", or "discounted" to guard against attributes with many categories
    no_branch : "stop" or "go_on", for a row whose value has no branch
    smoothing : 0, a number of rows, or "auto": how far means shrink towards those higher up
    validation_fraction : the rows held out for reduced-error pruning when `fit` is given none
    random_state : seeds that choice of rows, and the inner folds that tune "auto"
    n_jobs : threads; None or -1 uses every core. The tree does not depend on it.

    Attributes
    ----------
    n_features_in_, feature_names_in_, feature_importances_ : as in scikit-learn
    model_ : the learned `id3core.model.model.Model`
    """

    _task = "regression"

    def predict(self, X: Any) -> np.ndarray:
        reached = self._reach(X)
        return self.model_.predictions(reached)

    def _training_target(self, y: Any, n_rows: int) -> Column:
        return inputs.numeric_target(y, n_rows)

    def _to_prune_on(
        self, columns: tuple[Column, ...], y: Any, weights: Any, target: Column
    ) -> WeightedTable:
        return weighted(Table(inputs.numeric_target(y, len(columns[0].data)), columns), weights)
