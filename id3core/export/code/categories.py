"""How exported code knows a category."""

from id3core.ingest.parse.categories import Lookups, lookups
from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.spec import Value


def lookups_for(model: Model, attribute: Attribute) -> Lookups:
    """A model from a DataFrame takes text as it is, or as a CSV of that frame would have it."""
    of_file = lookups(attribute)
    if model.file is not None:
        return of_file
    by_text: dict[str, Value | None] = {"": None, **dict(attribute.spellings)}
    for value in attribute.values:
        text = str(value)
        if isinstance(value, bool):
            by_text |= dict.fromkeys((text.lower(), text.upper()), value)
        elif not isinstance(value, str):
            by_text |= dict.fromkeys((text.removesuffix(".0"), f"{text}.0"), value)
    by_text |= {str(value): value for value in attribute.values}
    return of_file._replace(by_text=by_text, by_key={})
