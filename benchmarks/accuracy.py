"""Cross-validate our presets and the peers on the same folds, and print Markdown tables."""

import argparse
import hashlib
import pickle
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from benchmarks import datasets
from benchmarks.accuracy_tables import FLOOR, RANKER, report
from benchmarks.peers import PEERS, Outcome, Split
from benchmarks.peers.estimators import run_estimator
from benchmarks.peers.interface import classes_of
from id3core import ID3Classifier, UnseenValueWarning
from id3core.estimator.frames import categorical
from id3core.files import write_bytes
from id3core.model.options import PRESETS
from id3core.study.metrics import auc, log_loss
from id3core.table.splits import random_stream, stratified_folds
from id3core.table.table import Table

FOLDS = 10
REPEATS = 3
LARGE = 5000  # a table with more rows than this is cross-validated once
HERE = Path(__file__).parent
CACHE = HERE.parent / ".cache" / "benchmarks"

OURS: dict[str, dict[str, Any]] = {f"`{preset}`": {"preset": preset} for preset in PRESETS}
OURS[RANKER] = {"preset": "accurate", "tune_for": "log_loss"}


class Score(NamedTuple):
    accuracy: float  # in %
    leaves: float
    auc: float
    log_loss: float
    floored_log_loss: float


def make_splits(name: str, labels: pd.Series) -> list[Split]:
    """Stratified folds that depend only on the dataset's name and labels."""
    table, splits = Table(categorical("class", labels), ()), []
    for repeat in range(1 if len(labels) > LARGE else REPEATS):
        fold_of_row = stratified_folds(table, FOLDS, random_stream("benchmark", name, repeat))
        for fold in range(1, FOLDS + 1):
            splits.append(
                (np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))
            )
    return splits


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


@cache
def _version(peer: str) -> str:
    return PEERS[peer].version()


def run_peer(
    peer: str, frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]
) -> list[Outcome]:
    """Cached until the rows, the folds, the peer's version or the code that drives it changes."""
    digest = hashlib.sha256(f"{peer} {_version(peer)}".encode())
    for source in sorted((HERE / "peers").glob("*.*")):
        digest.update(source.read_bytes())
    for part in (frame, labels):
        digest.update(pd.util.hash_pandas_object(part).to_numpy().tobytes())
    digest.update(np.concatenate([test for _, test in splits]).tobytes())
    path = CACHE / f"{digest.hexdigest()[:24]}.pickle"
    if not path.exists():
        write_bytes(path, pickle.dumps(PEERS[peer].run(frame, labels, splits)))
    return pickle.loads(path.read_bytes())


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
    versions = dict.fromkeys(map(_version, PEERS))
    print(f"Versions: id3core {metadata.version('id3core')}, {', '.join(versions)}.")


if __name__ == "__main__":
    main()
