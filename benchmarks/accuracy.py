"""Cross-validate our presets and the peers on the same folds, and print Markdown tables."""

import argparse
import hashlib
import json
import sys
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import datasets
from benchmarks.markdown import markdown_table
from benchmarks.peers import PEERS, Outcome, Split
from benchmarks.peers.estimators import run_estimator
from id3core import ID3Classifier
from id3core.estimator.frames import categorical
from id3core.files import write_text
from id3core.model.options import PRESETS
from id3core.table.splits import random_stream, stratified_folds
from id3core.table.table import Table

FOLDS = 10
REPEATS = 3
LARGE = 5000  # a table with more rows than this is cross-validated once
HERE = Path(__file__).parent
CACHE = HERE.parent / ".cache" / "benchmarks"

Score = tuple[float, float]  # mean accuracy in %, and mean leaves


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


def score(outcomes: Sequence[Outcome], labels: pd.Series, splits: Sequence[Split]) -> Score:
    predicted = np.concatenate([outcome.predictions for outcome in outcomes])
    actual = labels.to_numpy()[np.concatenate([test for _, test in splits])]
    leaves = [outcome.leaves for outcome in outcomes]
    return 100 * float(np.mean(predicted == actual)), float(np.mean(leaves))


@cache
def _version(peer: str) -> str:
    return PEERS[peer].version()


def score_peer(peer: str, frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]) -> Score:
    """Cached until the rows, the folds, the peer's version or the code that drives it changes."""
    digest = hashlib.sha256(f"{peer} {_version(peer)}".encode())
    for source in sorted((HERE / "peers").glob("*.*")):
        digest.update(source.read_bytes())
    for part in (frame, labels):
        digest.update(pd.util.hash_pandas_object(part).to_numpy().tobytes())
    digest.update(np.concatenate([test for _, test in splits]).tobytes())
    path = CACHE / f"{digest.hexdigest()[:24]}.json"
    if not path.exists():
        result = score(PEERS[peer].run(frame, labels, splits), labels, splits)
        write_text(path, json.dumps(result))
    accuracy, leaves = json.loads(path.read_text())
    return accuracy, leaves


def measure(name: str) -> pd.DataFrame:
    """Accuracy and leaves, a row a learner."""
    print(f"measuring {name}", file=sys.stderr)
    frame, labels = datasets.load(name)
    splits = make_splits(name, labels)
    scores = {peer: score_peer(peer, frame, labels, splits) for peer in PEERS}
    for preset in PRESETS:
        outcomes = run_estimator(ID3Classifier(preset=preset), frame, labels, splits)
        scores[f"`{preset}`"] = score(outcomes, labels, splits)
    return pd.DataFrame.from_dict(scores, "index", columns=["accuracy", "leaves"])


def summary_table(scores: dict[str, pd.DataFrame], parts: dict[str, list[str]]) -> str:
    """Over each part's datasets, the mean of accuracy and the geometric mean of leaves."""
    columns = {}
    for part, names in parts.items():
        by_learner = pd.concat([scores[name] for name in names]).groupby(level=0, sort=False)
        leaves = by_learner["leaves"].agg(lambda each: np.exp(np.log(each).mean()))
        columns[f"{part}: accuracy"] = by_learner["accuracy"].mean().map("{:.2f}".format)
        columns[f"{part}: leaves"] = leaves.map("{:.1f}".format)
    return markdown_table(["learner", *columns], pd.DataFrame(columns).itertuples())


def dataset_table(scores: dict[str, pd.DataFrame], names: Sequence[str]) -> str:
    rows = [
        [name, *(f"{accuracy:.1f} ({leaves:.0f})" for accuracy, leaves in scores[name].to_numpy())]
        for name in names
    ]
    return markdown_table(["dataset", *scores[names[0]].index], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["design", "held-out"], help="run only this half")
    half = parser.parse_args().half
    halves = {part: names for part, names in datasets.halves().items() if half in (None, part)}
    scores = {name: measure(name) for names in halves.values() for name in names}

    print(summary_table(scores, halves if half else halves | {"all": list(scores)}))
    for part, names in halves.items():
        print(f"\nAccuracy in % (leaves), {part} half:\n\n{dataset_table(scores, names)}")
    versions = dict.fromkeys(map(_version, PEERS))
    print(f"\nVersions: id3core {metadata.version('id3core')}, {', '.join(versions)}.")


if __name__ == "__main__":
    main()
