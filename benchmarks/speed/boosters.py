"""One tree of a given size, beside one tree of LightGBM, XGBoost and rpart.

A booster grows a tree for each class if there are over two, so these tables have two, or a number.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, r2_score

from benchmarks.datasets import Dataset, load, load_numbers
from benchmarks.peers.interface import categorical_columns, is_regression
from benchmarks.peers.r import run_rpart
from benchmarks.speed.fitting import MILLION
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import GOAL, THREADS, Line, faster, timed, within
from id3core import TreeClassifier, TreeRegressor

LEAVES, DEPTH = 64, 8
LIMITS = {"64 leaves": {"max_leaves": LEAVES}, "depth 8": {"max_depth": DEPTH}}
GOAL_ON_CATEGORIES, MOST_TREES_TO_TUNE = 4, 4
TESTED_SHARE = 1 / 6


class Result(NamedTuple):
    seconds: float
    score: float  # accuracy or R² on the test rows


class Trial:
    """A table's training and test rows, in DataFrames that every learner takes as they are."""

    def __init__(self, table: Dataset) -> None:
        frame, target = table
        self.is_regression = is_regression(target)
        self.frame = frame.astype(dict.fromkeys(categorical_columns(frame), "category"))
        self.target = target if self.is_regression else pd.Series(target.factorize()[0])
        shuffled = np.random.default_rng(0).permutation(len(frame))
        self.test, self.training = np.split(shuffled, [round(len(frame) * TESTED_SHARE)])

    def run(self, learner: Any) -> Result:
        rows = self.frame.iloc[self.training], self.target.iloc[self.training]
        seconds = timed(partial(learner.fit, *rows), least_runs=2)
        return Result(seconds, self._score(learner.predict(self.frame.iloc[self.test])))

    def _score(self, predictions: np.ndarray) -> float:
        score = r2_score if self.is_regression else accuracy_score
        return float(score(self.target.iloc[self.test], predictions.astype(float)))

    def accurate(self, **options: Any) -> Result:
        estimator = TreeRegressor if self.is_regression else TreeClassifier
        return self.run(estimator(preset="accurate", n_jobs=THREADS, **options))

    def untuned(self, limit: dict[str, int], **options: Any) -> Result:
        way = {"min_samples_leaf": 1} if self.is_regression else {"criterion": "gini"}
        return self.accurate(**{"alpha": 0, "smoothing": 0} | way | limit | options)

    def boosters(self, limit: dict[str, int]) -> dict[str, Result]:
        import lightgbm
        import xgboost

        leaves, depth = limit.get("max_leaves", 2**DEPTH), limit.get("max_depth", 0)
        one_tree: dict[str, Any] = {"n_estimators": 1, "learning_rate": 1, "n_jobs": THREADS}
        light = lightgbm.LGBMRegressor if self.is_regression else lightgbm.LGBMClassifier
        extreme = xgboost.XGBRegressor if self.is_regression else xgboost.XGBClassifier
        order = "depthwise" if depth else "lossguide"
        learners = {
            "LightGBM": light(num_leaves=leaves, max_depth=depth, verbose=-1, **one_tree),
            "XGBoost": extreme(
                max_leaves=leaves,
                max_depth=depth,
                grow_policy=order,
                enable_categorical=True,
                **one_tree,
            ),
        }
        return {name: self.run(learner) for name, learner in learners.items()}

    def rpart(self) -> Result:
        splits = [(self.training, self.test)]
        (outcome,) = run_rpart(self.frame, self.target, splits, "depth_8_rpart")
        return Result(outcome.seconds, self._score(outcome.predictions))


def _with_scores(line: Line, ours: Result, theirs: Result) -> Line:
    """Its target is met only if our score is no lower, as printed."""
    return replace(
        line,
        ours=f"{line.ours}; {ours.score:.4f}",
        beside=f"{line.beside}; {theirs.score:.4f}",
        met=line.met and round(ours.score, 4) >= round(theirs.score, 4),
    )


def _beside_fastest(work: str, ours: Result, peers: dict[str, Result], goal: float) -> Line:
    peer = min(peers, key=lambda name: peers[name].seconds)
    line = faster(work, ours.seconds, peer, peers[peer].seconds, goal)
    return _with_scores(line, ours, peers[peer])


def _large_table(kind: str, classes: int) -> Iterator[Line]:
    trial = Trial(generate(round(MILLION / (1 - TESTED_SHARE)), kind, classes=classes, seed=2))
    goal = GOAL if kind == "float" else GOAL_ON_CATEGORIES
    table = f"{'classes' if classes else 'numbers'}, 1M × 20 {kind} columns"
    peers = {name: trial.boosters(limit) for name, limit in LIMITS.items()}
    for name, limit in LIMITS.items():
        yield _beside_fastest(f"{name}, {table}", trial.untuned(limit), peers[name], goal)
    if kind == "float":
        smoothed = trial.untuned(LIMITS["64 leaves"], smoothing="auto")
        yield _beside_fastest(
            f"64 leaves, smoothing tuned, {table}", smoothed, peers["64 leaves"], goal
        )
    ours, tree = trial.accurate(), peers["64 leaves"]["LightGBM"]
    line = within(
        f"`accurate`, {table}", ours.seconds, "LightGBM", tree.seconds, MOST_TREES_TO_TUNE
    )
    yield _with_scores(line, ours, tree)
    if classes:
        ours = trial.untuned(LIMITS["depth 8"])
        yield _beside_fastest(f"depth 8, {table}", ours, {"rpart": trial.rpart()}, goal)


def boosters() -> Iterator[Line]:
    for kind in ("float", "category"):
        for classes in (2, 0):
            yield from _large_table(kind, classes)
    for name, table in {"adult": load("adult"), "abalone's rings": load_numbers("abalone")}.items():
        trial, limit = Trial(table), LIMITS["depth 8"]
        peers = trial.boosters(limit) | {"rpart": trial.rpart()}
        yield _beside_fastest(f"depth 8, {name}", trial.untuned(limit), peers, GOAL)
