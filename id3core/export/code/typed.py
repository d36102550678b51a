"""A file's categories are text, but a database or pandas may load them as booleans or floats."""

from id3core.model.encoder import Attribute
from id3core.model.model import Model


def truth_values(model: Model, attribute: Attribute) -> dict[str, bool]:
    """By category, if all of a file's are true or false."""
    values = [str(value) for value in attribute.values] if model.reading else []
    if all(value.lower() in ("true", "false") for value in values):
        return {value: value.lower() == "true" for value in values}
    return {}


def typed_spellings(model: Model, attribute: Attribute) -> dict[str, str]:
    """Categories by the text that Python makes of them once they are typed."""
    spellings = {str(truth): value for value, truth in truth_values(model, attribute).items()}
    for value in map(str, attribute.values if model.reading else ()):
        if value.removeprefix("-").isdecimal():
            spellings[f"{value}.0"] = value
    return {text: value for text, value in spellings.items() if text not in attribute.values}
