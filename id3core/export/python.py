"""The tree as a Python module that needs only the standard library."""

import math
from collections import Counter
from functools import cache

from id3core.data.table import Value
from id3core.export.clauses import Test, clauses
from id3core.export.conditions import ALL_NUMBERS, any_of, comparison
from id3core.export.missing import missing_texts
from id3core.export.simplify import simplify
from id3core.model.encoder import Attribute
from id3core.model.model import Model

INDENT = "    "

OPENING = '''\
"""A decision tree exported by id3core. Call predict() with a dict from column names to values."""

import math
{imports}
TARGET = {target}
CLASSES = [{classes}]


def predict(row: dict):
    """The class of a row. Values may be text, as csv.DictReader gives them."""
'''

IS_MISSING = """

def _is_missing(value, texts):
    if isinstance(value, str):
        return value in texts
    return value is None or str(value) in ("nan", "NaN", "NaT", "<NA>")
"""

READERS = {
    "categorical": '''

def _categorical(value, spellings, missing):
    """The category, or None for no value. 2 and "2" are alike unless the tree knows both."""
    return None if _is_missing(value, missing) else spellings.get(str(value), value)
''',
    "numeric": '''

def _numeric(value, missing):
    """The number, or NaN, which fails every comparison, for no value."""
    if isinstance(value, str):
        value = value.strip().upper()
    return math.nan if _is_missing(value, missing) else float(value)
''',
    "date": '''

def _date(value, missing):
    """Seconds since 1970, or NaN for no value. A time without a zone counts as UTC."""
    if isinstance(value, str):
        value = value.strip().upper()
    if _is_missing(value, missing):
        return math.nan
    moment = datetime.fromisoformat(str(value))
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
''',
}


def write(model: Model) -> str:
    model, _ = simplify(model)
    tested = model.tested()
    kinds = {attribute.kind for attribute in tested}
    opening = OPENING.format(
        imports="from datetime import datetime, timezone\n" if "date" in kinds else "",
        target=_literal(model.target),
        classes=", ".join(map(_literal, model.classes)),
    )
    lines = ["row = {", *(INDENT + _reading(model, a) for a in tested), "}"] if tested else []
    written = cache(_test)
    for level, tests, prediction in clauses(model):
        if tests:
            lines.append(f"{INDENT * level}if {' and '.join(map(written, tests))}:")
        if prediction is not None:
            lines.append(f"{INDENT * (level + bool(tests))}return {_literal(prediction)}")
    parts = [opening, *(f"{INDENT}{line}\n" for line in lines)]
    if tested:
        parts += [IS_MISSING, *(source for kind, source in READERS.items() if kind in kinds)]
    if categorical := [attribute for attribute in tested if attribute.kind == "categorical"]:
        parts += ["\n\n_SPELLINGS = {\n", *map(_spellings, categorical), "}\n"]
    return "".join(parts)


def _literal(value: Value) -> str:
    infinite = isinstance(value, float) and math.isinf(value)
    return f"float('{value}')" if infinite else repr(value)


def _reading(model: Model, attribute: Attribute) -> str:
    name = _literal(attribute.name)
    known = f"_SPELLINGS[{name}], " if attribute.kind == "categorical" else ""
    return f"{name}: _{attribute.kind}(row[{name}], {known}{missing_texts(model, attribute)}),"


def _spellings(attribute: Attribute) -> str:
    """The categories by their text, less any two that are written alike."""
    uses = Counter(map(str, attribute.values))
    pairs = ", ".join(f"{str(v)!r}: {_literal(v)}" for v in attribute.values if uses[str(v)] == 1)
    return f"{INDENT}{_literal(attribute.name)}: {{{pairs}}},\n"


def _test(test: Test) -> str:
    condition, attribute = test.condition, test.condition.attribute
    name = f"row[{_literal(attribute.name)}]"
    parts = [
        f"not math.isnan({name})" if interval == ALL_NUMBERS else comparison(name, interval, repr)
        for interval in condition.intervals
    ]
    if values := [_literal(attribute.values[position]) for position in condition.positions]:
        only = len(values) == 1
        parts.append(f"{name} == {values[0]}" if only else f"{name} in {{{', '.join(values)}}}")
    if condition.missing:
        parts.append(
            f"{name} is None" if attribute.kind == "categorical" else f"math.isnan({name})"
        )
    return any_of(parts, "or") if test.holds else f"not {any_of(parts, 'or')}"
