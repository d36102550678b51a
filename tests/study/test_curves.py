from dataclasses import replace

import numpy as np
import pytest

from id3core.model.options import resolve_options
from id3core.study.curves import Experiment, Fold
from id3core.study.learners import TreeLearner
from id3core.study.protocol import fold_rows, training_sizes
from id3core.study.settings import Learning
from id3core.table.splits import make_splits
from id3core.table.table import Column, Table

LEARNERS = {
    "unpruned": {},
    "pruned": {"pruning": "reduced_error"},
    "mdl": {"numeric": "mdl"},
    "cart": {"preset": "cart"},
    "weighted": {"class_weight": "balanced", "pruning": "reduced_error_smallest"},
}


def random_table(seed):
    draw = np.random.default_rng(seed)
    numbers, codes = draw.normal(size=300), draw.integers(0, 4, 300)
    labels = (numbers + codes + draw.normal(size=300) > 1.5).astype(int)
    attributes = Column.numeric("x", numbers), Column.categorical("c", codes, tuple("abcd"))
    return Table(Column.categorical("y", labels, ("N", "Y")), attributes)


TABLE = random_table(0)
SPLITS = make_splits(TABLE, seed=0, validation_fraction=0.1, folds=5, repeats=2)
ROWS = fold_rows(SPLITS, 1, 2)


def scrambled(rows):
    """The table with other values and labels in these rows."""
    other, chosen = random_table(1), np.isin(np.arange(len(TABLE)), rows)
    pairs = zip((TABLE.target, *TABLE.attributes), (other.target, *other.attributes), strict=True)
    target, *attributes = (replace(a, data=np.where(chosen, b.data, a.data)) for a, b in pairs)
    return Table(target, tuple(attributes))


def experiment(table=TABLE, names=LEARNERS, bins_from="training_rows", **protocol):
    learners = tuple(TreeLearner(name, resolve_options(LEARNERS[name])) for name in names)
    return Experiment(table, Learning(learners, bins_from=bins_from), **protocol)


def changed_by(rows, **settings):
    """The learners whose model of size 100 depends on these rows."""
    before, after = (
        Fold(experiment(table, **settings), SPLITS, 1, 2).learn(100)
        for table in (TABLE, scrambled(rows))
    )

    def essence(model):
        return model.attributes, model.tree.nodes.tobytes(), model.tree.counts.tobytes()

    return {name for at, name in enumerate(LEARNERS) if essence(before[at]) != essence(after[at])}


def test_no_test_row_and_no_row_beyond_the_sample_reaches_a_learner():
    assert changed_by([*ROWS.test, *ROWS.training[100:]]) == set()
    assert changed_by(ROWS.training[:100]) == set(LEARNERS)


def test_validation_rows_only_prune():
    assert changed_by(ROWS.validation) == {"pruned", "weighted"}
    assert changed_by(ROWS.validation, grow_on_validation=True) == set(LEARNERS)


def test_bins_from_all_rows_covers_only_bins_that_ignore_the_class():
    assert changed_by(ROWS.test, bins_from="all_rows") == {"unpruned", "pruned", "weighted"}


def test_growing_on_validation_rows_spares_learners_that_prune_on_them():
    scores = experiment(grow_on_validation=True).run(SPLITS, [1], [50]).grid()
    assert scores["n_train"][:, 0, 0].tolist() == [80, 50, 80, 80, 50]


def test_a_learner_scores_the_same_alone_and_on_threads():
    together = experiment().run(SPLITS, [1, 2], [10, 216], threads=3)
    for index, name in enumerate(LEARNERS):
        alone = experiment(names=[name]).run(SPLITS, [1, 2], [10, 216])
        assert np.array_equal(alone.grid()["correct"][0], together.grid()["correct"][index])
        assert np.array_equal(alone.predicted[0], together.predicted[index])


@pytest.mark.parametrize(
    ("n_rows", "sizes"), [(300, [10, 62, 113, 164, 216]), (14, [10, 11]), (6, [4])]
)
def test_sizes_run_from_ten_to_the_largest_training_fold(n_rows, sizes):
    assert training_sizes(make_splits(TABLE.take(slice(n_rows)), 0, 0.1, 5, 2), steps=4) == sizes
