"""`id3core predict`"""

import logging
import sys
from argparse import Namespace
from pathlib import Path

import numpy as np

from id3core.cli import clear_progress
from id3core.cli.flags import dataset_entry
from id3core.cli.outputs import refuse_overwriting
from id3core.errors import InputError
from id3core.export.rules import fired_rules
from id3core.ingest.prepare.later_files import as_written, read_new_rows
from id3core.ingest.settings import ReadSettings
from id3core.model.file import load_model
from id3core.model.model import Model
from id3core.model.unseen import unseen_notes
from id3core.table.spec import FileSpec
from id3core.table.table import Column
from id3core.table.write import write_columns
from id3core.wording import counted

log = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    file = Path("/dev/stdin") if str(arguments.file) == "-" else arguments.file
    refuse_overwriting([arguments.output], [arguments.model, file])
    model = load_model(arguments.model)
    _refuse_flags_of_other_task(arguments, model)
    log.info("Reading %s.", file)
    given = ReadSettings.of(dataset_entry(arguments))
    rows = read_new_rows(file, model.tested(), model.file or FileSpec(), given, arguments.threads)
    for note in [*rows.notes, *unseen_notes(model, rows.columns, arguments.threads)]:
        log.warning("%s", note)

    routes = model.route(rows.columns, len(rows.cells), arguments.threads)
    reached = routes.reached
    if model.is_regression:
        added = _numbers(model, reached, arguments.spread)
    else:
        added = _classes(model, reached, arguments.probabilities)
    if arguments.rule:
        codes, texts = fired_rules(model, reached, rows.columns, arguments.probabilities)
        added.append(Column.categorical("rule", codes, texts))

    columns = [*_renamed(as_written(rows.cells), {column.name for column in added}), *added]
    clear_progress()
    write_columns(arguments.output or sys.stdout.buffer, columns)
    sys.stdout.buffer.flush()
    stops = model.tree.default_branches is None
    fallback = "got its mean" if model.is_regression else "got its majority class"
    for name, n_rows in model.without_branch(routes).items():
        log.warning(
            '"%s": %s met an unseen value (no branch at that node) and %s.',
            name,
            counted(n_rows, "row"),
            fallback if stops else "took its largest branch",
        )


def _refuse_flags_of_other_task(arguments: Namespace, model: Model) -> None:
    if model.is_regression and arguments.probabilities:
        raise InputError(
            "--probabilities is only for classes, but this model predicts a number. "
            "For how much the training rows vary in each leaf, give --spread."
        )
    if arguments.spread and not model.is_regression:
        raise InputError(
            "--spread is only for regression, but this model predicts a class. "
            "For how sure it is, give --probabilities."
        )


def _classes(model: Model, reached: np.ndarray, with_probabilities: bool) -> list[Column]:
    columns = [Column.categorical("prediction", model.predictions(reached), model.classes)]
    if with_probabilities:
        shares = zip(model.classes, model.probabilities(reached).T, strict=True)
        columns += [Column.numeric(f"probability_{label}", share) for label, share in shares]
    return columns


def _numbers(model: Model, reached: np.ndarray, with_spread: bool) -> list[Column]:
    columns, tree = [Column.numeric("prediction", model.predictions(reached))], model.tree
    if with_spread:
        assert tree.moments is not None
        columns.append(Column.numeric("leaf_sd", np.sqrt(tree.moments["variance"][reached])))
        columns.append(Column.numeric("leaf_rows", tree.counts[reached][:, 0]))
    return columns


def _renamed(columns: list[Column], added: set[str]) -> list[Column]:
    """The input's columns, under new names where ours would hide them."""
    taken, result = added | {column.name for column in columns}, []
    for column in columns:
        name = column.name
        while column.name in added and name in taken:
            name = f"input_{name}"
        if name != column.name:
            log.warning('The input\'s column "%s" is written as "%s".', column.name, name)
        result.append(column.renamed(name))
    return result
