"""Score a learner's final model on a dataset's test file."""

from collections.abc import Callable
from functools import partial

from id3core.errors import InputError
from id3core.files import StrPath
from id3core.model.file import load_model
from id3core.study.findings import Metrics
from id3core.study.fitted import FittedTree
from id3core.study.full_size import on_test_file
from id3core.study.learners import Learner, OutsideLearner, TreeLearner
from id3core.study.outside.fitting import fit_estimator
from id3core.study.settings import Learning
from id3core.table.spec import Value
from id3core.table.table import Table


def score_final_model(
    learner: Learner,
    learning: Learning,
    test: Table,
    *,
    model_file: StrPath,
    read_table: Callable[[], Table],
    threads: int,
) -> Metrics:
    """A tree comes from its file, and an estimator is fitted on the whole table.

    No estimator is saved, since loading one would run code.
    """
    if isinstance(learner, TreeLearner):
        model = load_model(model_file)
        _require_classes(test, model.classes)
        return on_test_file(learner.name, FittedTree(model, threads), test, learning.costs)
    from id3core.study.outside.running import in_processes  # slow to load

    table = read_table()
    _require_classes(test, table.target.values)
    fit_and_score = partial(_fit_and_score, table, test, learning)
    (metrics,) = in_processes(fit_and_score, [learner], 1, learner.name)
    return metrics


def _require_classes(test: Table, classes: tuple[Value, ...]) -> None:
    if test.target.values != classes:
        raise InputError("test.json and table.json must list the same classes, in the same order.")


def _fit_and_score(
    table: Table, test: Table, learning: Learning, learner: OutsideLearner
) -> Metrics:
    fitted = fit_estimator(learner, table, learning.seed, learning.costs)
    return on_test_file(learner.name, fitted, test, learning.costs)
