"""The commands and their arguments."""

import csv
import re
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from pathlib import Path
from typing import Any

from id3core import __version__
from id3core.errors import InputError
from id3core.export import DIALECTS, FORMATS
from id3core.ingest.settings import KEYS, DatasetKey
from id3core.model.options import AUTO, OPTIONS, Costs, Option, Options
from id3core.threads import available_threads

EXAMPLES = """examples:
  id3core fit loans.csv --target default -o model.json
  id3core show model.json --as rules
  id3core predict model.json january.csv > scored.csv

exit codes: 0 done, 1 bad input, 2 bad arguments, 3 an audit found a difference"""
# These flags take one text, or a mapping in YAML from columns to such texts.
BY_COLUMN = {name for name, key in KEYS.items() if key.by_column and key.kind is str}


def names(text: str) -> list[str]:
    return next(csv.reader([text], skipinitialspace=True), [])


def number_or_auto(text: str) -> float | str:
    return text if text == AUTO else float(text)


def whole_or_auto(text: str) -> int | str:
    return text if text == AUTO else int(text)


def class_weights(text: str) -> str | dict[str, float]:
    if "=" not in text:
        return text
    return {pair.rpartition("=")[0]: float(pair.rpartition("=")[2]) for pair in names(text)}


def column_order(text: str) -> tuple[str, list[str]]:
    column, _, listed = text.partition("=")
    if not column or len(order := names(listed)) < 2:
        raise ArgumentTypeError(f'"{text}" is not a column and its order, as risk=low,medium,high')
    return column, order


def count(text: str, least: int = 1) -> int:
    if int(text) < least:
        raise ValueError(text)
    return int(text)


def lines(text: str) -> int:
    return count(text, least=0)


def flag_of(key: str) -> str:
    """The flag of a dataset key. `numeric` is an option of the learner too."""
    return f"--{key}-columns" if key in OPTIONS else f"--{key.replace('_', '-')}"


def flag_of_option(name: str) -> str:
    return "--cost" if name == "costs" else f"--{name.replace('_', '-')}"


def _reading_flag(name: str, key: DatasetKey) -> dict[str, Any]:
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


def _option_flag(name: str, option: Option) -> dict[str, Any]:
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


def refuse_overwriting(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    written = [output.resolve() for output in outputs if output]
    if len(set(written)) < len(written):
        raise InputError(f"{outputs[0]} is named for two outputs. Give each a file of its own.")
    for output in filter(None, outputs):
        if output.is_file() and any(p and p.exists() and output.samefile(p) for p in inputs):
            raise InputError(f"{output} is an input of this command. Write to another file.")


def _add_table(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="CSV or other text, xlsx, Parquet or ARFF")
    parser.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    _add_reading(parser, list(KEYS))


def _add_reading(parser: ArgumentParser, keys: list[str]) -> None:
    group = parser.add_argument_group("reading the table (rarely needed)")
    for key in keys:
        group.add_argument(flag_of(key), dest=f"reading_{key}", **_reading_flag(key, KEYS[key]))


def _add_fit(parser: ArgumentParser) -> None:
    _add_table(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save the model here")
    parser.add_argument("--picture", type=Path, metavar="FILE", help="draw the tree: .svg or .png")
    group = parser.add_argument_group("the learner (a preset sets the others; accurate by default)")
    for name, option in OPTIONS.items():
        flag = flag_of_option(name)
        group.add_argument(flag, dest=name, **_option_flag(name, option))
    group = parser.add_argument_group("scoring it on held-out rows")
    group.add_argument("--folds", type=int, default=5, metavar="N", help="folds (5); 0 for none")
    group.add_argument("--no-cv", dest="folds", action="store_const", const=0, help="as --folds 0")
    group.add_argument("--repeats", type=count, default=1, metavar="N", help="shuffles (1)")
    group.add_argument("--test", type=Path, metavar="FILE", help="also score the tree on this file")
    group.add_argument("--seed", type=int, default=0, metavar="N", help="seeds every shuffle (0)")
    group.add_argument(
        "--validation-fraction",
        type=float,
        default=0.1,
        metavar="X",
        help="the rows held out for reduced-error pruning (0.1)",
    )


def _add_audit(parser: ArgumentParser) -> None:
    parser.add_argument("dataset", nargs="?", help="its name in the config (the whole run)")
    parser.add_argument(
        "--all", action="store_true", help="regrow every fold, however long it takes"
    )
    parser.add_argument(
        "--results-dir", type=Path, metavar="DIR", help="where the run's results are"
    )
    parser.add_argument("--configfile", type=Path, metavar="FILE", help="or the run's config file")
    point = parser.add_argument_group("to regrow and show one point of a dataset's learning curve")
    point.add_argument("--learner", help="its name in the config")
    point.add_argument("--repeat", type=int, metavar="N", help="from 1 (1)")
    point.add_argument("--fold", type=int, metavar="N", help="from 1 (1)")
    point.add_argument("--size", type=int, metavar="N", help="a training size (the largest)")
    point.add_argument("--rows", type=Path, metavar="FILE", help="write the rows used, as CSV")


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="id3core",
        description="Study and use a single decision tree.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"id3core {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, usage: str | None = None) -> ArgumentParser:
        description = f"{purpose[0].upper()}{purpose[1:]}."
        usage = usage and f"id3core {name} {usage} [options]"
        return commands.add_parser(name, help=purpose, description=description, usage=usage)

    fit = command("fit", "learn a tree and estimate how well it predicts", "FILE --target COLUMN")
    _add_fit(fit)

    show = command("show", "print a model as text, rules, steps, a picture or code")
    show.add_argument("model", type=Path, help="a model file")
    show.add_argument("--as", dest="format", choices=(*FORMATS, "png"), help="the format (text)")
    show.add_argument("--dialect", choices=DIALECTS, help="the database that SQL is for")
    show.add_argument("--probability", metavar="CLASS", help="SQL for this class's probability")
    show.add_argument("--probabilities", action="store_true", help="rules with probabilities")
    show.add_argument("--max-depth", type=int, metavar="N", help="show only this many levels")
    show.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")

    predict = command("predict", "print a file's rows as CSV, each with its prediction")
    predict.add_argument("model", type=Path, help="a model file")
    predict.add_argument("file", type=Path, help="the rows to predict; - for standard input")
    predict.add_argument("--probabilities", action="store_true", help="add a column a class")
    predict.add_argument(
        "--spread", action="store_true", help="in regression, add the leaf's sd and rows"
    )
    predict.add_argument("--rule", action="store_true", help="add the rule that fired")
    predict.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")

    _add_reading(predict, [name for name, key in KEYS.items() if key.for_predict])

    init = command("init", "make a working folder for the workflow")
    init.add_argument("folder", type=Path, help="a new folder, or one without these files")

    add = command(
        "add", "say how a table is read, and add it to the config", "FILE --target COLUMN"
    )
    _add_table(add)
    add.add_argument("--name", help="the dataset's name (from the file's)")
    add.add_argument("--configfile", type=Path, metavar="FILE", help="(config/config.yaml)")

    audit = command("audit", "check a run's results, from the raw bytes to the claims")
    _add_audit(audit)

    for each in (fit, predict, add, audit):
        threads = available_threads()
        each.add_argument("--threads", type=count, default=threads, metavar="N", help="(all cores)")
    return parser
