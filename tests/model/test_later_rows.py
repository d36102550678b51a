from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest

from id3core.model.fit import fit, validation_rows
from id3core.model.growing import Grower
from id3core.model.inner_rows import inner_folds, rows_to_grow_on
from id3core.model.options import resolve_options
from id3core.model.trials import try_family
from id3core.model.tune import tune
from id3core.model.weighted import WeightedTable
from id3core.study.curves import Experiment
from id3core.study.learners import TreeLearner
from id3core.study.protocol import training_sizes
from id3core.study.settings import Learning
from id3core.table.splits import make_splits, random_stream
from id3core.table.table import Column, Table

CART = resolve_options({"preset": "cart"})


def drifting(times):
    """The class flips every 25 ticks, and the one attribute gives the time away."""
    times = np.random.default_rng(0).permutation(times).astype(float)
    target = Column.categorical("class", (times // 25 % 2).astype(np.int8), ("no", "yes"))
    return Table(target, (Column.numeric("serial", times),), times=times)


def test_shuffled_folds_flatter_a_drifting_table_and_time_order_does_not():
    def accuracy(table):
        splits = make_splits(table, 0, 0, 5, 1)
        experiment = Experiment(table, Learning((TreeLearner("tree", CART),), 0))
        scores = experiment.run(splits, [1], training_sizes(splits, 1, "full")).scores
        return scores["correct"].sum() / scores["n_test"].sum()

    table = drifting(np.arange(500))
    assert accuracy(replace(table, times=None)) > 0.9
    assert accuracy(table) == 0.5


@pytest.mark.parametrize(("n_times", "n_folds"), [(300, 5), (8, 5), (3, 2), (2, 1), (1, 0)])
def test_tuning_scores_each_tree_on_later_rows(n_times, n_folds):
    training = WeightedTable(drifting(np.arange(300) % n_times))
    with patch("id3core.model.tune.try_family", wraps=try_family) as trying:
        tune(Grower.of(training, CART), CART, random_stream(0))
    assert trying.call_count == n_folds
    for call in trying.call_args_list:
        _, _, grower, scored_on, _ = call.args
        assert grower.whole.table.times[grower.is_used].max() < scored_on.table.times.min()


def test_a_large_table_scores_only_its_latest_periods():
    table = drifting(np.arange(50_000))
    folds = inner_folds(table, random_stream(0))
    assert [rows_to_grow_on(table, held).sum() for held in folds] == [40_000, 45_000]


def test_the_final_tree_is_pruned_on_the_latest_rows():
    table = drifting(np.arange(200) // 4)
    assert np.array_equal(validation_rows(table, 0.1, random_stream(0)), table.times >= 45)
    options = resolve_options({"pruning": "reduced_error", "numeric": "threshold"})
    with patch("id3core.model.fit.Grower.of", wraps=Grower.of) as growing:
        fit(WeightedTable(table), options)
    assert set(growing.call_args.args[0].table.times) == set(range(45))
