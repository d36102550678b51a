"""Predicting, exporting, binning and learning curves, within one process."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.model_selection import learning_curve
from sklearn.preprocessing import KBinsDiscretizer
from sklearn.tree import DecisionTreeClassifier, export_graphviz, export_text

from benchmarks.datasets import load
from benchmarks.peers.scikit_learn import encode
from benchmarks.speed.fitting import MILLION, THRESHOLDS
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import THREADS, Line, faster, timed
from id3core import Discretiser, ID3Classifier
from id3core.estimator.frames import categorical, to_columns
from id3core.model.options import Options
from id3core.study.curves import Experiment
from id3core.study.learners import TreeLearner
from id3core.study.protocol import fold_rows, training_sizes
from id3core.study.settings import Learning
from id3core.table.splits import make_splits
from id3core.table.table import Table

PEER = "scikit-learn"


def predicting() -> Iterator[Line]:
    """Both trees are grown in full on 100k rows. The peer's categories are already numbers."""
    for kind, options in (("category", {}), ("float", THRESHOLDS)):
        frame, labels = generate(MILLION, kind)
        numbers, training = encode(frame, one_hot=False), slice(MILLION // 10)
        ours = ID3Classifier(n_jobs=THREADS, **options).fit(frame[training], labels[training])
        theirs = DecisionTreeClassifier(random_state=0).fit(numbers[training], labels[training])
        for method, rows in (("predict", MILLION), ("predict_proba", MILLION), ("predict", 1)):
            seconds = timed(partial(getattr(ours, method), frame[:rows]))
            peer = timed(partial(getattr(theirs, method), numbers[:rows]))
            size = "1M rows" if rows > 1 else "one row"
            yield faster(f"`{method}`, {size}, {kind} columns", seconds, PEER, peer)


def exporting() -> Iterator[Line]:
    frame, labels = load("letter")
    ours = ID3Classifier(**THRESHOLDS).fit(frame, labels)
    theirs = DecisionTreeClassifier(random_state=0).fit(frame, labels)
    depth = ours.get_depth()
    as_text = timed(lambda: export_text(theirs, max_depth=depth))
    yield faster("export letter's tree as text", timed(lambda: ours.to_text(depth)), PEER, as_text)
    as_dot = timed(lambda: export_graphviz(theirs, filled=True))
    yield faster("export it as DOT", timed(lambda: ours.to_dot(depth)), PEER, as_dot)

    frame, _ = generate(MILLION, "float")
    peer = KBinsDiscretizer(4, encode="ordinal", subsample=None)
    seconds = timed(lambda: Discretiser().fit_transform(frame))
    yield faster("`Discretiser`, 1M × 20", seconds, PEER, timed(lambda: peer.fit_transform(frame)))


def curves() -> Iterator[Line]:
    frame, labels = load("adult")
    numbers = encode(frame, one_hot=False).to_numpy(np.float32)
    codes = labels.factorize()[0]

    def table() -> Table:
        columns = to_columns([series for _, series in frame.items()], list(frame), threads=THREADS)
        return Table(categorical("class", labels), columns)

    splits = make_splits(table(), seed=0, validation_fraction=0.1, folds=5, repeats=1)
    folds = [(rows.training, rows.test) for rows in map(partial(fold_rows, splits, 1), range(1, 6))]
    sizes = np.minimum(training_sizes(splits, steps=20), min(len(rows) for rows, _ in folds))
    learning = Learning((TreeLearner("unpruned", Options()),))
    ours = timed(lambda: Experiment(table(), learning).run(splits, [1], sizes.tolist(), THREADS))
    tree = DecisionTreeClassifier(random_state=0)
    theirs = timed(
        lambda: learning_curve(tree, numbers, codes, train_sizes=sizes, cv=folds, n_jobs=THREADS),
        least_runs=3,
    )
    yield faster(
        "a learning curve, adult, 21 sizes × 5 folds", ours, "`learning_curve`", theirs, 10
    )
