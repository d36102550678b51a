"""Cross-validate our regression trees and the peers on the same folds, and print the results."""

import argparse
import sys
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score

from benchmarks import datasets
from benchmarks.accuracy_tables import ACCURATE, Target, summarise, target_table
from benchmarks.folds import make_splits, run_peer, version_of
from benchmarks.markdown import markdown_table
from benchmarks.peers import REGRESSION_PEERS, Outcome, Split
from benchmarks.peers.estimators import run_estimator
from id3core import TreeRegressor, UnseenValueWarning

FOLDS = 5
PRESETS = ("id3", "cart", "accurate")


def score(outcomes: Sequence[Outcome], numbers: pd.Series, splits: Sequence[Split]) -> pd.Series:
    """R² of all out-of-fold predictions together, and the mean number of leaves."""
    actual = numbers.iloc[np.concatenate([test for _, test in splits])]
    predicted = np.concatenate([outcome.predictions for outcome in outcomes])
    leaves = np.mean([outcome.leaves for outcome in outcomes])
    return pd.Series({"r2": r2_score(actual, predicted), "leaves": leaves})


def measure(name: str) -> pd.DataFrame:
    """A row a learner."""
    print(f"measuring {name}", file=sys.stderr)
    frame, numbers = datasets.load_numbers(name)
    splits = make_splits(name, numbers, FOLDS)
    outcomes = {peer: run_peer(peer, frame, numbers, splits) for peer in REGRESSION_PEERS}
    for preset in PRESETS:
        outcomes[f"`{preset}`"] = run_estimator(
            TreeRegressor(preset=preset), frame, numbers, splits
        )
    return pd.DataFrame({who: score(each, numbers, splits) for who, each in outcomes.items()}).T


def targets(scores: pd.DataFrame, peers: Sequence[str]) -> list[Target]:
    means, r2 = summarise(scores), scores["r2"].unstack()
    best = means.loc[peers, "r2"].idxmax()
    gaps, leaves = r2[ACCURATE] - r2[best], means["leaves"]
    return [
        Target(
            f"{ACCURATE} has a higher mean R² than every peer",
            gaps.mean() > 0,
            f"{gaps.mean():+.3f} against {best}, with a standard error of {gaps.sem():.3f}",
        ),
        Target(
            f"{ACCURATE} has no more leaves than the best of them",
            leaves[ACCURATE] <= leaves[best],
            f"{leaves[ACCURATE]:.1f} against {leaves[best]:.1f}",
        ),
    ]


def score_table(scores: pd.DataFrame) -> str:
    by_dataset = [*scores.groupby(level=0, sort=False), ("**mean**", summarise(scores))]
    rows = [
        [name, *(f"{each.r2:.3f} ({each.leaves:.0f})" for each in learners.itertuples())]
        for name, learners in by_dataset
    ]
    return markdown_table(["R² (leaves)", *scores.index.unique(level=1)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["design", "held-out"], help="run only these datasets")
    half = parser.parse_args().half
    warnings.simplefilter("ignore", UnseenValueWarning)
    for part, names in datasets.regression_halves().items():
        if half in (None, part):
            scores = pd.concat({name: measure(name) for name in names})
            verdicts = target_table(targets(scores, list(REGRESSION_PEERS)))
            print(f"## The {part} datasets\n\n{score_table(scores)}\n\n{verdicts}\n", flush=True)
    print(f"Versions: {', '.join(dict.fromkeys(map(version_of, REGRESSION_PEERS)))}.")


if __name__ == "__main__":
    main()
