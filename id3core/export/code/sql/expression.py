"""Write the tree's tests, over columns that are read as the model reads them."""

import math
from functools import cache

import numpy as np

from id3core.errors import InputError, did_you_mean
from id3core.export.code.clauses import Test, clauses
from id3core.export.code.names import refuse_repeated_names
from id3core.export.code.remarks import leaf_remarks
from id3core.export.code.sql.categories import Categories
from id3core.export.code.sql.dates import date_cleaning, moment_literal, time_cleaning
from id3core.export.code.sql.dialects import BY_NAME, Dialect, float_literal
from id3core.export.code.sql.layers import INDENT, CleanedColumn, aliases, with_cleaning
from id3core.export.code.sql.numbers import number_cleaning
from id3core.export.conditions import ALL_NUMBERS, Interval, any_of
from id3core.export.simplify import simplify
from id3core.model.costs import class_positions
from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.table.spec import Value
from id3core.wording import all_quoted, quoted

# Each OR deepens an expression, and SQLite allows a depth of 1,000.
LONGEST_CHAIN = 100
ORDERED_CLEANINGS = {"numeric": number_cleaning, "date": date_cleaning, "time": time_cleaning}


def write(model: Model, dialect_name: str | None = None, probability: Value | None = None) -> str:
    """The prediction, or else the probability of a class.

    With no dialect, it suits SQLite, PostgreSQL and DuckDB alike.
    """
    dialect = BY_NAME[dialect_name]
    if probability is not None:
        shares = model.probabilities(np.arange(len(model.tree.nodes)))
        simplified = simplify(model, shares[:, _position(probability, model)])
        outcomes = list(map(float_literal, simplified.outcomes.tolist()))
    elif model.is_regression:
        simplified = simplify(model)
        outcomes = list(map(dialect.exact_float, simplified.outcomes.tolist()))
        for leaf, remark in leaf_remarks(model, simplified).items():
            outcomes[leaf] += f" /* {remark} */"
    else:
        simplified, names = simplify(model), list(map(dialect.literal, model.classes))
        outcomes = [names[label] for label in simplified.outcomes.tolist()]
        return _expression(simplified.model, outcomes, dialect) + "\n"
    # PostgreSQL reads any literal as a decimal.
    return dialect.double.format(_expression(simplified.model, outcomes, dialect)) + "\n"


def _position(label: Value, model: Model) -> int:
    position = class_positions([label], model.classes)[label]
    if position is None:
        raise InputError(
            f"there is no class {quoted(label)} to give the probability of; the classes are "
            f"{all_quoted(model.classes)}.{did_you_mean(label, model.classes)}"
        )
    return position


def _expression(model: Model, outcomes: list[str], dialect: Dialect) -> str:
    """`outcomes` has a literal for each node."""
    if len(model.tree.nodes) == 1:
        return outcomes[0]
    refuse_repeated_names(model, ignore_case=dialect.name != "postgresql")
    columns: dict[str, CleanedColumn] = {}
    categories: dict[str, Categories] = {}
    taken = {attribute.name.casefold() for attribute in model.attributes}
    for attribute in model.tested():
        name, column = attribute.name, dialect.identifier(attribute.header_name)
        if attribute.kind == "categorical":
            categories[name] = Categories(model, attribute, column, dialect)
            cleaning = categories[name].cleaning
        else:
            cleaning = ORDERED_CLEANINGS[attribute.kind](attribute, column, dialect)
        steps = aliases(name, len(cleaning.steps), taken, dialect)
        columns[name] = CleanedColumn(column, cleaning, steps)

    @cache
    def written(test: Test) -> str:
        name = test.condition.attribute.name
        return _test(test, columns[name].name, categories.get(name), dialect)

    lines = ["CASE", *_absent_column_checks(model, dialect)]
    for level, tests, node in clauses(model):
        indent = INDENT * level
        outcome = "CASE" if node is None else outcomes[node]
        if tests:
            lines.append(f"{indent}{INDENT}WHEN {' AND '.join(map(written, tests))} THEN {outcome}")
        else:
            lines += [f"{indent}{INDENT}ELSE {outcome}", f"{indent}END"]
    return with_cleaning("\n".join(lines), list(columns.values()), dialect)


def _absent_column_checks(model: Model, dialect: Dialect) -> list[str]:
    """SQLite reads the double-quoted name of a column that a table lacks as that text."""
    names = [
        attribute.header_name
        for attribute in model.tested()
        if attribute.kind == "categorical" and attribute.name not in attribute.values
    ]
    return [
        f"{INDENT}WHEN {dialect.identifier(name)} || '' = {dialect.literal(name)} THEN NULL"
        for name in (names if dialect.name is None else ())
    ]


def _bound(number: float, attribute: Attribute, dialect: Dialect) -> str:
    if attribute.kind == "date":
        return moment_literal(number)
    return dialect.literal(number).removesuffix(".0")


def _within(name: str, interval: Interval, attribute: Attribute, dialect: Dialect) -> str:
    if interval == ALL_NUMBERS:
        return f"{name} IS NOT NULL"
    return " AND ".join(
        f"{name} {sign} {_bound(end, attribute, dialect)}"
        for sign, end in zip((">", "<="), interval, strict=True)
        if math.isfinite(end)
    )


def _test(test: Test, name: str, categories: Categories | None, dialect: Dialect) -> str:
    condition, attribute = test.condition, test.condition.attribute
    parts = [_within(name, interval, attribute, dialect) for interval in condition.intervals]
    if categories and condition.positions:
        parts += categories.is_one_of(name, [attribute.values[at] for at in condition.positions])
    if condition.missing:
        parts += [f"{name} IS NULL", *(categories.is_marker(name) if categories else ())]
    if len(parts) > LONGEST_CHAIN:
        starts = range(0, len(parts), LONGEST_CHAIN)
        parts = [any_of(parts[start : start + LONGEST_CHAIN], "OR") for start in starts]
    if test.holds:
        return any_of(parts, "OR")
    # A comparison with NULL is neither true nor false, and nor is its negation.
    negated = f"NOT ({' OR '.join(parts)})"
    return negated if condition.missing else f"({name} IS NULL OR {negated})"
