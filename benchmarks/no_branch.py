"""Compare what a row can do at a test with no branch for it, by blanking values in test rows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks import datasets
from benchmarks.folds import FOLDS, make_splits
from benchmarks.markdown import markdown_table
from id3core import TreeClassifier
from id3core.estimator import inputs
from id3core.model.model import Model
from id3core.study.metrics import auc, log_loss
from id3core.table.table import Column

BLANKED = 0.2  # of the test rows' values


def stop(model: Model, columns: list[Column], n_rows: int) -> np.ndarray:
    return largest_branch(_with_defaults(model, None), columns, n_rows)


def largest_branch(model: Model, columns: list[Column], n_rows: int) -> np.ndarray:
    return model.probabilities(model.reach(columns, n_rows))


def every_branch(model: Model, columns: list[Column], n_rows: int) -> np.ndarray:
    """C4.5's way: the mean over all branches, weighted by their training rows.

    That is the expected answer when each test picks its default in proportion to those rows.
    """
    random, nodes = np.random.default_rng(0), model.tree.nodes
    rows, first = model.tree.counts.totals, nodes["first_child"] * (nodes["n_children"] > 0)
    draws = (random.random(len(nodes)) >= rows[first] / rows for _ in range(200))  # two branches
    trees = (_with_defaults(model, draw.astype(np.int32)) for draw in draws)
    return np.mean([largest_branch(tree, columns, n_rows) for tree in trees], axis=0)


def _with_defaults(model: Model, branches: np.ndarray | None) -> Model:
    return replace(model, tree=replace(model.tree, default_branches=branches))


METHODS = {"stop": stop, "largest branch": largest_branch, "every branch": every_branch}


def measure(name: str) -> list[dict[str, object]]:
    frame, labels = datasets.load(name)
    random, scores = np.random.default_rng(0), []
    for training, test in make_splits(name, labels)[:FOLDS]:
        tree = TreeClassifier().fit(frame.iloc[training], labels.iloc[training])
        blanked = frame.iloc[test].mask(random.random((len(test), frame.shape[1])) < BLANKED)
        attributes = tree.model_.attributes
        columns = inputs.matching_columns(tree, blanked, attributes, range(len(attributes)), 1)
        actual = pd.Index(tree.classes_).get_indexer(labels.iloc[test])
        for method, answer in METHODS.items():
            found = answer(tree.model_, list(columns), len(test))
            scores.append(
                {
                    "method": method,
                    "accuracy in %": 100 * np.mean(found.argmax(axis=1) == actual),
                    "AUC": auc(actual, found),
                    "log loss": log_loss(actual, found),
                }
            )
    return scores


def main() -> None:
    scores = pd.DataFrame([row for name in datasets.halves()["design"] for row in measure(name)])
    means = scores.groupby("method", sort=False).mean().map("{:.3f}".format)
    print(markdown_table(["method", *means], means.itertuples()))


if __name__ == "__main__":
    main()
