"""scikit-learn's tree. It takes only numbers, so categories are encoded, off the clock."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import sklearn
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.peers.estimators import run_estimator
from benchmarks.peers.interface import (
    Outcome,
    Split,
    categorical_columns,
    is_regression,
)

TRIED_SHARES_OF_VARIANCE = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03)
TRIED_LEAF_SIZES = (1, 5, 20)


def version() -> str:
    return f"scikit-learn {sklearn.__version__}"


def encode(frame: pd.DataFrame, one_hot: bool) -> pd.DataFrame:
    """A missing category gets a column of its own, or stays NaN like a missing number."""
    names = categorical_columns(frame)
    if one_hot:
        return pd.get_dummies(frame, columns=names, dummy_na=True)
    codes = {name: frame[name].astype("category").cat.codes for name in names}
    return frame.assign(**{name: column.where(column >= 0) for name, column in codes.items()})


def run(
    frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split], one_hot: bool
) -> list[Outcome]:
    tree = (DecisionTreeRegressor if is_regression(labels) else DecisionTreeClassifier)(
        random_state=0
    )
    return run_estimator(tree, encode(frame, one_hot), labels, splits)


class TunedRegressor:
    """A five-fold grid search over the strength of pruning and the size of leaves."""

    def fit(self, frame: pd.DataFrame, numbers: pd.Series) -> None:
        grid = {
            "ccp_alpha": [share * numbers.var() for share in TRIED_SHARES_OF_VARIANCE],
            "min_samples_leaf": TRIED_LEAF_SIZES,
        }
        tree, folds = DecisionTreeRegressor(random_state=0), KFold(5, shuffle=True, random_state=0)
        search = GridSearchCV(tree, grid, cv=folds, scoring="neg_mean_squared_error")
        self.tree = search.fit(frame.to_numpy(float), numbers).best_estimator_

    def predict(self, frame: pd.DataFrame) -> np.ndarray:
        return self.tree.predict(frame.to_numpy(float))

    def get_n_leaves(self) -> int:
        return self.tree.get_n_leaves()


def run_tuned(frame: pd.DataFrame, numbers: pd.Series, splits: Sequence[Split]) -> list[Outcome]:
    return run_estimator(TunedRegressor(), encode(frame, one_hot=True), numbers, splits)
