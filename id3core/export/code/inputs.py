"""How the tables that exported code is given may write a value, or the lack of one.

They may hold only text. Or a database or pandas may have typed a file's categories.
"""

import math
import re
from contextlib import suppress

from id3core.ingest.parse.markers import ALWAYS_MISSING, NOT_A_NUMBER
from id3core.model.encoder import Attribute
from id3core.model.model import Model

ORDERED_MARKERS = (*ALWAYS_MISSING, *NOT_A_NUMBER)
NUMERAL = re.compile(r"-?\d*\.?\d+")


def missing_texts(model: Model, attribute: Attribute) -> tuple[str, ...]:
    """Among categories these match exactly; elsewhere, a value in lower case and trimmed."""
    markers = [marker.strip() for marker in attribute.missing]
    if attribute.kind != "categorical":
        texts = [*ORDERED_MARKERS, *map(str.lower, markers)]
        texts += [marker.encode().lower().decode() for marker in markers]  # as SQLite lowers it
    elif model.file is None:
        texts = [""]
    else:
        texts = [*ALWAYS_MISSING, *markers]
        if all(NUMERAL.fullmatch(str(value)) for value in attribute.values):  # as a file is read
            texts += [*NOT_A_NUMBER, *map(str.upper, NOT_A_NUMBER), "NaN", "None"]
    return tuple(text for text in dict.fromkeys(texts) if text not in attribute.values)


def missing_numbers(attribute: Attribute) -> tuple[float, ...]:
    """The user's markers that are numbers, since -999 also stands for -999.0."""
    numbers = []
    for marker in attribute.missing:
        with suppress(ValueError):
            numbers.append(float(marker))
    return tuple(filter(math.isfinite, numbers))


def truth_values(model: Model, attribute: Attribute) -> dict[str, bool]:
    """By category, if all of a file's are true or false."""
    values = [str(value) for value in attribute.values] if model.file else []
    if all(value.lower() in ("true", "false") for value in values):
        return {value: value.lower() == "true" for value in values}
    return {}


def typed_spellings(model: Model, attribute: Attribute) -> dict[str, str]:
    """Categories by the text that Python makes of them once they are typed."""
    spellings = {str(truth): value for value, truth in truth_values(model, attribute).items()}
    for value in map(str, attribute.values if model.file else ()):
        if value.removeprefix("-").isdecimal():
            spellings[f"{value}.0"] = value
    return {text: value for text, value in spellings.items() if text not in attribute.values}
