"""scikit-learn's tree. It takes only numbers, so categories are encoded, off the clock."""

from collections.abc import Sequence

import pandas as pd
import sklearn
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier

from benchmarks.peers.estimators import run_estimator
from benchmarks.peers.interface import (
    Outcome,
    Split,
    categorical_columns,
    classes_of,
    in_class_order,
)
from id3core.study.metrics import log_loss

MIN_SAMPLES_LEAF = [1, 3, 10, 30, 100, 300]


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


class LeafSizeSearch(GridSearchCV):
    def get_n_leaves(self) -> int:
        return self.best_estimator_.get_n_leaves()


def run_tuned(frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]) -> list[Outcome]:
    """On one-hot columns, with the min_samples_leaf of least cross-validated log loss."""
    classes = classes_of(labels)

    # scikit-learn's own "neg_log_loss" fails when a fold lacks a class.
    def merit(tree: DecisionTreeClassifier, rows: pd.DataFrame, actual: pd.Series) -> float:
        probabilities = in_class_order(tree.predict_proba(rows), tree.classes_, classes)
        return -log_loss(classes.get_indexer(actual), probabilities)

    search = LeafSizeSearch(
        DecisionTreeClassifier(random_state=0),
        {"min_samples_leaf": MIN_SAMPLES_LEAF},
        scoring=merit,
        cv=KFold(3, shuffle=True, random_state=0),
        error_score="raise",
    )
    return run_estimator(search, encode(frame, one_hot=True), labels, splits)
