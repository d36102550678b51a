"""Run a tree that has scikit-learn's interface."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.peers.interface import Outcome, Split, classes_of, in_class_order


def run_estimator(
    tree: Any, frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]
) -> list[Outcome]:
    outcomes, classes = [], classes_of(labels)
    for training, test in splits:
        rows, answers = frame.iloc[training], labels.iloc[training]
        start = perf_counter()
        tree.fit(rows, answers)
        seconds = perf_counter() - start
        test_rows = frame.iloc[test]
        probabilities = np.empty((len(test), 0))
        if len(classes):
            probabilities = in_class_order(tree.predict_proba(test_rows), tree.classes_, classes)
        leaves = int(tree.get_n_leaves())
        outcomes.append(Outcome(tree.predict(test_rows), probabilities, leaves, seconds))
    return outcomes
