"""The CART learner of Yggdrasil Decision Forests."""

from collections.abc import Sequence
from importlib import metadata
from time import perf_counter

import numpy as np
import pandas as pd

from benchmarks.peers.interface import Outcome, Split, categorical_columns, in_class_order

LABEL = "label"


def version() -> str:
    return f"YDF {metadata.version('ydf')}"


def _columns(frame: pd.DataFrame) -> dict[str, np.ndarray]:
    """YDF takes categories as bytes, of which an empty one is a missing value."""
    columns, categorical = {}, categorical_columns(frame)
    for position, name in enumerate(frame):
        if name in categorical:
            coded = pd.Categorical(frame[name])
            values = [f"v{code}" for code in range(len(coded.categories))]
            columns[f"a{position}"] = np.array([*values, ""], bytes)[coded.codes]
        else:
            columns[f"a{position}"] = frame[name].to_numpy(np.float32)
    return columns


def run(frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]) -> list[Outcome]:
    import ydf

    ydf.verbose(0)
    columns, classes = _columns(frame), pd.Categorical(labels)
    outcomes = []
    for training, test in splits:
        rows = {name: column[training] for name, column in columns.items()}
        rows[LABEL] = classes.codes[training].astype(bytes)
        start = perf_counter()
        model = ydf.CartLearner(label=LABEL).train(rows)
        seconds = perf_counter() - start
        test_rows = {name: column[test] for name, column in columns.items()}
        predictions = classes.categories.to_numpy()[model.predict_class(test_rows).astype(int)]
        given = model.predict(test_rows).astype(float)
        if given.ndim == 1:  # of two classes, it gives only the second
            given = np.column_stack([1 - given, given])
        known = [classes.categories[int(code)] for code in model.label_classes()]
        probabilities = in_class_order(given, known, classes.categories)
        # Every test has two branches.
        outcomes.append(Outcome(predictions, probabilities, (model.num_nodes() + 1) // 2, seconds))
    return outcomes
