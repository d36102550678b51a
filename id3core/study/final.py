"""Score a learner's final model on a dataset's test file."""

from functools import partial

from id3core.errors import InputError
from id3core.files import StrPath
from id3core.model.file import load_model
from id3core.study.findings import Metrics
from id3core.study.fitted import FittedTree
from id3core.study.full_size import on_test_file
from id3core.study.learners import OutsideLearner
from id3core.study.outside.fitting import FittedEstimator
from id3core.table.table import Table

OTHER_CLASSES = "test.json and table.json must list the same classes, in the same order."


def score_final_tree(name: str, model_file: StrPath, test: Table, threads: int) -> Metrics:
    model = load_model(model_file)
    if test.target.values != model.classes:
        raise InputError(OTHER_CLASSES)
    return on_test_file(name, FittedTree(model, threads), test)


def score_final_estimator(learner: OutsideLearner, table: Table, test: Table, seed: int) -> Metrics:
    """It is fitted on all rows, and not saved: loading a saved one would run code."""
    from id3core.study.outside.running import in_processes  # slow to load

    if test.target.values != table.target.values:
        raise InputError(OTHER_CLASSES)
    (metrics,) = in_processes(
        partial(_fit_and_score, table, test, seed), [learner], 1, learner.name
    )
    return metrics


def _fit_and_score(table: Table, test: Table, seed: int, learner: OutsideLearner) -> Metrics:
    return on_test_file(learner.name, FittedEstimator(learner, table, seed), test)
