"""What stands for no value in the tables that exported code is given, which may hold only text."""

import math
import re
from contextlib import suppress

from id3core.ingest.parse.rules import ALWAYS_MISSING, NOT_A_NUMBER, Rules
from id3core.model.encoder import Attribute
from id3core.model.model import Model

ORDERED_GAPS = (*ALWAYS_MISSING, *NOT_A_NUMBER)
NUMERAL = re.compile(r"-?\d*\.?\d+")


def _markers(model: Model, attribute: Attribute) -> list[str]:
    return [text.strip() for text in Rules(model.reading.get("missing")).markers(attribute.name)]


def missing_texts(model: Model, attribute: Attribute) -> tuple[str, ...]:
    """Among categories these match exactly; elsewhere, a value in lower case and trimmed."""
    markers = _markers(model, attribute)
    if attribute.kind != "categorical":
        texts = [*ORDERED_GAPS, *map(str.lower, markers)]
        texts += [marker.encode().lower().decode() for marker in markers]  # as SQLite lowers it
    elif not model.reading:
        texts = [""]
    else:
        texts = [*ALWAYS_MISSING, *markers]
        if all(NUMERAL.fullmatch(str(value)) for value in attribute.values):  # as a file is read
            texts += [*NOT_A_NUMBER, *map(str.upper, NOT_A_NUMBER), "NaN", "None"]
    return tuple(text for text in dict.fromkeys(texts) if text not in attribute.values)


def missing_numbers(model: Model, attribute: Attribute) -> tuple[float, ...]:
    """The user's markers that are numbers, since -999 also stands for -999.0."""
    numbers = []
    for marker in _markers(model, attribute):
        with suppress(ValueError):
            numbers.append(float(marker))
    return tuple(filter(math.isfinite, numbers))
