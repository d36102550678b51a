"""`id3core fit`"""

import logging
from argparse import Namespace

from id3core.cli import say
from id3core.cli.advice import with_flags
from id3core.cli.arguments import dataset_entry, refuse_overwriting
from id3core.errors import InputError
from id3core.export.importance import importance_text
from id3core.export.picture import save_picture
from id3core.export.rules import list_rules, rule_lines
from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.settings import ReadSettings
from id3core.model.file import save_model
from id3core.model.model import Model
from id3core.model.options import OPTIONS, Options, resolve_options
from id3core.study.curves import Experiment
from id3core.study.findings import Metrics, Period
from id3core.study.fitted import FittedTree
from id3core.study.full_size import cross_validated, on_test_file
from id3core.study.learners import TreeLearner
from id3core.study.metrics import ACCURACY
from id3core.study.protocol import training_sizes
from id3core.study.settings import Learning
from id3core.study.summarise import periods
from id3core.table.splits import cautions, make_splits
from id3core.wording import aligned, counted, listed, percent, readable

log = logging.getLogger(__name__)

RULES_SHOWN = 10
CLASSES_SHOWN = 30


def run(arguments: Namespace) -> None:
    options = resolve_options({name: getattr(arguments, name) for name in OPTIONS})
    refuse_overwriting([arguments.output, arguments.picture], [arguments.file, arguments.test])
    if arguments.folds < 0 or arguments.folds == 1:
        raise InputError(f"--folds is {arguments.folds}, but must be 2 or more, or 0 for none.")
    log.info("Reading %s.", arguments.file)
    settings = ReadSettings.of(dataset_entry(arguments))
    if settings.time and arguments.repeats > 1:
        raise InputError("--repeats has no effect with --time, as each would test the same rows.")
    prepared = prepare([arguments.file], settings, arguments.test, threads=arguments.threads)
    table, profile = prepared.table, prepared.profile
    classes = listed([f"{readable(c)} ({n:,})" for c, n in profile.classes.items()])
    size = f"{counted(len(table), 'row')} and {counted(len(table.attributes), 'attribute')}"
    say(
        "\n".join(
            [f"{size}. Classes of {profile.target}: {classes}.", *map(with_flags, profile.notes)]
        )
    )

    log.info("Growing the tree.")
    learner = TreeLearner("tree", options)
    experiment = Experiment(table, Learning((learner,), arguments.seed))
    model = experiment.final_model(learner, arguments.validation_fraction, arguments.threads)
    if arguments.output:
        save_model(model, arguments.output)
    if arguments.picture:
        save_picture(model, arguments.picture)

    if arguments.folds:
        say("\n" + _estimate(experiment, options, arguments))
    if prepared.test:
        scores = on_test_file(learner.name, FittedTree(model, arguments.threads), prepared.test)
        say(f"\nOn {arguments.test}:\n{_scores(scores)}")
    say(f"\n{_tree(model)}\n\n{importance_text(model)}")
    say(f"\nSaved {arguments.output}." if arguments.output else "\nNot saved: give -o model.json.")


def _estimate(experiment: Experiment, options: Options, arguments: Namespace) -> str:
    table, folds, repeats = experiment.table, arguments.folds, arguments.repeats
    held = arguments.validation_fraction if options.needs_validation_rows else 0
    try:
        splits = make_splits(table, arguments.seed, held, folds, repeats)
    except InputError as too_small:
        return f"Not cross-validated: {with_flags(str(too_small))}"
    full_size, every_repeat = training_sizes(splits, 1, "full"), range(1, len(splits.fold) + 1)
    outcome = experiment.run(splits, every_repeat, full_size, arguments.threads)
    (scores,) = cross_validated(outcome, splits, table.target)
    if splits.is_in_time:
        heading = f"Tested on {folds} later periods, each after learning from earlier rows:"
        by_period = ["", *_periods(periods(table, splits, outcome, ACCURACY))]
    else:
        heading, by_period = f"Cross-validated ({folds} folds, {counted(repeats, 'repeat')}):", []
    notes = map(with_flags, cautions(table, folds))
    return "\n".join([heading, _scores(scores), *by_period, *notes])


def _periods(found: list[Period]) -> list[str]:
    """They stand in for an interval, which time order does not allow."""
    rows = [("period", "rows", "accuracy", "")] + [
        (f"{each.first} to {each.last}", f"{each.rows:,}", *map(percent, each.scores.values()), "")
        for each in found
    ]
    return [f"  {line}" for line in aligned(rows)]


def _scores(scores: Metrics) -> str:
    interval = f"95% interval {percent(scores.low)} to {percent(scores.high)}"
    overall = [
        ("accuracy", percent(scores.accuracy), "" if scores.low is None else interval),
        ("majority baseline", percent(scores.majority_baseline), "always the commonest class"),
        ("balanced accuracy", percent(scores.balanced_accuracy), "the mean of the recalls"),
    ]
    by_class = [("class", "recall", "precision", "")] + [
        (readable(each.label), percent(each.recall), percent(each.precision), "")
        for each in scores.classes[:CLASSES_SHOWN]
    ]
    lines = [*aligned(overall), "", *aligned(by_class)]
    if (more := len(scores.classes) - CLASSES_SHOWN) > 0:
        lines.append(f"and {more} more")
    return "\n".join(f"  {line}".rstrip() for line in lines)


def _tree(model: Model) -> str:
    rules, leaves = list_rules(model, RULES_SHOWN), model.tree.n_leaves
    size = f"{counted(leaves, 'leaf', 'leaves')} and a depth of {model.tree.depth}"
    which = "most used rules" if len(rules) == RULES_SHOWN else "rules"
    heading = f"The tree has {size}. Its {which}, with their real training rows:"
    return "\n  ".join([heading, *rule_lines(rules)])
