"""The tree as a Python module that needs only the standard library."""

import math
from functools import cache

from id3core.export.code.clauses import Test, clauses
from id3core.export.code.inputs import (
    ORDERED_MARKERS,
    missing_numbers,
    missing_texts,
    typed_spellings,
)
from id3core.export.conditions import ALL_NUMBERS, any_of, comparison
from id3core.export.simplify import simplify
from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.spec import Value

INDENT = "    "

OPENING = '''\
"""A decision tree exported by id3core. Call predict() with a dict from column names to values."""
{imports}
TARGET = {target}
CLASSES = [{classes}]


def predict(row: dict):
    """The class of a row. Values may be text, as csv.DictReader gives them."""
'''

IS_MISSING = """

def _is_missing(value, missing):
    if isinstance(value, str):
        return value in missing
    return value is None or str(value) in ("nan", "NaN", "NaT", "<NA>")
"""

READERS = {
    "_text": """

def _text(value, missing, spellings=None):
    return None if _is_missing(value, missing) else (spellings or {}).get(str(value), str(value))
""",
    "_category": '''

def _category(value, missing, spellings):
    """`spellings` has the categories that are not text, by the text that a file gives them."""
    if _is_missing(value, missing):
        return None
    return spellings.get(value, value) if isinstance(value, str) else value
''',
    "_number": '''

def _number(value, missing):
    """The number or, for no value, NaN, which fails every comparison."""
    value = value.strip().lower() if isinstance(value, str) else value
    value = value.total_seconds() if hasattr(value, "total_seconds") else value
    return math.nan if _is_missing(value, missing) or float(value) in missing else float(value)
''',
    "_seconds": '''

def _seconds(value, missing, form=None):
    """Seconds since 1970, or NaN for no value. A time without a zone counts as UTC."""
    if _is_missing(value.strip().lower() if isinstance(value, str) else value, missing):
        return math.nan
    try:
        moment = datetime.strptime(value.strip(), form)
    except (AttributeError, TypeError, ValueError):
        moment = datetime.fromisoformat(str(value).strip())
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
''',
}


def write(model: Model) -> str:
    model, _ = simplify(model)
    tested = model.tested()
    readers = set(map(_reader, tested))
    imports = "\nimport math\n" if (ordered := readers & {"_number", "_seconds"}) else ""
    if "_seconds" in readers:
        imports += "from datetime import datetime, timezone\n"
    classes = ", ".join(map(_literal, model.classes))
    parts = [OPENING.format(imports=imports, target=_literal(model.target), classes=classes)]

    lines = ["row = {", *(INDENT + _reading(model, a) for a in tested), "}"] if tested else []
    written = cache(_test)
    for level, tests, prediction in clauses(model):
        if tests:
            lines.append(f"{INDENT * level}if {' and '.join(map(written, tests))}:")
        if prediction is not None:
            lines.append(f"{INDENT * (level + bool(tests))}return {_literal(prediction)}")
    parts += [f"{INDENT}{line}\n" for line in lines]

    if tested:
        parts += [IS_MISSING, *(source for name, source in READERS.items() if name in readers)]
    if ordered:
        parts.append(f"\n\n_GAPS = {ORDERED_MARKERS!r}\n")
    return "".join(parts)


def _literal(value: Value) -> str:
    infinite = isinstance(value, float) and math.isinf(value)
    return f"float('{value}')" if infinite else repr(value)


def _reader(attribute: Attribute) -> str:
    if attribute.kind == "categorical":
        return "_text" if all(isinstance(v, str) for v in attribute.values) else "_category"
    return "_seconds" if attribute.kind == "date" else "_number"


def _reading(model: Model, attribute: Attribute) -> str:
    """The entry that turns a row's own value into one that tests can compare."""
    name, reader = _literal(attribute.name), _reader(attribute)
    texts = missing_texts(model, attribute)
    arguments = [f"row[{name}]", repr(texts)]
    if attribute.kind != "categorical":
        own = (*texts[len(ORDERED_MARKERS) :], *missing_numbers(attribute))
        arguments[1] = f"_GAPS + {own!r}" if own else "_GAPS"
    if reader == "_category":
        arguments.append(_spellings(attribute.values))
    elif reader == "_text" and (spellings := typed_spellings(model, attribute)):
        arguments.append(repr(spellings))
    if reader == "_seconds" and "%" in (attribute.date_format or ""):
        arguments.append(repr(attribute.date_format))
    return f"{name}: {reader}({', '.join(arguments)}),"


def _spellings(categories: tuple[Value, ...]) -> str:
    spellings: dict[str, Value] = {}
    for value in categories:
        if isinstance(value, bool):
            spellings |= dict.fromkeys((str(value), str(value).lower(), str(value).upper()), value)
        elif not isinstance(value, str):
            spellings |= dict.fromkeys((str(value), str(value).removesuffix(".0")), value)
    taken = set(categories)
    pairs = (f"{text!r}: {_literal(v)}" for text, v in spellings.items() if text not in taken)
    return f"{{{', '.join(pairs)}}}"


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
        is_category = attribute.kind == "categorical"
        parts.append(f"{name} is None" if is_category else f"math.isnan({name})")
    return any_of(parts, "or") if test.holds else f"not ({' or '.join(parts)})"
