from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn.metrics import r2_score

from id3core.project.learners import learner_of
from id3core.study.curves import Experiment, Fold
from id3core.study.fitted import FittedTree
from id3core.study.protocol import fold_rows, training_sizes
from id3core.study.settings import Learning
from id3core.table.samples import spread_over_range
from id3core.table.splits import Splits, make_splits
from id3core.table.table import Column, Table

LEARNERS = {
    "unpruned": {},
    "pruned": {"pruning": "reduced_error"},
    "mdl": {"numeric": "mdl"},
    "cart": {"preset": "cart"},
    "weighted": {"class_weight": "balanced", "pruning": "reduced_error_smallest"},
    "outside": {"estimator": "tests.estimators.Remembering", "scale": True},
}

FOR_NUMBERS = {
    "unpruned": {},
    "pruned": {"pruning": "reduced_error"},
    "accurate": {"preset": "accurate"},
    "outside": LEARNERS["outside"],
}


def random_table(seed, task="classification"):
    draw = np.random.default_rng(seed)
    numbers, codes = draw.normal(size=300), draw.integers(0, 4, 300)
    amounts = numbers + codes + draw.normal(size=300)
    numbers[draw.random(300) < 0.1] = np.nan
    codes[:] = np.where(draw.random(300) < 0.1, draw.integers(-1, 40, 300), codes)
    attributes = (
        Column.numeric("x", numbers),
        Column.categorical("c", codes, [f"c{n}" for n in range(40)]),
    )
    if task == "regression":
        return Table(Column.numeric("y", amounts + 3 * seed), attributes)
    return Table(Column.categorical("y", (amounts > 1.5).astype(int), ("N", "Y")), attributes)


TABLE, NUMBERS = random_table(0), random_table(0, "regression")
ENTRIES = {"classification": LEARNERS, "regression": FOR_NUMBERS}
for_both_tasks = pytest.mark.parametrize("table", [TABLE, NUMBERS], ids=list(ENTRIES))
SPLITS = make_splits(TABLE, seed=0, validation_fraction=0.1, folds=5, repeats=2)
ROWS = fold_rows(SPLITS, 1, 2)


def scrambled(rows, table=TABLE):
    """The table with other values and labels in these rows."""
    other, chosen = random_table(1, table.task), np.isin(np.arange(len(TABLE)), rows)
    pairs = zip(table.columns, other.columns, strict=True)
    target, *attributes = (replace(a, data=np.where(chosen, b.data, a.data)) for a, b in pairs)
    return replace(table, target=target, attributes=tuple(attributes))


def experiment(table=TABLE, names=None, bins_from="training_rows", **protocol):
    entries = ENTRIES[table.task]
    learners = tuple(learner_of(name, entries[name], table.task) for name in names or entries)
    return Experiment(table, Learning(learners, bins_from=bins_from), **protocol)


def essence(fitted):
    if isinstance(fitted, FittedTree):
        model = fitted.model
        predictions = model.predictions(np.arange(len(model.tree.nodes)))
        arrays = model.tree.nodes, model.tree.counts[:], predictions
        return model.attributes, *(each.tobytes() for each in arrays)
    return fitted.estimator.seen_, fitted.encoding.apply(TABLE).tobytes()


def changed_by(rows, table=TABLE, split=lambda table: SPLITS, fold=2, size=100, **settings):
    """The learners whose model of this size depends on these rows."""
    before, after = (
        Fold(experiment(each, **settings), split(each), 1, fold)
        for each in (table, scrambled(rows, table))
    )
    return {
        learner.name
        for learner in before.experiment.learning.learners
        if essence(before.learn(learner, size)) != essence(after.learn(learner, size))
    }


@for_both_tasks
def test_no_test_row_and_no_row_beyond_the_sample_reaches_a_learner(table):
    assert changed_by([*ROWS.test, *ROWS.training[100:]], table) == set()
    assert changed_by(ROWS.training[:100], table) == set(ENTRIES[table.task])


def test_no_validation_rows_number_steers_the_folds_or_a_stratified_sample():
    def sampled(table):
        return fold_rows(make_splits(table, 0, 0.1, 5, 1, "stratified"), 1, 2).training.tolist()

    assert sampled(scrambled(ROWS.validation, NUMBERS)) == sampled(NUMBERS)
    assert sampled(scrambled(ROWS.training, NUMBERS)) != sampled(NUMBERS)


def test_no_test_rows_number_steers_a_stratified_sample():
    def split(table):
        fold, random = SPLITS.fold[0], np.random.default_rng(0)
        order = spread_over_range(table.target.data, fold, SPLITS.order[0], random)
        return Splits(fold[None], order[None])

    assert changed_by(ROWS.test, NUMBERS, split) == set()


@for_both_tasks
@pytest.mark.parametrize("fold", range(1, 6))
@pytest.mark.parametrize("samples", ["random", "stratified"])
def test_under_time_order_nothing_from_the_test_period_on_reaches_a_learner(table, fold, samples):
    times = np.random.default_rng(2).integers(0, 40, len(TABLE)).astype(float)
    table = replace(table, times=times)
    split = partial(
        make_splits, seed=0, validation_fraction=0.1, folds=5, repeats=1, samples=samples
    )
    is_past = times < times[fold_rows(split(table), 1, fold).test].min()
    for size in (60, len(table)):
        in_time = {"table": table, "split": split, "fold": fold, "size": size}
        assert changed_by(np.flatnonzero(~is_past), **in_time) == set()
        assert changed_by(np.flatnonzero(is_past), **in_time) == set(ENTRIES[table.task])


def test_validation_rows_only_prune():
    assert changed_by(ROWS.validation) == {"pruned", "weighted"}
    assert changed_by(ROWS.validation, grow_on_validation=True) == set(LEARNERS)


def test_bins_from_all_rows_covers_only_bins_that_ignore_the_class():
    assert changed_by(ROWS.test, bins_from="all_rows") == {"unpruned", "pruned", "weighted"}
    assert changed_by(ROWS.test, NUMBERS, bins_from="all_rows") == {"unpruned", "pruned"}


def test_growing_on_validation_rows_spares_learners_that_prune_on_them():
    scores = experiment(grow_on_validation=True).run(SPLITS, [1], [50]).grid()
    assert scores["n_train"][:, 0, 0].tolist() == [80, 50, 80, 80, 50, 80]


@pytest.mark.parametrize("names", [list(LEARNERS), list(LEARNERS)[:-1]])
def test_a_learner_scores_the_same_alone_and_on_several_cores(names):
    together = experiment(names=names).run(SPLITS, [1, 2], [10, 216], threads=3)
    for index, name in enumerate(names):
        alone = experiment(names=[name]).run(SPLITS, [1, 2], [10, 216])
        assert np.array_equal(alone.grid()["correct"][0], together.grid()["correct"][index])
        np.testing.assert_array_equal(alone.probabilities[0], together.probabilities[index])
        assert np.array_equal(alone.predicted[0], together.predicted[index])


@pytest.mark.parametrize(
    ("n_rows", "sizes"), [(300, [10, 62, 113, 164, 216]), (14, [10, 11]), (6, [4])]
)
def test_sizes_run_from_ten_to_the_largest_training_fold(n_rows, sizes):
    assert training_sizes(make_splits(TABLE.take(slice(n_rows)), 0, 0.1, 5, 2), steps=4) == sizes


@pytest.mark.parametrize(
    "options",
    [
        *list(LEARNERS.values())[:-1],
        {"preset": "c45"},
        {"preset": "accurate", "class_weight": {"Y": 5}},
        {"pruning": "reduced_error_branch"},
        {"splits": "binary", "min_samples_leaf": 5, "max_leaves": 9},
    ],
)
def test_a_trees_training_accuracy_is_that_of_predicting_its_training_rows(options):
    learner = learner_of("tree", options)
    fitted = Fold(Experiment(TABLE, Learning((learner,))), SPLITS, 1, 2).learn(learner, 200)
    training = TABLE.take(ROWS.training[:200])
    predicted = fitted.predict(training, with_probabilities=False).values
    assert fitted.training_score == np.mean(predicted == training.target.data)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"pruning": "reduced_error_branch"},
        {"preset": "accurate"},
        {"splits": "binary", "smoothing": 5, "max_leaves": 9},
    ],
)
def test_a_trees_training_r2_is_that_of_predicting_its_training_rows(options):
    learner = learner_of("tree", options, "regression")
    fitted = Fold(Experiment(NUMBERS, Learning((learner,))), SPLITS, 1, 2).learn(learner, 200)
    training = NUMBERS.take(ROWS.training[:200])
    predicted = fitted.predict(training, with_probabilities=False).values
    assert fitted.training_score == pytest.approx(r2_score(training.target.data, predicted))
