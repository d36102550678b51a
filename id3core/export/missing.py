"""The texts that stand for no value when exported code is given a table read from a file."""

from id3core.model.encoder import Attribute
from id3core.model.model import Model

NO_NUMBER = ("", "?", "NA", "N/A", "NAN", "NULL", "NONE")


def missing_texts(model: Model, attribute: Attribute) -> tuple[str, ...]:
    """For numbers and dates these are in capitals, and match in any case."""
    if attribute.kind != "categorical":
        return NO_NUMBER
    texts = ("", "?") if model.reading else ("",)
    return tuple(text for text in texts if text not in attribute.values)
