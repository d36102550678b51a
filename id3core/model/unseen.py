"""Notice what new rows hold that a model's training rows did not."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.ranges import range_note, value_range
from id3core.table.table import Column, Table
from id3core.threads import parallel_map, threads_for_columns
from id3core.wording import all_quoted, counted

VALUES_SHOWN = 3


class UnseenValueWarning(UserWarning):
    """Rows to predict have categories that training lacked, or numbers far outside its range."""


def with_ranges(model: Model, training: Table, threads: int = 1) -> Model:
    """The model, with the range that each attribute has in these rows."""
    threads = threads_for_columns(len(training), threads)
    ranges = parallel_map(value_range, training.attributes, threads)
    pairs = zip(model.attributes, ranges, strict=True)
    return replace(model, attributes=tuple(replace(each, value_range=span) for each, span in pairs))


def unseen_notes(model: Model, columns: Sequence[Column], threads: int = 1) -> list[str]:
    """A note for each tested attribute whose column has new categories or far-off numbers."""
    by_name = {column.name: column for column in columns}

    def note(attribute: Attribute) -> str | None:
        column = by_name[attribute.name]
        if attribute.kind == "categorical":
            return _category_note(attribute, column)
        return range_note(column, attribute.value_range)

    threads = threads_for_columns(len(columns[0].data) if columns else 0, threads)
    return list(filter(None, parallel_map(note, model.tested(), threads)))


def _category_note(attribute: Attribute, column: Column) -> str | None:
    positions = attribute.positions(column)
    if positions is None or positions.max() < len(attribute.values):
        return None
    is_new = positions == len(attribute.values)
    codes = column.data[is_new.take(column.data)]
    if not len(codes):  # a categorical may list values that no row has
        return None
    values = [column.values[code] for code in np.unique(codes).tolist()]
    return (
        f'"{column.name}" has {counted(len(codes), "row")} with a category that training never '
        f"saw: {all_quoted(values, VALUES_SHOWN)}."
    )
