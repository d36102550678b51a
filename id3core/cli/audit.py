"""`id3core audit`"""

import math
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import numpy as np

from id3core.audit.point import Point, regrow, score_differences
from id3core.audit.recorded import Recorded
from id3core.audit.run import Audit
from id3core.cli import say
from id3core.errors import InputError, did_you_mean
from id3core.export import export
from id3core.ingest.prepare.dataset import Prepared
from id3core.ingest.prepare.raw import raw_files
from id3core.project.bundle import CONFIG
from id3core.project.config import outside_learners_in
from id3core.project.schema import read_config
from id3core.provenance import changed_versions, provenance_file
from id3core.study.learners import Learner
from id3core.study.scores import Score
from id3core.table.table import MISSING, Column
from id3core.table.write import write_columns
from id3core.wording import aligned, counted, listed, quantity, readable

DIFFERS = 3
MOST_DIFFERENCES = 8
POINT_ARGUMENTS = ("learner", "repeat", "fold", "size", "rows")
ROLES = ("trained", "pruned", "tested")

Cells = tuple[str, ...]


def run(arguments: Namespace) -> int:
    configs = _configs(arguments)
    named = (config.get("results_dir") for config in configs)
    results = arguments.results_dir or Path(next(filter(None, named), "results"))
    audit = Audit(arguments.threads, arguments.all, _outside_learners(configs))
    names_point = any(getattr(arguments, name) is not None for name in POINT_ARGUMENTS)
    if names_point and not (arguments.dataset and arguments.learner):
        raise InputError("one point of a curve needs a dataset and --learner.")
    if names_point:
        return _audit_point(audit, _dataset_folder(results, arguments.dataset), arguments)
    if arguments.dataset:
        audit.check_dataset(folder := _dataset_folder(results, arguments.dataset))
    else:
        _require_finished(folder := results, "summary.csv", "combine")
        audit.check_run(results)
    say("\n".join(audit.checked))
    if audit.differences:
        _not_confirmed(audit.differences, results)
        if audit.has_stopped:
            say("\nThe files after one that cannot be read were not checked.")
        elif len(audit.differences) == 1:
            say("\nNo other file disagrees.")
        return DIFFERS
    scores = "sampled score" if audit.has_sampled else "score"
    say(
        f"\nConfirmed: every table, {scores}, claim and model in {folder} follows from the raw "
        "bytes.\nIts other files have the checksums that were recorded when they were made."
    )
    return 0


def _configs(arguments: Namespace) -> list[dict]:
    """The one that was given, and then the folder's own."""
    files = (arguments.configfile, CONFIG if CONFIG.is_file() else None)
    return [read_config(file) for file in files if file]


def _outside_learners(configs: list[dict]) -> tuple[Learner, ...]:
    return tuple(learner for config in configs for learner in outside_learners_in(config))


def _dataset_folder(results: Path, name: str) -> Path:
    others = [path.parent.name for path in results.glob("datasets/*/settings.json")]
    folder = results / "datasets" / name
    _require_finished(folder, "settings.json", "summarise", did_you_mean(name, {*others} - {name}))
    return folder


def _require_finished(folder: Path, file: str, rule: str, hint: str = "") -> None:
    if provenance_file(folder, rule).is_file():
        return
    if (folder / file).is_file():
        raise InputError(
            f"the results in {folder} have no record of how they were made. They may be from "
            "version 0.1.0. Run the workflow again."
        )
    hint = hint or " Give --results-dir if they are elsewhere."
    raise InputError(f"there are no finished results in {folder}.{hint}")


def _not_confirmed(differences: list[str], results: Path) -> int:
    first, *others = differences
    say(f"\nNOT CONFIRMED: {first}")
    if others:
        say("\n  ".join(["\nThese disagree too:", *others[:MOST_DIFFERENCES]]))
    if len(others) > MOST_DIFFERENCES:
        say(f"  and {len(others) - MOST_DIFFERENCES} more")
    with suppress(InputError, PackageNotFoundError):
        if changed := changed_versions([results, *results.glob("datasets/*")]):
            say(f"\nThe run was computed with other versions than these: {listed(changed)}.")
    return DIFFERS


def _audit_point(audit: Audit, folder: Path, arguments: Namespace) -> int:
    recorded, results = Recorded(folder, arguments.threads, audit.configured), folder.parents[1]
    audit.check_inputs(recorded)
    if audit.differences:  # the table's rows may then not be the source's lines
        return _not_confirmed(audit.differences, results)
    repeat, fold = (1 if each is None else each for each in (arguments.repeat, arguments.fold))
    found = regrow(recorded, arguments.learner, repeat, fold, arguments.size)
    files, prepared = [str(path) for path in raw_files(folder, "table")], recorded.prepared

    say(
        f"{arguments.dataset}: learner {arguments.learner}, repeat {repeat}, fold {fold}, "
        f"size {found.score.size}"
    )
    origin = prepared.origin
    for role, rows in zip(ROLES, found.rows, strict=True):
        say(f"\n{role.capitalize()} on {counted(len(rows), 'row')}.")
        for index, file in enumerate(files):
            if len(lines := origin.line[rows][origin.file[rows] == index]):
                say(f"  Lines of {file}:\n{_ranges(lines)}")
    if found.model:
        say(f"\nThe tree:\n{export(found.model, 'text')}")
    say(f"\nIts predictions:\n{_predictions(found, prepared)}\n")
    if arguments.rows:
        write_columns(arguments.rows, _row_columns(found, prepared, files))

    if differences := score_differences(recorded, found.score):
        return _not_confirmed(differences, results)
    say(f"\nConfirmed: {_in_words(found.score, recorded)}, as scores.csv records.")
    return 0


def _in_words(score: Score, recorded: Recorded) -> str:
    if recorded.table.is_regression:
        r2 = "no R²" if math.isnan(score.r2) else f"R² {score.r2:.4f}"
        errors = f"RMSE {score.rmse:.6g} and MAE {score.mae:.6g}"
        return f"{r2}, {errors} on {counted(score.n_test, 'row')}"
    cost = f", cost {score.cost:.4f} per row" if recorded.settings.costs else ""
    return f"{score.correct} of {score.n_test} right (accuracy {score.accuracy:.4f}{cost})"


def _ranges(lines: np.ndarray) -> str:
    lines = np.sort(lines)
    starts = np.flatnonzero(np.diff(lines, prepend=-1) > 1)
    runs = zip(
        lines[starts].tolist(), np.append(lines[starts[1:] - 1], lines[-1]).tolist(), strict=True
    )
    text = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return textwrap.fill(
        text, 100, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
    )


def _predictions(found: Point, prepared: Prepared) -> str:
    target, rows = prepared.table.target, found.rows.test
    compare = _numbers_compared if prepared.table.is_regression else _classes_compared
    heading, *cells = compare(target, target.data[rows], found.predicted)
    table = [("row", "line", *heading)]
    for row, own in zip(rows, cells, strict=True):
        table.append((str(row), str(prepared.origin.line[row]), *own))
    return "\n".join(f"  {line}" for line in aligned(table))


def _classes_compared(target: Column, actual: np.ndarray, predicted: np.ndarray) -> Iterator[Cells]:
    names = [readable(str(label)) for label in target.values]
    yield "actual", "predicted", ""
    for right, guess in zip(actual, predicted, strict=True):
        yield names[right], names[guess], "" if guess == right else "wrong"


def _numbers_compared(target: Column, actual: np.ndarray, predicted: np.ndarray) -> Iterator[Cells]:
    spread = float(target.data.std())
    yield "actual", "predicted", "error", ""
    for right, guess in zip(actual.tolist(), predicted.tolist(), strict=True):
        yield quantity(right, 0), quantity(guess, spread), quantity(guess - right), ""


def _row_columns(found: Point, prepared: Prepared, files: list[str]) -> list[Column]:
    rows, origin = np.concatenate(found.rows), prepared.origin
    table = prepared.table.take(rows)
    untested = np.full(len(rows) - len(found.predicted), np.nan if table.is_regression else MISSING)
    return [
        Column.categorical("role", np.arange(3).repeat([*map(len, found.rows)]), ROLES),
        Column.categorical("file", origin.file[rows], tuple(files)),
        Column.numeric("line", origin.line[rows]),
        Column.numeric("row", rows),
        Column(table.target.spec, np.append(untested, found.predicted)).renamed("prediction"),
        *table.columns,
    ]
