"""imodels' tree with hierarchical shrinkage, at its defaults, on one-hot columns. It takes NaN."""

from collections.abc import Sequence
from importlib import metadata

import numpy as np
import pandas as pd

from benchmarks.peers import scikit_learn
from benchmarks.peers.estimators import run_estimator
from benchmarks.peers.interface import Outcome, Split, is_regression


def version() -> str:
    return f"imodels {metadata.version('imodels')} with {scikit_learn.version()}"


def tuning_rows(labels: pd.Series, folds: int) -> np.ndarray:
    """Row positions in an order that makes consecutive folds stratified.

    HSTreeClassifierCV does not shuffle, and fails if one of its folds lacks a class. So classes
    with fewer rows than there are folds are left out.
    """
    rows = pd.Series(labels.to_numpy()).sample(frac=1, random_state=0)
    can_fill_folds = rows.map(rows.value_counts()) >= folds
    by_class = rows[can_fill_folds].sort_values(kind="stable").index
    return np.concatenate([by_class[fold::folds] for fold in range(folds)])


class ShrunkTree:
    """HSTreeClassifierCV chooses the shrinkage, and the tree is then grown on all rows."""

    def fit(self, frame: pd.DataFrame, labels: pd.Series) -> None:
        from imodels import HSTreeClassifier, HSTreeClassifierCV

        search = HSTreeClassifierCV()
        # It takes a random_state, but ignores it.
        unfitted = search.estimator_.set_params(random_state=0)
        rows = tuning_rows(labels, search.cv)
        search.fit(frame.iloc[rows].to_numpy(float), labels.iloc[rows])
        self.tree = HSTreeClassifier(unfitted, search.reg_param).fit(frame.to_numpy(float), labels)
        self.classes_ = self.tree.classes_

    def predict(self, frame: pd.DataFrame) -> np.ndarray:
        return self.tree.predict(frame.to_numpy(float))

    def predict_proba(self, frame: pd.DataFrame) -> np.ndarray:
        return self.tree.predict_proba(frame.to_numpy(float))

    def get_n_leaves(self) -> int:
        return self.tree.estimator_.get_n_leaves()


class ShrunkRegressor(ShrunkTree):
    def fit(self, frame: pd.DataFrame, labels: pd.Series) -> None:
        from imodels import HSTreeRegressorCV

        self.tree = HSTreeRegressorCV()
        self.tree.estimator_.set_params(random_state=0)
        rows = np.random.default_rng(0).permutation(len(frame))  # as its folds are not shuffled
        self.tree.fit(frame.iloc[rows].to_numpy(float), labels.iloc[rows].to_numpy())


def run(frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]) -> list[Outcome]:
    tree = ShrunkRegressor() if is_regression(labels) else ShrunkTree()
    return run_estimator(tree, scikit_learn.encode(frame, one_hot=True), labels, splits)
