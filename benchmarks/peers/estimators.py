"""Run a tree that has scikit-learn's interface."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any

import pandas as pd

from benchmarks.peers.interface import Outcome, Split


def run_estimator(
    tree: Any, frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]
) -> list[Outcome]:
    outcomes = []
    for training, test in splits:
        rows, classes = frame.iloc[training], labels.iloc[training]
        start = perf_counter()
        tree.fit(rows, classes)
        seconds = perf_counter() - start
        outcomes.append(Outcome(tree.predict(frame.iloc[test]), int(tree.get_n_leaves()), seconds))
    return outcomes
