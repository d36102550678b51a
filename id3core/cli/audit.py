"""`id3core audit`"""

import textwrap
from argparse import Namespace
from pathlib import Path

import numpy as np

from id3core.cli import say
from id3core.errors import InputError, did_you_mean
from id3core.export import export
from id3core.ingest.prepare.raw import raw_files
from id3core.project.bundle import CONFIG
from id3core.project.schema import read_config
from id3core.study.audit import Audit, audit
from id3core.table.table import MISSING, Column
from id3core.table.write import write_columns
from id3core.wording import aligned, counted, readable

DIFFERS = 3
ROLES = ("trained", "pruned", "tested")


def run(arguments: Namespace) -> int:
    folder = _results_dir(arguments) / "datasets" / arguments.dataset
    if not (folder / "settings.json").is_file():
        others = [path.parent.name for path in folder.parent.glob("*/settings.json")]
        hint = (
            did_you_mean(arguments.dataset, others) or " Give --results-dir if they are elsewhere."
        )
        raise InputError(f"there are no finished results in {folder}.{hint}")
    point = (arguments.learner, arguments.repeat, arguments.fold)
    found = audit(folder, *point, arguments.size, arguments.threads)
    files = [str(path) for path in raw_files(folder, "table")]

    say(
        "{}: learner {}, repeat {}, fold {}, size {}".format(
            arguments.dataset, *point, found.score.size
        )
    )
    origin = found.prepared.origin
    for role, rows in zip(ROLES, found.rows, strict=True):
        say(f"\n{role.capitalize()} on {counted(len(rows), 'row')}.")
        for index, file in enumerate(files):
            if len(lines := origin.line[rows][origin.file[rows] == index]):
                say(f"  Lines of {file}:\n{_ranges(lines)}")
    say(f"\nThe tree:\n{export(found.model, 'text')}")
    say(f"\nIts predictions:\n{_predictions(found)}\n")
    if arguments.rows:
        write_columns(arguments.rows, _row_columns(found, files))

    if found.differences:
        say("\n  ".join(["\nNOT CONFIRMED:", *found.differences]))
        return DIFFERS
    score = found.score
    say(
        f"\nConfirmed: {score.correct} of {score.n_test} right "
        f"(accuracy {score.accuracy:.4f}), as scores.csv records."
    )
    return 0


def _results_dir(arguments: Namespace) -> Path:
    files = [file for file in (arguments.configfile, CONFIG if CONFIG.is_file() else None) if file]
    named = (read_config(file).get("results_dir") for file in files)
    return arguments.results_dir or Path(next(filter(None, named), "results"))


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


def _predictions(found: Audit) -> str:
    target, lines = found.prepared.table.target, found.prepared.origin.line
    names = [readable(str(label)) for label in target.values]
    table = [("row", "line", "actual", "predicted", "")]
    for row, guess in zip(found.rows.test, found.predicted, strict=True):
        mark = "" if guess == target.data[row] else "wrong"
        table.append((str(row), str(lines[row]), names[target.data[row]], names[guess], mark))
    return "\n".join(f"  {line}" for line in aligned(table))


def _row_columns(found: Audit, files: list[str]) -> list[Column]:
    rows, origin = np.concatenate(found.rows), found.prepared.origin
    table = found.prepared.table.take(rows)
    predicted = np.append(np.full(len(rows) - len(found.predicted), MISSING), found.predicted)
    return [
        Column.categorical("role", np.arange(3).repeat([*map(len, found.rows)]), ROLES),
        Column.categorical("file", origin.file[rows], tuple(files)),
        Column.numeric("line", origin.line[rows]),
        Column.numeric("row", rows),
        Column.categorical("prediction", predicted, table.target.values),
        *table.columns,
    ]
