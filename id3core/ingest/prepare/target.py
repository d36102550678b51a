"""Turn the target's cells into classes, or into numbers for regression."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from id3core.errors import InputError, did_you_mean, setting
from id3core.ingest.formats.cells import Cells
from id3core.ingest.limits import MAX_CLASSES
from id3core.ingest.parse.categories import category_key, full_stop_twins, recoded
from id3core.ingest.parse.column import ColumnCells
from id3core.ingest.parse.guess import ColumnGuesser
from id3core.ingest.parse.markers import NOT_AVAILABLE
from id3core.ingest.parse.read import read_column
from id3core.ingest.prepare.habits import Habits
from id3core.ingest.prepare.relabel import Cuts, Renaming, cuts_for, renaming, takes_numbers
from id3core.ingest.prepare.task import doubts_about_classes, if_continuous, require_numbers
from id3core.table.intervals import bin_names
from id3core.table.read import has_value
from id3core.table.spec import ColumnSpec
from id3core.table.table import MISSING, Column
from id3core.wording import all_quoted, listed


@dataclass(frozen=True, eq=False)
class Target:
    """`column` has a row for each row of the file, even those with no target."""

    column: Column
    notes: Sequence[str]
    relabel: Cuts | Renaming | None = None


def read_target(cells: Cells, at: int, habits: Habits, declared: bool) -> Target:
    """`declared` says that the target is categorical, however continuous it looks."""
    guesser, settings = habits.guesser(cells, at), habits.settings
    written = ColumnCells(cells, at, cells.names[at])
    doubts = []
    if settings.task == "regression":
        target = Target(*require_numbers(guesser, written))
    elif settings.task or settings.relabel or declared:
        target = _classes(guesser, cells, written.name, settings.relabel)
    elif continuous := if_continuous(guesser, written):
        target = Target(*continuous)
    else:
        target = _classes(guesser, cells, written.name, None)
        doubts = doubts_about_classes(target.column, guesser, written)
    if not has_value(target.column).any():
        raise InputError(
            f'{cells.files[0]}: the target "{written.name}" has no values. Choose another `target`.'
        )
    if (n_classes := len(target.column.values)) > MAX_CLASSES:
        advice = " ".join(doubts) or "Choose another `target`, or merge classes with `relabel`."
        raise InputError(
            f'{cells.files[0]}: the target "{written.name}" has {n_classes:,} classes, and the '
            f"limit is {MAX_CLASSES:,}. {advice}"
        )
    return replace(target, notes=[*target.notes, *doubts])


def _classes(guesser: ColumnGuesser, cells: Cells, name: str, relabel: int | dict | None) -> Target:
    file = cells.files[0]
    if takes_numbers(relabel):
        numbers = guesser.as_kind("numeric")
        cuts = cuts_for(relabel, numbers.column.data)
        classes = cuts.apply(numbers.column)
        spans = [
            span if span == label else f"{label} for {span}"
            for label, span in zip(cuts.labels, bin_names(cuts.cuts, "numeric"), strict=True)
        ]
        target = Target(classes, [*numbers.notes, f'Cut "{name}" into {listed(spans)}.'], cuts)
        target = _without_empty_classes(target)
    else:
        labels = guesser.as_categories()
        classes = _in_class_order(labels.column)
        if isinstance(relabel, dict):
            target = _renamed(
                classes, renaming(relabel, classes.spec.case), list(labels.notes), file
            )
        else:
            _refuse_full_stops(classes, cells)
            doubts = [
                f'"{label}" is a class. If it means no value, set {setting("missing", [label])}.'
                for label in classes.values
                if str(label).lower() in NOT_AVAILABLE
            ]
            target = Target(classes, [*labels.notes, *doubts])
    return target


def read_test_classes(cells: Cells, at: int, spec: ColumnSpec, target: Target) -> Column:
    """The classes of a test file, coded as the table's are."""
    written = ColumnCells(cells, at, spec.name)
    known = [str(value) for value in target.column.values]
    if isinstance(target.relabel, Cuts):
        column = target.relabel.apply(
            read_column(written, replace(spec, kind="numeric", values=())).column
        )
    else:
        column = read_column(written, spec).column
        column = target.relabel.apply(column) if target.relabel else column
    spelled = {category_key(label, spec.case): label for label in known}
    labels = [spelled.get(category_key(value, spec.case)) for value in column.values]
    classes = recoded(column.spec, labels, column.data, known)
    if (unknown := (classes.data == MISSING) & (column.data != MISSING)).any():
        row = int(unknown.argmax())
        label = column.values[column.data[row]]
        found = sorted(str(column.values[at]) for at in np.unique(column.data) if at != MISSING)
        others = [each for each in found if each not in known][:12]
        nearest = {each: get_close_matches(each, known, n=1, cutoff=0)[0] for each in others}
        raise InputError(
            f'{cells.place(row)}: "{label}" is not a class of the table. The test file has '
            f"{all_quoted(found)}; the table has {all_quoted(known)}. "
            f"Map one to the other, as in {setting('relabel', nearest)}."
        )
    return classes


def _in_class_order(column: Column) -> Column:
    """Labels that are all numbers sort as numbers."""
    labels = [str(value) for value in column.values]
    with suppress(ValueError):
        if np.isfinite([float(label) for label in labels]).all():
            return recoded(column.spec, labels, column.data, sorted(labels, key=float))
    return column


def _renamed(column: Column, relabel: Renaming, notes: list[str], file: str) -> Target:
    found = {relabel.key(value) for value in column.values}
    unused = [old for old in relabel.new_labels if relabel.key(old) not in found]
    classes = relabel.apply(column)
    has_new_labels = not set(classes.values).isdisjoint(relabel.new_labels.values())
    if len(unused) == len(relabel.new_labels) and not has_new_labels:
        raise InputError(
            f"{file}: `relabel` maps {all_quoted(unused)}, but the labels are "
            f"{all_quoted(column.values)}.{did_you_mean(unused[0], column.values)}"
        )
    notes.append(f'Relabelled "{column.name}" to {all_quoted(classes.values)}.')
    if unused:
        notes.append(f"`relabel` maps {all_quoted(unused)}, which no row of the table has.")
    return Target(classes, notes, relabel)


def _without_empty_classes(target: Target) -> Target:
    column = target.column
    labels = [str(value) for value in column.values]
    sizes = np.bincount(column.data[column.data != MISSING], minlength=len(labels))
    empty = [label for label, size in zip(labels, sizes, strict=True) if not size]
    if not empty:
        return target
    kept = [label for label in labels if label not in empty]
    notes = [*target.notes, f"No row falls in {all_quoted(empty)}."]
    return replace(target, column=recoded(column.spec, labels, column.data, kept), notes=notes)


def _refuse_full_stops(classes: Column, cells: Cells) -> None:
    if twins := full_stop_twins(classes.values):
        label, merges = twins[0], {twin: twin[:-1] for twin in twins}
        row = int(np.argmax(classes.data == classes.values.index(label)))
        raise InputError(
            f'{cells.place(row)}: the class "{label}" also occurs without its full stop. If they '
            f"are one, add {setting('relabel', merges)}; if not, map it to itself."
        )
