"""Fit and score every learner on every fold and training size."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product

import numpy as np

from id3core.model.encoder import Attribute, fit_attributes
from id3core.model.fit import fit
from id3core.model.growing import Grower
from id3core.model.model import Model
from id3core.model.options import CLASS_BLIND_BINS
from id3core.model.pruning import pruned
from id3core.model.tune import tune
from id3core.model.weighted import WeightedTable
from id3core.study.fitted import Fitted, FittedTree, Predictions, has_room_for_probabilities
from id3core.study.learners import Learner, OutsideLearner, TreeLearner, trees_among
from id3core.study.outside.fitting import fit_estimator
from id3core.study.protocol import fold_rows
from id3core.study.scores import SCORE, FoldOutcome, Outcome, Score, in_order, score_of
from id3core.study.settings import Learning
from id3core.table.distribution import check_numeric_target
from id3core.table.splits import Splits, random_stream
from id3core.table.table import Table
from id3core.threads import parallel_map
from id3core.wording import listed

log = logging.getLogger(__name__)

GrownTrees = dict[str, Model]  # of one fold and size, by all else that shaped each


@dataclass(frozen=True)
class Experiment:
    table: Table
    learning: Learning
    grow_on_validation: bool = False
    listed_bins: tuple[Attribute, ...] | None = None  # as bins.csv has them

    def __post_init__(self) -> None:
        if self.table.is_regression:
            check_numeric_target(self.table.target)

    @cached_property
    def fixed_bins(self) -> dict[str, tuple[Attribute, ...]]:
        """Bins cut on the whole table, by learner, for those whose bins ignore the class."""
        learning, bins = self.learning, {}
        for tree in trees_among(learning.learners):
            if self.listed_bins and learning.uses_listed_bins(tree.options):
                bins[tree.name] = self.listed_bins
            elif learning.bins_from == "all_rows" and tree.options.numeric in CLASS_BLIND_BINS:
                bins[tree.name] = fit_attributes(self.table, tree.options)
        return bins

    def final_model(self, tree: TreeLearner, validation_fraction: float, threads: int = 1) -> Model:
        return fit(
            WeightedTable(self.table),
            tree.options,
            validation_fraction=validation_fraction,
            seed=self.learning.seed,
            attributes=self.fixed_bins.get(tree.name),
            threads=threads,
        )

    def run(
        self, splits: Splits, repeats: Sequence[int], sizes: Sequence[int], threads: int = 1
    ) -> Outcome:
        """Score the given repeats, counted from 1. Predictions are kept for the last size."""
        outcome = Outcome.empty(self.learning.names, len(repeats), self.table)
        scores: list[Score] = []

        def keep(fold: FoldOutcome) -> None:
            scores.extend(fold.scores)
            outcome.keep_predictions(fold, repeats.index(fold.repeat))
            log.info("Scored repeat %d, fold %d of %d.", fold.repeat, fold.fold, splits.n_folds)

        folds = list(product(repeats, range(1, splits.n_folds + 1)))
        self.score_folds(splits, folds, sizes, keep, threads)
        return outcome._replace(scores=in_order(np.array(scores, SCORE)))

    def score_folds(
        self,
        splits: Splits,
        folds: Sequence[tuple[int, int]],
        sizes: Sequence[int],
        keep: Callable[[FoldOutcome], None],
        threads: int,
    ) -> None:
        """Hand `keep` the outcome of each of these repeats and folds, in any order."""
        score_fold = partial(_score_fold, self, splits, sizes)
        if folds and self.learning.has_outside_learners:
            from id3core.study.outside.running import in_processes  # slow to load

            for outcome in in_processes(score_fold, folds, threads, listed(self.learning.names)):
                keep(outcome)
        else:
            parallel_map(lambda fold: keep(score_fold(fold)), folds, threads)


def _score_fold(
    experiment: Experiment, splits: Splits, sizes: Sequence[int], fold: tuple[int, int]
) -> FoldOutcome:
    return Fold(experiment, splits, *fold).curve(sizes)


class Fold:
    """One fold's rows. Its test rows are set aside here and reach no learner."""

    def __init__(self, experiment: Experiment, splits: Splits, repeat: int, number: int) -> None:
        self.experiment, self.repeat, self.number = experiment, repeat, number
        self._is_in_time = splits.is_in_time
        self.rows = rows = fold_rows(splits, repeat, number)
        self.test = experiment.table.take(rows.test)
        # With the validation rows first, every sample is a slice, with or without them.
        self._known = WeightedTable(
            experiment.table.take(np.append(rows.validation, rows.training))
        )
        self._validation = self._known.take(slice(len(rows.validation)))

    def curve(self, sizes: Sequence[int]) -> FoldOutcome:
        scores = []
        for size in sizes:
            grown: GrownTrees = {}
            predictions = []
            for position, learner in enumerate(self.experiment.learning.learners):
                fitted = self.learn(learner, size, grown)
                predictions.append(self.predict(fitted))
                scores.append(self.score(position, size, fitted, predictions[-1]))
        return FoldOutcome(self.repeat, self.number, self.rows.test, scores, predictions)

    def grows_on_validation(self, learner: Learner, size: int) -> bool:
        """In time order those rows are the latest, and no learner would go without them."""
        uses_whole_past = self._is_in_time and size > len(self.rows.training)
        is_wanted = self.experiment.grow_on_validation or uses_whole_past
        return is_wanted and not learner.needs_validation_rows

    def learn(self, learner: Learner, size: int, grown: GrownTrees | None = None) -> Fitted:
        """Learners that differ only in pruning share a tree, if they are given the same `grown`."""
        learning, n_validation = self.experiment.learning, len(self.rows.validation)
        first = 0 if self.grows_on_validation(learner, size) else n_validation
        training = self._known.take(slice(first, n_validation + size))
        if isinstance(learner, OutsideLearner):
            seed = learning.seed + self.repeat - 1
            return fit_estimator(learner, training.table, seed, learning.costs)
        options, bins = learner.options, self.experiment.fixed_bins.get(learner.name)
        grower = cache(partial(Grower.of, training, options, bins))
        if options.is_tuned:
            options = tune(
                grower(), options, random_stream(learning.seed, self.repeat, self.number)
            )
        grown = {} if grown is None else grown
        growth = repr((first, options.unpruned()))
        if growth not in grown:
            grown[growth] = grower().grow(options)
        return FittedTree(pruned(grown[growth], options, training, self._validation))

    def predict(self, fitted: Fitted) -> Predictions:
        return fitted.predict(self.test, has_room_for_probabilities(self.experiment.table))

    def score(self, learner: int, size: int, fitted: Fitted, predictions: Predictions) -> Score:
        point = learner, self.repeat, self.number, size
        return score_of(fitted, predictions, self.test, self.experiment.learning.costs, point)
