"""Exported code finds a column by its name, so that name must be the column's alone."""

from collections import Counter

from id3core.errors import InputError
from id3core.ingest.names import name_key
from id3core.model.model import Model


def refuse_repeated_names(model: Model, ignore_case: bool) -> None:
    names = {each.name: each.header_name for each in model.attributes}
    keys = {name: text.lower() if ignore_case else text for name, text in names.items()}
    counts = Counter(keys.values())
    for name in (attribute.name for attribute in model.tested()):
        was_renamed = name_key(names[name]) != name_key(name)
        if was_renamed or counts[keys[name]] > 1:
            raise InputError(
                f'the column "{name}" shares its name with another, so exported code could read '
                "the wrong one. Give each column a name of its own, and fit again."
            )
