"""The folds that every learner gets, and the peers' cached answers on them."""

import hashlib
import pickle
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.peers import PEERS, REGRESSION_PEERS, Outcome, Split
from benchmarks.peers.interface import is_regression
from id3core.estimator.frames import categorical
from id3core.files import write_bytes
from id3core.table.splits import random_stream, stratified_folds
from id3core.table.table import Column, Table

ALL_PEERS = PEERS | REGRESSION_PEERS
FOLDS = 10
REPEATS = 3
LARGE = 5000  # a table with more rows than this is cross-validated once
HERE = Path(__file__).parent
CACHE = HERE.parent / ".cache" / "benchmarks"


def make_splits(name: str, labels: pd.Series, folds: int = FOLDS) -> list[Split]:
    """Stratified folds that depend only on the dataset's name and labels."""
    numeric = is_regression(labels)
    target = Column.numeric("y", labels.to_numpy()) if numeric else categorical("y", labels)
    table, splits = Table(target, ()), []
    for repeat in range(1 if len(labels) > LARGE else REPEATS):
        fold_of_row = stratified_folds(table, folds, random_stream("benchmark", name, repeat))
        for fold in range(1, folds + 1):
            splits.append(
                (np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))
            )
    return splits


@cache
def version_of(peer: str) -> str:
    return ALL_PEERS[peer].version()


def run_peer(
    peer: str, frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]
) -> list[Outcome]:
    """Cached until the rows, the folds, the peer's version or the code that drives it changes."""
    digest = hashlib.sha256(f"{peer} {version_of(peer)}".encode())
    for source in sorted((HERE / "peers").glob("*.*")):
        digest.update(source.read_bytes())
    for part in (frame, labels):
        digest.update(pd.util.hash_pandas_object(part).to_numpy().tobytes())
    digest.update(np.concatenate([test for _, test in splits]).tobytes())
    path = CACHE / f"{digest.hexdigest()[:24]}.pickle"
    if not path.exists():
        write_bytes(path, pickle.dumps(ALL_PEERS[peer].run(frame, labels, splits)))
    return pickle.loads(path.read_bytes())
