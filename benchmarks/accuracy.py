"""Cross-validate our presets and the peers on the same folds, and print Markdown tables."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from importlib import metadata
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from benchmarks import datasets
from benchmarks.accuracy_tables import FLOOR, RANKER, report
from benchmarks.folds import make_splits, run_peer, version_of
from benchmarks.peers import PEERS, Outcome, Split
from benchmarks.peers.estimators import run_estimator
from benchmarks.peers.interface import classes_of
from id3core import ID3Classifier, UnseenValueWarning
from id3core.model.options import PRESETS
from id3core.study.metrics import auc, log_loss

OURS: dict[str, dict[str, Any]] = {f"`{preset}`": {"preset": preset} for preset in PRESETS}
OURS[RANKER] = {"preset": "accurate", "tune_for": "log_loss"}


class Score(NamedTuple):
    accuracy: float  # in %
    leaves: float
    auc: float
    log_loss: float
    floored_log_loss: float


def floored(probabilities: np.ndarray) -> np.ndarray:
    """A wrong 0 then costs about 7 and not 36, so that no win rests on the clipping alone."""
    raised = probabilities.clip(min=FLOOR)
    return raised / raised.sum(axis=1, keepdims=True)


def score_fold(outcome: Outcome, labels: pd.Series, classes: pd.Index) -> Score:
    actual = classes.get_indexer(labels)
    return Score(
        accuracy=100 * float(np.mean(outcome.predictions == labels.to_numpy())),
        leaves=outcome.leaves,
        auc=auc(actual, outcome.probabilities),
        log_loss=log_loss(actual, outcome.probabilities),
        floored_log_loss=log_loss(actual, floored(outcome.probabilities)),
    )


def score(outcomes: Sequence[Outcome], labels: pd.Series, splits: Sequence[Split]) -> Score:
    """The mean over folds. One whose test rows are all of one class has no AUC to count."""
    classes = classes_of(labels)
    folds = [
        score_fold(outcome, labels.iloc[test], classes)
        for outcome, (_, test) in zip(outcomes, splits, strict=True)
    ]
    if any(np.isnan(outcome.probabilities).any() for outcome in outcomes):
        raise SystemExit("A learner gave a probability that is not a number.")
    return Score(*pd.DataFrame(folds).mean())


def measure(name: str) -> pd.DataFrame:
    """A row a learner, and a column for each field of Score."""
    print(f"measuring {name}", file=sys.stderr)
    frame, labels = datasets.load(name)
    splits = make_splits(name, labels)
    outcomes = {peer: run_peer(peer, frame, labels, splits) for peer in PEERS}
    for learner, options in OURS.items():
        outcomes[learner] = run_estimator(ID3Classifier(**options), frame, labels, splits)
    scores = [score(each, labels, splits) for each in outcomes.values()]
    return pd.DataFrame(scores, index=list(outcomes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--half", choices=["design", "held-out", "further"], help="run only these datasets"
    )
    half = parser.parse_args().half
    warnings.simplefilter("ignore", UnseenValueWarning)
    for part, names in (datasets.halves() | {"further": list(datasets.FURTHER)}).items():
        if half in (None, part):
            scores = pd.concat({name: measure(name) for name in names})
            print(f"## The {part} datasets\n\n{report(scores, list(PEERS))}\n", flush=True)
    versions = dict.fromkeys(map(version_of, PEERS))
    print(f"Versions: id3core {metadata.version('id3core')}, {', '.join(versions)}.")


if __name__ == "__main__":
    main()
