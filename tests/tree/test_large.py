"""Shapes that overflow a byte, a stack or a first guess at memory."""

import tracemalloc
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from id3core import ID3Classifier


@pytest.mark.parametrize("n_values", [255, 256, 300, 70_000])
def test_many_categories(n_values):
    X = pd.DataFrame({"A": [f"v{i}" for i in range(n_values)] + [None]})
    y = np.arange(len(X)) % 3
    classifier = ID3Classifier().fit(X, y)
    assert classifier.get_n_leaves() == n_values + 1
    assert (classifier.predict(X) == y).all()


@pytest.mark.parametrize("options", [{}, {"splits": "binary"}, {"numeric": "threshold"}])
def test_300_classes(options):
    y = np.arange(600) % 300
    X = pd.DataFrame({"A": y if "numeric" in options else y.astype(str)})
    assert (ID3Classifier(**options).fit(X, y).predict(X) == y).all()


@pytest.mark.parametrize("pruning", ["none", "reduced_error"])
def test_a_path_2000_deep(pruning):
    X, y = np.arange(2001.0)[:, None], np.arange(2001) % 2
    classifier = ID3Classifier(numeric="threshold", pruning=pruning).fit(X, y, X_val=X, y_val=y)
    assert classifier.get_depth() == 2000
    assert (classifier.predict(X) == y).all()


def test_subsets_that_outgrow_the_room_for_links():
    """Each test parts one category from all the others, and lists them all."""
    y = np.arange(200)
    X = pd.DataFrame({"A": y.astype(str)})
    with patch("id3core.tree.grow.schedule.SPARE_LINKS", 0):
        classifier = ID3Classifier(splits="binary", criterion="gini").fit(X, y)
    assert len(classifier.model_.tree.links) > 16 * 2 * len(X)
    assert (classifier.predict(X) == y).all()


@pytest.mark.parametrize(
    "options",
    [{}, {"preset": "c45"}, {"preset": "cart", "class_weight": "balanced"}, {"preset": "accurate"}],
)
def test_the_thread_count_changes_nothing(options, tmp_path):
    draw = np.random.default_rng(0)
    n = 50_000
    X = pd.DataFrame({"wide": draw.integers(0, 400, n).astype(str), "exact": draw.normal(size=n)})
    X = X.assign(**{f"c{i}": pd.Categorical(draw.integers(0, 4, n)) for i in range(3)})
    y = (X["exact"] + X["c0"].cat.codes + draw.normal(size=n) > 2).astype(int)
    saved = set()
    for jobs in (1, 2, 7):
        ID3Classifier(n_jobs=jobs, **options).fit(X, y).save(tmp_path / "model.json")
        saved.add((tmp_path / "model.json").read_bytes())
    assert len(saved) == 1


def test_counts_take_no_room_for_absent_classes():
    draw = np.random.default_rng(0)
    X, y = draw.normal(size=(20_000, 2)), draw.integers(0, 1000, 20_000)
    classifier = ID3Classifier(preset="c45", criterion="information_gain").fit(X[:9], y[:9])
    tracemalloc.start()
    tree = classifier.fit(X, y).model_.tree
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(tree.nodes) * 1000 * np.int32().nbytes


@pytest.mark.parametrize("options", [{"smoothing": 30}, {"costs": {0: {1: 3}}}])
def test_deciding_in_blocks_changes_nothing(options):
    draw = np.random.default_rng(0)
    X, y = draw.normal(size=(600, 2)), draw.integers(0, 6, 600)
    classifier = ID3Classifier(numeric="threshold", min_samples_leaf=2, **options)
    at_once = classifier.fit(X, y).model_.tree
    with patch("id3core.model.deciding.BLOCK_CELLS", 40):
        in_blocks = classifier.fit(X, y).model_.tree
    assert in_blocks.nodes.tobytes() == at_once.nodes.tobytes()
