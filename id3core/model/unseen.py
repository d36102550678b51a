"""Notice what new rows hold that a model's training rows did not."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.ranges import range_notes, value_ranges
from id3core.table.table import Column, Table
from id3core.wording import all_quoted, counted

VALUES_SHOWN = 3


class UnseenValueWarning(UserWarning):
    """Rows to predict have categories that training lacked, or numbers far outside its range."""


def with_ranges(model: Model, training: Table) -> Model:
    """The model, with the range that each attribute has in these rows."""
    pairs = zip(model.attributes, value_ranges(training.attributes), strict=True)
    return replace(model, attributes=tuple(replace(each, value_range=span) for each, span in pairs))


def unseen_notes(model: Model, columns: Sequence[Column]) -> list[str]:
    """A note for each tested attribute whose column has new categories or far-off numbers."""
    by_name, attributes = {column.name: column for column in columns}, model.tested()
    tested = [by_name[attribute.name] for attribute in attributes]
    on_categories = filter(None, map(_category_note, attributes, tested))
    return [*on_categories, *range_notes(tested, [each.value_range for each in attributes])]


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
