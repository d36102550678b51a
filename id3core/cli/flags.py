"""The flags that stand for the config's dataset keys and learner options."""

import re
from argparse import BooleanOptionalAction, Namespace
from typing import Any

from id3core.cli.flag_values import (
    class_weights,
    column_order,
    lines,
    names,
    number_or_auto,
    whole_or_auto,
)
from id3core.errors import InputError
from id3core.ingest.settings import KEYS, DatasetKey
from id3core.model.option_values import Costs, Option
from id3core.model.options import AUTO, OPTIONS, Options

# These flags take one text, or a mapping in YAML from columns to such texts.
BY_COLUMN = {name for name, key in KEYS.items() if key.by_column and key.kind is str}


def flag_of(key: str) -> str:
    """The flag of a dataset key. `numeric` is an option of the learner too."""
    return f"--{key}-columns" if key in OPTIONS else f"--{key.replace('_', '-')}"


def flag_of_option(name: str) -> str:
    return "--cost" if name == "costs" else f"--{name.replace('_', '-')}"


def reading_flag(name: str, key: DatasetKey) -> dict[str, Any]:
    if name == "ordered":
        return {
            "type": column_order,
            "action": "append",
            "metavar": "COLUMN=A,B",
            "help": key.meaning,
        }
    meaning = key.meaning + ("; or by column, '{a: ...}'" if name in BY_COLUMN else "")
    by_kind: dict[type, dict[str, Any]] = {
        str: {"choices": key.choices or None, "metavar": None if key.choices else name.upper()},
        tuple: {"type": names, "action": "extend", "metavar": "A,B"},
        bool: {"action": BooleanOptionalAction},
        int: {"type": lines, "metavar": "N"},
        dict: {"metavar": "YAML"},
    }
    return by_kind[key.kind] | {"help": meaning.replace("%", "%%")}


def option_flag(name: str, option: Option) -> dict[str, Any]:
    if option.kind is None:
        return {"choices": option.words, "help": option.meaning}
    if option.kind is dict:
        return {"type": class_weights, "metavar": "W", "help": f"{option.meaning}: yes=5,no=1"}
    if option.kind is Costs:
        meaning = "what a mistake costs, such as yes:no=10 or --cost=-1:1=5; others cost 1"
        return {"type": names, "action": "extend", "metavar": "ACTUAL:PREDICTED=X", "help": meaning}
    default = getattr(Options, name)
    or_auto = whole_or_auto if option.kind is int else number_or_auto
    return {
        "type": or_auto if AUTO in option.words else option.kind,
        "metavar": "N" if option.kind is int else "X",
        "help": f"{option.meaning} ({default})" if default else option.meaning,
    }


def dataset_entry(arguments: Namespace) -> dict[str, Any]:
    """The flags that were given, as a dataset's entry in the config would hold them."""
    given = {"target": getattr(arguments, "target", None)}
    given |= {key: getattr(arguments, f"reading_{key}", None) for key in KEYS}
    if given["decimal"] is not None and not re.fullmatch(r"[.,]|\{.*", given["decimal"]):
        raise InputError(f'`decimal` is "{given["decimal"]}", but must be . or ,')
    if orders := given["ordered"]:
        given["ordered"] = dict(orders)
        if len(given["ordered"]) < len(orders):
            raise InputError("`ordered` is given twice for one column. Give each column one order.")
    for key, text in given.items():
        is_by_column = key in BY_COLUMN and str(text).startswith("{")
        if is_by_column or (key == "relabel" and text is not None):
            from id3core.project.schema import dataset_value

            given[key] = dataset_value(key, str(text))
    return {key: value for key, value in given.items() if value is not None}
