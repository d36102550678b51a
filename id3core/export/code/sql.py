"""The tree as one SQL expression, for SQLite and PostgreSQL."""

import logging
import math
from collections.abc import Iterable
from datetime import timedelta
from functools import cache

from id3core.errors import InputError
from id3core.export.code.clauses import Test, clauses
from id3core.export.code.inputs import missing_numbers, missing_texts, truth_values
from id3core.export.conditions import ALL_NUMBERS, Interval, any_of
from id3core.export.simplify import simplify
from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.intervals import EPOCH
from id3core.table.spec import Value

log = logging.getLogger(__name__)

INDENT = "  "
# Each OR deepens an expression, and SQLite allows a depth of 1,000.
LONGEST_CHAIN = 100
# The two databases share no date functions, so dates are compared as text padded to this form.
FULL_DATE = "0000-01-01 00:00:00.000000"


def write(model: Model) -> str:
    model, _ = simplify(model)
    if len(model.tree.nodes) == 1:
        return _literal(model.classes[model.tree.nodes["majority"][0]]) + "\n"
    markers = {attribute.name: missing_texts(model, attribute) for attribute in model.tested()}
    truths = {attribute.name: truth_values(model, attribute) for attribute in model.tested()}
    _warn_of_other_forms(model)

    @cache
    def written(test: Test) -> str:
        name = test.condition.attribute.name
        return _test(test, markers[name], truths[name])

    lines = ["CASE"]
    for level, tests, prediction in clauses(model):
        indent = INDENT * level
        outcome = "CASE" if prediction is None else _literal(prediction)
        if tests:
            lines.append(f"{indent}{INDENT}WHEN {' AND '.join(map(written, tests))} THEN {outcome}")
        else:
            lines += [f"{indent}{INDENT}ELSE {outcome}", f"{indent}END"]
    case = "\n".join(lines)
    ordered = [attribute for attribute in model.tested() if attribute.kind != "categorical"]
    if not ordered:
        return f"{case}\n"
    columns = ",\n".join(INDENT + _cleaned(model, attribute) for attribute in ordered)
    return f"(SELECT {case}\nFROM (SELECT\n{columns}\n) AS cleaned)\n"


def _warn_of_other_forms(model: Model) -> None:
    """SQLite would misread the training file's own text without complaint."""
    for attribute in model.tested():
        if "%" in (attribute.date_format or ""):
            log.warning(
                'The SQL needs "%s" as ISO dates, unlike the training file.', attribute.name
            )
        elif attribute.unit or (attribute.decimal == "," and attribute.kind == "numeric"):
            log.warning('The SQL needs "%s" as plain numbers, such as 1234.5.', attribute.name)


def _identifier(name: str) -> str:
    if "\0" in name:
        raise InputError(f"SQL cannot name the column {name!r}, which holds a null character.")
    return '"' + name.replace('"', '""') + '"'


def _literal(value: Value) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''").replace("\0", "' || char(0) || '") + "'"
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float) and float(f"{value:.15g}") != value:
        # SQLite rounds twice as it reads a number, so the shortest form of a long one may come
        # back as its neighbour. Two more digits rule that out.
        return f"{value:.18e}"
    return repr(value).replace("inf", "9e999")


def _listed(values: Iterable[Value]) -> str:
    return f"({', '.join(map(_literal, values))})"


def _cleaned(model: Model, attribute: Attribute) -> str:
    """A column as comparable numbers or dates, with NULL for no value, even if it holds text."""
    name = _identifier(attribute.name)
    text = f"LOWER(TRIM(CAST({name} AS TEXT)))"
    value = f"CAST({name} AS DOUBLE PRECISION)"
    for marker in missing_numbers(attribute):
        value = f"NULLIF({value}, {marker!r})"
    if attribute.kind == "date":
        date = f"REPLACE(REPLACE(REPLACE({text}, 't', ' '), 'z', ''), '+00:00', '')"
        value = f"{date} || SUBSTR('{FULL_DATE}', LENGTH({date}) + 1)"
    absent = _listed(missing_texts(model, attribute))
    return f"CASE WHEN {text} NOT IN {absent}\n{INDENT * 2}THEN {value} END AS {name}"


def _bound(number: float, attribute: Attribute) -> str:
    if attribute.kind == "date":
        return _literal((EPOCH + timedelta(seconds=number)).isoformat(" ", "microseconds"))
    return _literal(number).removesuffix(".0")


def _within(name: str, interval: Interval, attribute: Attribute) -> str:
    if interval == ALL_NUMBERS:
        return f"{name} IS NOT NULL"
    ends = zip((">", "<="), interval, strict=True)
    return " AND ".join(
        f"{name} {sign} {_bound(end, attribute)}" for sign, end in ends if math.isfinite(end)
    )


def _test(test: Test, markers: tuple[str, ...], truths: dict[str, bool]) -> str:
    condition, attribute = test.condition, test.condition.attribute
    name = _identifier(attribute.name)
    parts = [_within(name, interval, attribute) for interval in condition.intervals]
    if values := [attribute.values[position] for position in condition.positions]:
        # SQLite holds a boolean as 1 or 0.
        values += [str(int(truth)) for value, truth in truths.items() if value in values]
        only = len(values) == 1
        parts.append(f"{name} = {_literal(values[0])}" if only else f"{name} IN {_listed(values)}")
    if condition.missing:
        parts.append(f"{name} IS NULL")
        if attribute.kind == "categorical" and markers:
            parts.append(f"CAST({name} AS TEXT) IN {_listed(markers)}")
    if len(parts) > LONGEST_CHAIN:
        starts = range(0, len(parts), LONGEST_CHAIN)
        parts = [any_of(parts[start : start + LONGEST_CHAIN], "OR") for start in starts]
    if test.holds:
        return any_of(parts, "OR")
    # A comparison with NULL is neither true nor false, and nor is its negation.
    negated = f"NOT ({' OR '.join(parts)})"
    return negated if condition.missing else f"({name} IS NULL OR {negated})"
