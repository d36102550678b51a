"""Clean each column once a row, in nested subqueries, rather than in each test of it."""

from collections.abc import Sequence
from typing import NamedTuple

from id3core.export.code.sql.cleaning import Cleaning
from id3core.export.code.sql.dialects import Dialect

INDENT = "  "
# PostgreSQL cuts a name at 63 bytes.
LONGEST_STEM = 12
# PostgreSQL compiles a query that it expects to be costly, which for a large tree takes far longer
# than running it. It expects the first of a million rows to be cheap. The others are never made.
SPARE_ROWS = (
    "\nUNION ALL SELECT NULL FROM (SELECT GENERATE_SERIES(1, 1000000)) AS no_compiling LIMIT 1"
)
FEW_LINES = 100
MYSQL_TEXT = "LONGTEXT CHARACTER SET utf8mb4"


class CleanedColumn(NamedTuple):
    column: str  # as SQL names it
    cleaning: Cleaning
    aliases: Sequence[str]  # of what each step makes

    @property
    def name(self) -> str:
        """What the tree's tests call it."""
        return self.aliases[-1] if self.aliases else self.column


def aliases(name: str, n_steps: int, taken: set[str], dialect: Dialect) -> list[str]:
    """New names, which join `taken`. DuckDB would take a column's own name for the alias itself."""
    stem = name.strip() if len(name.encode()) <= 4 * LONGEST_STEM else name.strip()[:LONGEST_STEM]
    found: list[str] = []
    number = 0
    while len(found) < n_steps:
        number += 1
        if (alias := f"{stem}_{number}").casefold() not in taken:
            taken.add(alias.casefold())
            found.append(dialect.identifier(alias))
    return found


def with_cleaning(tree: str, columns: Sequence[CleanedColumn], dialect: Dialect) -> str:
    """The expression `tree`, over the cleaned columns. It is NULL if a value cannot be read."""
    n_layers = max(len(each.aliases) for each in columns)
    ending = SPARE_ROWS if dialect.name == "postgresql" and tree.count("\n") > FEW_LINES else ""
    if not n_layers:
        return f"(SELECT {tree}{ending})" if ending else tree
    # All columns take their last step in the last layer, so short cleanings start late.
    layers: list[list[_Made]] = [[] for _ in range(n_layers)]
    checks = []
    for column, cleaning, names in columns:
        if not names:
            continue
        inputs = [column, *names[:-1]]
        types = [MYSQL_TEXT] * (len(names) - 1) + [cleaning.mysql_type]
        last_layers = layers[-len(names) :]
        for at, (layer, step) in enumerate(zip(last_layers, cleaning.steps, strict=True)):
            layer.append(_Made(step(inputs[at]), names[at], types[at]))
        if cleaning.is_readable:
            checks.append(f"({inputs[-1]} IS NULL OR {cleaning.is_readable(inputs[-1])})")
    if dialect.name == "mysql":
        return f"(SELECT {tree}\n{_json_tables(layers, checks)})"
    return f"(SELECT {tree}\n{_subqueries(layers, checks)}{ending})"


class _Made(NamedTuple):
    expression: str
    alias: str
    mysql_type: str


def _where(checks: list[str]) -> str:
    return "\nWHERE " + f"\n{INDENT}AND ".join(checks) if checks else ""


def _subqueries(layers: list[list[_Made]], checks: list[str]) -> str:
    """LIMIT keeps a planner from copying a layer's work into each use of it."""
    source = ""
    for number, layer in enumerate(layers, 1):
        made = ",\n".join(f"{INDENT}{each.expression} AS {each.alias}" for each in layer)
        where = _where(checks) if number == len(layers) else ""
        source = f"\nFROM (SELECT\n{made}{source}{where}\nLIMIT 1) AS step_{number}"
    return source.lstrip()


def _json_tables(layers: list[list[_Made]], checks: list[str]) -> str:
    """In MariaDB, no other kind of subquery after FROM can see the outer row."""
    tables = []
    for number, layer in enumerate(layers, 1):
        values = ",\n".join(INDENT + each.expression for each in layer)
        columns = ",\n".join(
            f"{INDENT}{each.alias} {each.mysql_type} PATH '$[{at}]'"
            for at, each in enumerate(layer)
        )
        tables.append(
            f"JSON_TABLE(JSON_ARRAY(\n{values}\n), '$' COLUMNS(\n{columns}\n)) AS step_{number}"
        )
    # Without RAND, MariaDB reuses one row's answer for another that is equal by its collation.
    return "FROM " + ",\n".join(tables) + _where([*checks, "RAND() < 2"])
