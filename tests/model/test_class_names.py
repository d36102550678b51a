"""The names of the classes change no result, and ties between classes go by the parent."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from id3core import ID3Classifier
from id3core.model.options import PRESETS, resolve_options
from id3core.study.curves import Experiment
from id3core.study.learners import TreeLearner
from id3core.study.protocol import training_sizes
from id3core.study.settings import Learning
from id3core.table.splits import make_splits
from tests.export.models import examples
from tests.tables import fitted, parse

CAR = Path(__file__).parents[2] / "resources/car.data"


def cross_validate(frame):
    table = examples(frame).table
    learners = (
        TreeLearner("unpruned", resolve_options({})),
        TreeLearner("pruned", resolve_options({"pruning": "reduced_error"})),
        TreeLearner("accurate", resolve_options({"preset": "accurate"})),
    )
    splits = make_splits(table, seed=0, validation_fraction=0.1, folds=5, repeats=2)
    full_size = training_sizes(splits, steps=1)[-1:]
    outcome = Experiment(table, Learning(learners)).run(splits, [1, 2], full_size)
    return table.target.values, splits, outcome.scores


def test_car_has_the_same_splits_and_scores_when_unacc_sorts_first():
    car = pd.read_csv(CAR, header=None, dtype=str).rename(columns=str)
    classes, splits, scores = cross_validate(car)
    new_classes, new_splits, new_scores = cross_validate(car.replace("unacc", "a_unacc"))
    assert (classes[0], new_classes[0]) == ("acc", "a_unacc")
    np.testing.assert_array_equal(new_splits, splits)
    np.testing.assert_array_equal(new_scores.tolist(), scores.tolist())


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("seed", range(3))
def test_a_preset_gives_the_same_tree_with_the_class_order_reversed(preset, n_classes, seed):
    draw = np.random.default_rng(seed)
    many, few, number = draw.integers(0, 14, 300), draw.integers(0, 3, 300), draw.normal(size=300)
    X = pd.DataFrame({"many": many.astype(str), "few": few.astype(str), "number": number.round()})
    noise = draw.random(300) < 0.3
    y = (many // 5 + (few == 0) * (number > 0) + noise).clip(max=n_classes - 1)
    one, other = (ID3Classifier(preset=preset).fit(X, labels).model_ for labels in (y, -y))
    assert one.options == other.options
    assert one.tree.links.tolist() == other.tree.links.tolist()
    assert one.tree.counts[:].tolist() == other.tree.counts[:][:, ::-1].tolist()
    majorities = [np.take(model.classes, model.tree.nodes["majority"]) for model in (one, other)]
    assert majorities[0].tolist() == (-majorities[1]).tolist()


@pytest.mark.parametrize(
    ("rows", "winner"),
    [
        ("a,p,N; a,p,Y; b,p,Y", "Y"),
        ("a,p,N; a,p,Y; a,q,Y; b,p,N x5; b,q,N x5", "Y"),  # the parent's, not the root's
        ("a,p,N; a,p,Y; a,q,N; a,q,Y; b,p,Y x2; b,q,Y x2", "Y"),  # the parent ties too
        ("a,p,N; a,p,Y; b,p,Y; b,p,Z x5", "Y"),  # the parent's majority is not in the tie
        ("a,p,N; a,p,Y; b,p,Z", "N"),  # it lasts to the root
    ],
)
def test_a_tie_goes_to_the_class_with_more_rows_above(rows, winner):
    X, _ = parse(rows)
    classifier = fitted(rows)
    assert classifier.predict(X[:1]).tolist() == [winner]
    for part in (X[:1], pd.concat([X] * 3)):  # fewer rows than nodes, and more
        likeliest = classifier.classes_[classifier.predict_proba(part).argmax(axis=1)]
        assert likeliest.tolist() == classifier.predict(part).tolist()


def test_under_weights_a_tie_goes_to_the_class_with_more_weight_above():
    X, y = parse("a,N; a,Y; b,N x2; b,Y")
    assert ID3Classifier().fit(X, y, [1, 1, 1, 1, 5]).predict(X[:1]).tolist() == ["Y"]
