"""The commands and their arguments."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

from id3core import __version__
from id3core.cli.flag_values import count
from id3core.cli.flags import flag_of, flag_of_option, option_flag, reading_flag
from id3core.export import DIALECTS, FORMATS
from id3core.ingest.settings import KEYS
from id3core.model.options import OPTIONS
from id3core.threads import available_threads

EXAMPLES = """examples:
  id3core fit loans.csv --target default -o model.json
  id3core show model.json --as rules
  id3core predict model.json january.csv > scored.csv

exit codes: 0 done, 1 bad input, 2 bad arguments, 3 an audit found a difference"""


def _add_table(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="CSV or other text, xlsx, Parquet or ARFF")
    parser.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    _add_reading(parser, list(KEYS))


def _add_reading(parser: ArgumentParser, keys: list[str]) -> None:
    group = parser.add_argument_group("reading the table (rarely needed)")
    for key in keys:
        group.add_argument(flag_of(key), dest=f"reading_{key}", **reading_flag(key, KEYS[key]))


def _add_fit(parser: ArgumentParser) -> None:
    _add_table(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="save the model here")
    parser.add_argument("--picture", type=Path, metavar="FILE", help="draw the tree: .svg or .png")
    group = parser.add_argument_group("the learner (a preset sets the others; accurate by default)")
    for name, option in OPTIONS.items():
        flag = flag_of_option(name)
        group.add_argument(flag, dest=name, **option_flag(name, option))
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


def _add_show(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="a model file")
    parser.add_argument("--as", dest="format", choices=(*FORMATS, "png"), help="the format (text)")
    parser.add_argument("--dialect", choices=DIALECTS, help="the database that SQL is for")
    parser.add_argument("--probability", metavar="CLASS", help="SQL for this class's probability")
    parser.add_argument("--probabilities", action="store_true", help="rules with probabilities")
    parser.add_argument("--max-depth", type=int, metavar="N", help="show only this many levels")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")


def _add_predict(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="a model file")
    parser.add_argument("file", type=Path, help="the rows to predict; - for standard input")
    parser.add_argument("--probabilities", action="store_true", help="add a column a class")
    parser.add_argument(
        "--spread", action="store_true", help="in regression, add the leaf's sd and rows"
    )
    parser.add_argument("--rule", action="store_true", help="add the rule that fired")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")
    _add_reading(parser, [name for name, key in KEYS.items() if key.for_predict])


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
    _add_show(show)

    predict = command("predict", "print a file's rows as CSV, each with its prediction")
    _add_predict(predict)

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
