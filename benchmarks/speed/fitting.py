"""Fitting through the estimator. Our clock covers reading the DataFrame; no peer's does."""

import subprocess
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from benchmarks.datasets import Dataset, load
from benchmarks.peers import PEERS
from benchmarks.peers.scikit_learn import encode
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import GOAL, THREADS, Line, faster, timed
from id3core import ID3Classifier

SCIKIT_LEARN = ["scikit-learn, codes"]
ALL = [*SCIKIT_LEARN, "YDF CART", "J48", "C5.0"]
THRESHOLDS: dict[str, Any] = {"preset": "cart", "pruning": "none"}  # scikit-learn's own tree
MILLION = 1_000_000


def ours(table: Dataset, options: dict[str, Any]) -> float:
    return timed(lambda: ID3Classifier(n_jobs=THREADS, **options).fit(*table), least_runs=2)


def fastest(table: Dataset, peers: Sequence[str]) -> tuple[str, float]:
    """Small tables are fitted several times in one process, which lets Java warm up."""
    frame, labels = table
    splits = [(np.arange(len(frame)), np.arange(2))] * (5 if frame.size < MILLION else 1)
    times, slow = {}, []
    for peer in peers:
        try:
            outcomes = PEERS[peer].run(frame, labels, splits)
        except subprocess.TimeoutExpired:
            slow.append(peer)
            continue
        # C5.0 prints tenths of a second, which say little of a short run.
        reported = min(each.reported_seconds or 0 for each in outcomes)
        times[peer] = reported if reported >= 0.5 else min(each.seconds for each in outcomes)
    peer = min(times, key=times.__getitem__)
    stopped = f"({' and '.join(slow)} stopped unfinished) " if slow else ""
    return stopped + peer.partition(",")[0], times[peer]


def large() -> Iterator[Line]:
    for kind, name, options, targets, others in [
        ("category", "categorical", {}, (10, 20, 5), ["J48", "C5.0"]),
        ("float", "thresholds", THRESHOLDS, (3, 5, 2), ["YDF CART", "J48", "C5.0"]),
    ]:
        table = generate(MILLION // 10, kind)
        work = f"fit, {name}, 100k × 20"
        yield faster(work, ours(table, options), *fastest(table, SCIKIT_LEARN), targets[0])
        table = generate(MILLION, kind)
        work, seconds = f"fit, {name}, 1M × 20", ours(table, options)
        scikit_learn = fastest(table, SCIKIT_LEARN)
        yield faster(work, seconds, *scikit_learn, targets[1])
        yield faster(work, seconds, *fastest(table, others), targets[2])
        if kind == "category":
            seconds = ours(generate(MILLION, "str"), options)
            yield faster("fit, the same as strings", seconds, *scikit_learn, targets[1])


def real() -> Iterator[Line]:
    for name in ("adult", "letter", "nursery", "iris"):
        table = load(name)
        peer = fastest(table, ALL)
        for preset in ("id3", "c45"):
            yield faster(f"fit `{preset}`, {name}", ours(table, {"preset": preset}), *peer)


def shapes() -> Iterator[Line]:
    rows = MILLION // 10
    for name, make in {
        "3k × 2000, mixed": partial(generate, 3000, "mixed", columns=2000),
        "20k rows, 300 classes": partial(generate, 20_000, "mixed", classes=300),
        "100k rows, 1000 categories a column": partial(generate, rows, "category", values=1000),
        "100k rows, 70% noise": partial(generate, rows, "mixed", noise=0.7),
        "100k rows, 20% missing": partial(generate, rows, "mixed", missing=0.2),
    }.items():
        table = make(seed=1)
        peer = fastest(table, ALL)
        for preset in ("id3", "c45"):
            yield faster(f"fit `{preset}`, {name}", ours(table, {"preset": preset}), *peer)


def options() -> Iterator[Line]:
    """Each further option on adult, beside scikit-learn's nearest equivalent."""
    table = frame, labels = load("adult")
    numbers, tree = encode(frame, one_hot=False), partial(DecisionTreeClassifier, random_state=0)
    alphas = {"ccp_alpha": [1e-5, 1e-4, 1e-3]}
    criteria = alphas | {"criterion": ["gini", "entropy"]}
    cases: list[tuple[str, dict[str, Any], Any]] = [
        ("Gini and subsets", THRESHOLDS, tree()),
        ("class weights", THRESHOLDS | {"class_weight": "balanced"}, tree(class_weight="balanced")),
        ("30 leaves", THRESHOLDS | {"max_leaves": 30}, tree(max_leaf_nodes=30)),
        ("depth 4", THRESHOLDS | {"max_depth": 4}, tree(max_depth=4)),
        ("MDL bins", {"numeric": "mdl"}, tree()),
        ("reduced-error pruning", {"pruning": "reduced_error"}, tree()),
        ("`cart`", {"preset": "cart"}, GridSearchCV(tree(), alphas, n_jobs=THREADS)),
        ("`accurate`", {"preset": "accurate"}, GridSearchCV(tree(), criteria, n_jobs=THREADS)),
        (
            "`accurate` for log loss",
            {"preset": "accurate", "tune_for": "log_loss"},
            GridSearchCV(tree(), criteria, scoring="neg_log_loss", n_jobs=THREADS),
        ),
    ]
    for name, chosen, peer in cases:
        who = "scikit-learn" + ("'s grid search" if isinstance(peer, GridSearchCV) else "")
        theirs = timed(partial(peer.fit, numbers, labels), least_runs=2)
        yield faster(f"fit, adult, {name}", ours(table, chosen), who, theirs, GOAL)
