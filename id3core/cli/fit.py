"""`id3core fit`"""

import logging
from argparse import Namespace
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3core.cli import say
from id3core.cli.advice import with_flags
from id3core.cli.fit_options import Preset, Request
from id3core.cli.fit_scores import (
    Lift,
    class_scores_text,
    periods_text,
    regression_scores_text,
    sizes_text,
)
from id3core.cli.fit_tree import tree_text
from id3core.cli.flags import dataset_entry
from id3core.cli.outputs import refuse_overwriting
from id3core.errors import InputError
from id3core.export.picture import save_picture
from id3core.ingest.prepare.dataset import Prepared, prepare
from id3core.ingest.prepare.profile import describe_target
from id3core.ingest.settings import ReadSettings
from id3core.model.file import save_model
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.study.curves import Experiment
from id3core.study.findings import Metrics
from id3core.study.fitted import FittedTree, has_room_for_probabilities
from id3core.study.full_size import cross_validated, on_test_file
from id3core.study.learners import TreeLearner
from id3core.study.metrics import ACCURACY, COST, R2, RMSE, Metric
from id3core.study.protocol import training_sizes
from id3core.study.rare_class import lift, lift_out_of_fold, rare_class
from id3core.study.regression import r2_cautions
from id3core.study.settings import Learning
from id3core.study.summarise import periods
from id3core.study.tree_sizes import Size, is_quick_to_resize, other_sizes
from id3core.table.splits import cautions, make_splits
from id3core.table.table import Table
from id3core.wording import counted, readable

log = logging.getLogger(__name__)

CLASSES_LISTED = 12
TOO_SLOW_TO_RESIZE = (
    "On a table this large, other sizes are scored only under --pruning cost_complexity."
)


def run(arguments: Namespace) -> None:
    request = Request(arguments)
    prepared = _read(arguments)
    table = prepared.table
    options = request.options(table)
    say(_introduction(prepared, request.preset(len(table))))

    log.info("Growing the tree.")
    final = FinalTree(table, options, arguments)
    if arguments.output:
        save_model(final.model, arguments.output)
    if arguments.picture:
        save_picture(final.model, arguments.picture)

    if arguments.folds:
        say(f"\n{final.in_folds()}")
    if prepared.test:
        say(f"\nOn {arguments.test}:\n{final.on_file(prepared.test)}")
    say(f"\n{tree_text(final.model, table)}")
    say(f"\nSaved {arguments.output}." if arguments.output else "\nNot saved: give -o model.json.")


def _read(arguments: Namespace) -> Prepared:
    refuse_overwriting([arguments.output, arguments.picture], [arguments.file, arguments.test])
    if arguments.folds < 0 or arguments.folds == 1:
        raise InputError(f"--folds is {arguments.folds}, but must be 2 or more, or 0 for none.")
    log.info("Reading %s.", arguments.file)
    settings = ReadSettings.of(dataset_entry(arguments))
    if settings.time and arguments.repeats > 1:
        raise InputError("--repeats has no effect with --time, as each would test the same rows.")
    return prepare([arguments.file], settings, arguments.test, threads=arguments.threads)


def _introduction(prepared: Prepared, preset: Preset) -> str:
    table, profile = prepared.table, prepared.profile
    size = f"{counted(len(table), 'row')} and {counted(len(table.attributes), 'attribute')}"
    target = describe_target(profile, CLASSES_LISTED, readable)
    lines = [f"{size}. {target}", *map(with_flags, profile.notes)]
    if preset.why:
        lines.append(f"Using --preset {preset.name}, {preset.why}.")
    return "\n".join(lines)


@dataclass(frozen=True)
class FinalTree:
    """The tree that was asked for, and the ways to test it."""

    table: Table
    options: Options
    arguments: Namespace

    @cached_property
    def model(self) -> Model:
        tree, arguments = TreeLearner("tree", self.options), self.arguments
        experiment = self._experiment([self.options])
        return experiment.final_model(tree, arguments.validation_fraction, arguments.threads)

    def in_folds(self) -> str:
        table, arguments = self.table, self.arguments
        folds, repeats = arguments.folds, arguments.repeats
        held = arguments.validation_fraction if self.options.needs_validation_rows else 0
        try:
            splits = make_splits(table, arguments.seed, held, folds, repeats)
        except InputError as too_small:
            return f"Not cross-validated: {with_flags(str(too_small))}"
        is_quick = is_quick_to_resize(table, self.options)
        sizes = [Size(self.options, self.model.tree.n_leaves)]
        if is_quick:
            sizes += other_sizes(
                self._experiment([self.options]), self.model, held, arguments.threads
            )
        experiment = self._experiment([size.options for size in sizes])
        full_size, every_repeat = training_sizes(splits, 1, "full"), range(1, len(splits.fold) + 1)
        outcome = experiment.run(splits, every_repeat, full_size, arguments.threads)
        scores = cross_validated(outcome, splits, table.target, self.options.costs)
        rare = self._rare_class(table)
        times = None if rare is None else lift_out_of_fold(outcome, splits, table.target, rare)

        lines = [f"Cross-validated ({folds} folds, {counted(repeats, 'repeat')}):"]
        if splits.is_in_time:
            lines = [f"Tested on {folds} later periods, each after learning from earlier rows:"]
        lines.append(self._scores(scores[0], rare, times))
        if splits.is_in_time:
            metric = self._metric_of_periods(scores[0])
            lines += ["", periods_text(periods(table, splits, outcome, metric), metric)]
        lines += map(with_flags, cautions(table, folds))
        if table.is_regression:
            lines += r2_cautions(table.target, outcome, scores[0].guessing)
        if len(sizes) > 1 or not is_quick:
            lines += [
                "",
                sizes_text(self.options, sizes, scores) if is_quick else TOO_SLOW_TO_RESIZE,
            ]
        return "\n".join(lines)

    def on_file(self, test: Table) -> str:
        fitted, times = FittedTree(self.model, self.arguments.threads), None
        if (rare := self._rare_class(test)) is not None:
            reached = self.model.reach(test.attributes, len(test), self.arguments.threads)
            probability = self.model.probabilities(reached)[:, rare]
            times = lift(test.target.data == rare, probability, np.ones(len(test)))
        return self._scores(on_test_file("tree", fitted, test, self.options.costs), rare, times)

    def _experiment(self, every: list[Options]) -> Experiment:
        trees = tuple(TreeLearner(f"tree {at}", options) for at, options in enumerate(every))
        learning = Learning(trees, self.arguments.seed, costs=self.options.costs)
        return Experiment(self.table, learning)

    def _metric_of_periods(self, scores: Metrics) -> Metric:
        if self.table.is_regression:
            return RMSE if scores.r2 is None else R2
        return COST if self.options.costs else ACCURACY

    def _rare_class(self, tested: Table) -> int | None:
        """Its position, if there is one and the tested rows can be ranked by it."""
        can_rank = has_room_for_probabilities(tested)
        return rare_class(np.bincount(self.table.target.data)) if can_rank else None

    def _scores(self, scores: Metrics, rare: int | None, times: float | None) -> str:
        if self.table.is_regression:
            return regression_scores_text(scores)
        target, found = self.table.target, None
        if rare is not None and times is not None:
            found = Lift(str(target.values[rare]), times)
        return class_scores_text(scores, found)
