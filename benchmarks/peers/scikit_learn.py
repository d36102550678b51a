"""scikit-learn's tree. It takes only numbers, so categories are encoded, off the clock."""

from collections.abc import Sequence

import pandas as pd
import sklearn
from sklearn.tree import DecisionTreeClassifier

from benchmarks.peers.estimators import run_estimator
from benchmarks.peers.interface import (
    Outcome,
    Split,
    categorical_columns,
)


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
    tree = DecisionTreeClassifier(random_state=0)
    return run_estimator(tree, encode(frame, one_hot), labels, splits)
