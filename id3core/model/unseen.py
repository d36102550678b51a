"""Notice what new rows hold that a model's training rows did not."""

from collections.abc import Sequence
from dataclasses import replace

from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.table import Column, Table
from id3core.table.unseen import unseen_note, value_range
from id3core.threads import parallel_map, threads_for_columns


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
        return unseen_note(by_name[attribute.name], attribute, attribute.value_range)

    threads = threads_for_columns(len(columns[0].data) if columns else 0, threads)
    return list(filter(None, parallel_map(note, model.tested(), threads)))
