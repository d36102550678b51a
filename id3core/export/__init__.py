"""Show a model as text, rules, steps or a picture, or hand it on as SQL or Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from id3core.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from id3core.model.model import Model
    from id3core.table.spec import Value

# For each format, the module whose `write` function makes it. It is imported on first use.
_WRITERS = {
    "text": "prose.text",
    "rules": "rules",
    "steps": "prose.steps",
    "svg": "picture.svg",
    "dot": "picture.dot",
    "sql": "code.sql.expression",
    "python": "code.python",
}
FORMATS = tuple(_WRITERS)
# The others must give the model's own prediction for every row, which takes the whole tree.
FORMATS_WITH_DEPTH = ("text", "steps", "svg", "dot")
DIALECTS = ("sqlite", "postgresql", "duckdb", "mysql")


def export(
    model: "Model",
    format: str,
    *,
    max_depth: int | None = None,
    dialect: str | None = None,
    probability: "Value | None" = None,
    probabilities: bool = False,
) -> str:
    """The model in one of FORMATS, down to `max_depth` tests from the root if that is given.

    SQL gives the `probability` of a class if one is named. Rules can show their `probabilities`.
    """
    if format not in FORMATS:
        raise InputError(
            f'there is no format "{format}"; the formats are {", ".join(FORMATS)}.'
            f"{did_you_mean(format, FORMATS)}"
        )
    if dialect is not None and dialect not in DIALECTS:
        raise InputError(
            f'there is no dialect "{dialect}"; the dialects are {", ".join(DIALECTS)}.'
            f"{did_you_mean(dialect, DIALECTS)}"
        )
    check_settings(model, format, dialect, probability, probabilities)
    write = import_module(f"{__name__}.{_WRITERS[format]}").write
    if format in FORMATS_WITH_DEPTH:
        return write(model, max_depth)
    if max_depth is not None:
        raise InputError(
            f"max_depth goes with {', '.join(FORMATS_WITH_DEPTH)}; {format} always covers the "
            "whole tree. For a smaller tree, fit one with max_depth or max_leaves."
        )
    if format == "sql":
        return write(model, dialect, probability)
    return write(model, probabilities) if format == "rules" else write(model)


def refuse_probabilities(model: "Model") -> None:
    """Raise an error if the model has none to give."""
    if model.is_regression:
        raise InputError(
            f'probabilities are only for classes, but this model predicts "{model.target}" as a '
            "number. Its text and rules give each leaf's standard deviation instead."
        )


def check_settings(
    model: "Model",
    format: str,
    dialect: str | None,
    probability: "Value | None",
    probabilities: bool,
) -> None:
    """Refuse a setting that belongs to another format, or to another kind of model."""
    if probabilities or probability is not None:
        refuse_probabilities(model)
    if dialect is not None and format != "sql":
        raise InputError(f"a dialect goes with sql, and not with {format}.")
    is_misplaced = probability is not None and format != "sql"
    if is_misplaced or (probabilities and format != "rules"):
        raise InputError(
            f"{'probability' if is_misplaced else 'probabilities'} does not go with {format}. Use "
            "probability and a class with sql, or probabilities with rules. The python export "
            "always has probabilities(row)."
        )
