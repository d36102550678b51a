"""The tree as a Python module that needs only the standard library."""

import ast
import inspect
import math
import re
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from id3core.export.code.categories import lookups_for
from id3core.export.code.clauses import Test, clauses
from id3core.export.code.estimates import estimates_for
from id3core.export.code.names import refuse_repeated_names
from id3core.export.code.python_readers import cell, read_date, read_number, read_time
from id3core.export.code.remarks import leaf_remarks
from id3core.export.conditions import ALL_NUMBERS, any_of, comparison
from id3core.export.description import Description
from id3core.export.simplify import outcomes_with_probabilities, simplify
from id3core.ingest.parse.date_styles import formats_of
from id3core.ingest.parse.markers import marker_numbers, ordered_markers
from id3core.ingest.parse.values import ISO, fold, read_category, unit_as_written
from id3core.model.encoder import Attribute
from id3core.model.model import Model

INDENT = "    "

OPENING = '''\
"""A decision tree exported by id3core.

Call {functions} with a dict from column names to values.
"""
{imports}
TARGET = {target}
'''
FOR_NUMBERS = '''

def predict(row: dict) -> float:
    """The number predicted for a row. Values may be text, as csv.DictReader gives them."""
    # {note}
{predict}'''
FOR_CLASSES = '''\
CLASSES = [{classes}]


def predict(row: dict):
    """The class of a row. Values may be text, as csv.DictReader gives them."""
{predict}

def probabilities(row: dict) -> dict:
    """Each class's probability for a row."""
{probabilities}

def probabilities_at(node: int) -> dict:
    found = {{}}
    while node is not None:
        listed, node = ESTIMATES[node]
        found = listed | found
    return {{label: found.get(position, 0.0) for position, label in enumerate(CLASSES)}}
'''
READ_COLUMNS = """

def read_columns(row: dict, names: list) -> dict:
    values = {}
    for name in names:
        read, *how = COLUMNS[name]
        values[name] = read(cell(row, name), *how)
    return values
"""
ESTIMATES = """

# For each node, probabilities by position in CLASSES. Any other class has its probability at the
# node that is named last, or else 0.
ESTIMATES = {
"""
IMPORTS = """
import math
import re
import unicodedata
from datetime import datetime, timezone
from typing import Any
"""


class _Functions(NamedTuple):
    """What a module offers, apart from the reading of columns."""

    names: str
    source: str
    tables: str  # which are long, and so come last
    model: Model  # simplified, with every test that the functions make


def write(model: Model) -> str:
    functions = _for_numbers(model) if model.is_regression else _for_classes(model)
    refuse_repeated_names(functions.model, ignore_case=False)
    readers = {attribute.name: _reader(model, attribute) for attribute in functions.model.tested()}
    opening = OPENING.format(
        functions=functions.names, imports=IMPORTS if readers else "", target=_literal(model.target)
    )
    parts = [opening, functions.source]
    if readers:
        parts.append(READ_COLUMNS)
        parts += _definitions([cell, *(read for read, _ in readers.values())])
        parts.append("\n\n# For each column, its reader and how the training data wrote it.\n")
        parts.append("COLUMNS = {\n")
        for name, (read, how) in readers.items():
            arguments = ", ".join([read.__name__, *map(_literal, how)])
            parts.append(f"{INDENT}{_literal(name)}: ({arguments}),\n")
        parts.append("}\n")
    return "".join([*parts, functions.tables])


def _for_classes(model: Model) -> _Functions:
    for_classes, _, _, predicted = simplify(model)
    for_shares, _, sources, _ = simplify(model, outcomes_with_probabilities(model))
    names = list(map(_literal, model.classes))
    source = FOR_CLASSES.format(
        classes=", ".join(names),
        predict=_body(for_classes, lambda node: names[predicted.item(node)]),
        probabilities=_body(for_shares, lambda node: f"probabilities_at({sources[node]})"),
    )
    estimates = estimates_for(model, sources).items()
    rows = "".join(f"{INDENT}{node}: {tuple(estimate)},\n" for node, estimate in estimates)
    return _Functions("predict() or probabilities()", source, f"{ESTIMATES}{rows}}}\n", for_shares)


def _for_numbers(model: Model) -> _Functions:
    simplified = simplify(model)
    outcomes = list(map(repr, simplified.outcomes.tolist()))
    for leaf, remark in leaf_remarks(model, simplified).items():
        outcomes[leaf] += f"  # {remark}"
    (note,) = Description(model).summary_notes
    source = FOR_NUMBERS.format(note=note, predict=_body(simplified.model, outcomes.__getitem__))
    return _Functions("predict()", source, "", simplified.model)


def _body(model: Model, outcome: Callable[[int], str]) -> str:
    """The lines of a function that returns the outcome of the node at which a row ends."""
    names = [attribute.name for attribute in model.tested()]
    lines = [f"row = read_columns(row, {_literal(names)})"] if names else []
    written = cache(_test)
    for level, tests, node in clauses(model):
        if tests:
            lines.append(f"{INDENT * level}if {' and '.join(map(written, tests))}:")
        if node is not None:
            lines.append(f"{INDENT * (level + bool(tests))}return {outcome(node)}")
    return "".join(f"{INDENT}{line}\n" for line in lines)


def _reader(model: Model, attribute: Attribute) -> tuple[Callable, Iterable[object]]:
    """The function that reads a value of this attribute, and its further arguments."""
    if attribute.kind == "categorical":
        return read_category, lookups_for(model, attribute)
    markers = {*map(fold, ordered_markers(attribute)), *marker_numbers(attribute)}
    if attribute.kind == "date":
        return read_date, [markers, formats_of(attribute.date_format or ISO)]
    if attribute.kind == "time":
        return read_time, [markers]
    return read_number, [markers, attribute.decimal, unit_as_written(attribute.unit)]


def _definitions(functions: list[Callable]) -> list[str]:
    """The source of these functions, and of the functions and constants of ours that they name."""
    sources: dict[str, str] = {}
    constants: dict[str, str] = {}
    waiting = deque(functions)
    while waiting:
        function = waiting.popleft()
        if function.__name__ in sources:
            continue
        source = re.sub(r" +# noqa.*", "", inspect.getsource(function))
        sources[function.__name__] = f"\n\n{source}"
        for name in (node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)):
            named = function.__globals__.get(name)
            if inspect.isfunction(named):
                waiting.append(named)
            elif name.isupper():
                constants[name] = f"{name} = {_literal(named)}\n"
    return [*sources.values(), "\n\n", *constants.values()]


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_literal(k)}: {_literal(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, set):
        return f"{{{', '.join(sorted(map(_literal, value)))}}}"
    if isinstance(value, re.Pattern):
        return f"re.compile({value.pattern!r})"
    infinite = isinstance(value, float) and math.isinf(value)
    return f"float('{value}')" if infinite else repr(value)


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
