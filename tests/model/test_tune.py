from dataclasses import replace
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest

from id3core.model.fit import fit
from id3core.model.growing import Grower
from id3core.model.inner_rows import MIXED_SHARE, inner_folds, mixed_rows
from id3core.model.options import AUTO, LARGE_TABLE_ROWS, resolve_options
from id3core.model.trials import try_family
from id3core.model.tune import tune
from id3core.model.weighted import WeightedTable
from id3core.table.splits import random_stream
from id3core.table.table import Column, Table

CHOOSING = [
    {"preset": "accurate"},
    {"preset": "cart"},
    {"preset": "c45", "splits": AUTO, "confidence": AUTO},
]


def table_of(labels, *numbers, groups=None):
    target = Column.categorical("class", np.asarray(labels, np.int8), ("no", "yes"))
    columns = (Column.numeric(f"x{i}", np.asarray(x, float)) for i, x in enumerate(numbers))
    return Table(target, tuple(columns), groups)


def noisy_step(n_rows=600):
    """The class is whether x0 is above a half, but for one row in ten."""
    random = np.random.default_rng(0)
    numbers = random.random((4, n_rows))
    return table_of((numbers[0] > 0.5) ^ (random.random(n_rows) < 0.1), *numbers)


def fitted(table, weights=None, **options):
    return fit(WeightedTable(table, weights), resolve_options(options))


@pytest.mark.parametrize("options", CHOOSING)
def test_noise_is_pruned_away(options):
    nodes = fitted(noisy_step(), **options).tree.nodes
    assert nodes["attribute"].tolist() == [0, -1, -1]
    assert nodes["threshold"][0] == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("tune_for", ["accuracy", "log_loss"])
@pytest.mark.parametrize("seed", range(3))
def test_accurate_does_not_learn_a_lone_attribute_by_heart(seed, tune_for):
    random = np.random.default_rng(seed)
    x = random.random(600)
    table = table_of((x > 0.5) ^ (random.random(600) < 0.25), x)
    assert fitted(table, preset="accurate", tune_for=tune_for).tree.n_leaves < 10


def test_accurate_learns_an_interaction_that_mixed_rows_hide():
    a, b = np.array(list(product([0, 1], repeat=2)) * 25).T
    assert fitted(table_of(a ^ b, a, b), preset="accurate").tree.n_leaves == 4


def test_the_settled_options_give_the_same_tree_again():
    model = fitted(noisy_step(), preset="accurate")
    assert AUTO not in (model.options.criterion, model.options.alpha)
    again = fit(WeightedTable(noisy_step()), model.options, seed=1)
    assert again.tree.counts[:].tolist() == model.tree.counts[:].tolist()


def test_given_options_override_the_recipe():
    given = {"criterion": "gain_ratio", "splits": "multiway", "alpha": 0.0, "max_depth": 5}
    model = fitted(noisy_step(), preset="accurate", **given)
    assert given.items() <= model.options.as_dict().items()
    assert model.tree.depth == 5


@pytest.mark.parametrize("preset", ["accurate", "cart"])
def test_groups_keep_copies_from_vouching_for_each_other(preset):
    random = np.random.default_rng(0)
    original = np.repeat(np.arange(300), 5)
    copies = table_of(random.random(300) < 0.15, *random.random((3, 300))).take(original)
    assert fitted(copies, preset=preset).tree.n_leaves > 40
    assert fitted(replace(copies, groups=original), preset=preset).tree.n_leaves == 1


@pytest.mark.parametrize("preset", ["accurate", "cart"])
def test_weights_decide_whether_a_split_is_worth_keeping(preset):
    rows = np.arange(400)
    rare = (rows >= 200) & (rows % 4 == 0)
    table = table_of(rare, rows >= 200)
    assert fitted(table, preset=preset).tree.n_leaves == 1
    assert fitted(table, np.where(rare, 7.0, 1.0), preset=preset).tree.n_leaves == 2
    assert fitted(table, preset=preset, class_weight="balanced").tree.n_leaves == 2


def test_threads_change_nothing():
    training, options = WeightedTable(noisy_step(12_000)), resolve_options({"preset": "accurate"})
    one, four = (
        tune(Grower.of(training, options), options, random_stream(0), threads=n) for n in (1, 4)
    )
    assert one == four


@pytest.mark.parametrize("options", CHOOSING)
def test_one_row_or_one_group_is_enough(options):
    assert fitted(table_of([1], [0.0]), **options).tree.n_leaves == 1
    one_group = table_of([0] * 5 + [1] * 5, range(10), groups=np.zeros(10, int))
    assert fitted(one_group, **options).tree.n_leaves == 2


@pytest.mark.parametrize(
    ("n_rows", "n_folds", "n_held"),
    [(3, 6, 6), (5000, 10, 10_000), (8000, 5, 8000), (25_000, 2, 10_000), (100_000, 1, 20_000)],
)
def test_larger_tables_score_fewer_folds(n_rows, n_folds, n_held):
    folds = inner_folds(table_of(np.arange(n_rows) % 2), random_stream(0))
    assert (len(folds), np.sum(folds)) == (n_folds, n_held)


def test_mixed_rows_follow_the_weights_and_swap_values_only_within_a_class():
    rows = np.arange(1000)
    training = WeightedTable(table_of(rows % 2, rows, rows), np.where(rows % 2, 3.0, 1.0))
    mixed = mixed_rows(training, random_stream(0)).table
    first, second = (column.data for column in mixed.attributes)
    assert np.array_equal(first % 2, mixed.target.data)
    assert np.array_equal(second % 2, mixed.target.data)
    assert mixed.target.data.mean() == pytest.approx(0.75, abs=0.02)
    assert np.mean(first == second) == pytest.approx((1 - MIXED_SHARE) ** 2, abs=0.02)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_presets_idle_values_are_not_kept(task):
    options = resolve_options({"preset": "accurate", "numeric": "quantile"}, task=task)
    assert resolve_options(options.as_given(), task=task) == options


def test_a_large_table_tries_each_criterion_once():
    with patch("id3core.model.tune.try_family", wraps=try_family) as trying:
        assert fitted(noisy_step(LARGE_TABLE_ROWS), preset="accurate").tree.n_leaves == 2
    assert trying.call_count == 3
