"""Grow, prune and score every learner on every fold and training size."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product

import numpy as np

from id3core.model.encoder import Attribute, fit_attributes
from id3core.model.fit import fit
from id3core.model.growing import WeightedTable, grow
from id3core.model.model import Model
from id3core.model.options import CLASS_BLIND_BINS
from id3core.model.pruning import pruned
from id3core.model.tune import tune
from id3core.study.protocol import fold_rows
from id3core.study.scores import SCORE, UNTESTED, Outcome, Score
from id3core.study.settings import Learner, Learning
from id3core.table.splits import Splits, random_stream
from id3core.table.table import Table
from id3core.threads import parallel_map

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Experiment:
    table: Table
    learning: Learning
    grow_on_validation: bool = False
    listed_bins: tuple[Attribute, ...] | None = None  # as bins.csv has them

    @cached_property
    def fixed_bins(self) -> dict[str, tuple[Attribute, ...]]:
        """Bins cut on the whole table, by learner, for those whose bins ignore the class."""
        learning, bins = self.learning, {}
        for name, options in learning.learners:
            if self.listed_bins and learning.uses_listed_bins(options):
                bins[name] = self.listed_bins
            elif learning.bins_from == "all_rows" and options.numeric in CLASS_BLIND_BINS:
                bins[name] = fit_attributes(self.table, options)
        return bins

    def grows_on_validation(self, learner: Learner) -> bool:
        return self.grow_on_validation and not learner.options.needs_validation_rows

    def final_model(self, learner: Learner, validation_fraction: float, threads: int = 1) -> Model:
        return fit(
            WeightedTable(self.table),
            learner.options,
            validation_fraction=validation_fraction,
            seed=self.learning.seed,
            attributes=self.fixed_bins.get(learner.name),
            threads=threads,
        )

    def run(
        self, splits: Splits, repeats: Sequence[int], sizes: Sequence[int], threads: int = 1
    ) -> Outcome:
        """Score the given repeats, counted from 1. Predictions are kept for the last size."""
        names = self.learning.names
        predicted = np.full((len(names), len(repeats), len(self.table)), UNTESTED, np.int16)

        def score_fold(task: tuple[int, int]) -> list[Score]:
            fold = Fold(self, splits, *task)
            scores, guesses = fold.curve(sizes)
            predicted[:, repeats.index(fold.repeat), fold.rows.test] = guesses
            log.info("Scored repeat %d, fold %d of %d.", fold.repeat, fold.number, splits.n_folds)
            return scores

        folds = parallel_map(score_fold, product(repeats, range(1, splits.n_folds + 1)), threads)
        return Outcome(names, np.array(sorted(chain(*folds)), SCORE), predicted)


class Fold:
    """One fold's rows. Its test rows are set aside here and reach no learner."""

    def __init__(self, experiment: Experiment, splits: Splits, repeat: int, number: int) -> None:
        self.experiment, self.repeat, self.number = experiment, repeat, number
        self.rows = rows = fold_rows(splits, repeat, number)
        self.test = experiment.table.take(rows.test)
        # With the validation rows first, every sample is a slice, with or without them.
        self._known = WeightedTable(
            experiment.table.take(np.append(rows.validation, rows.training))
        )

    def curve(self, sizes: Sequence[int]) -> tuple[list[Score], list[np.ndarray]]:
        """Every learner's score at every size, and its predictions at the last."""
        scores = []
        for size in sizes:
            models = self.learn(size)
            guesses = [self.predict(model) for model in models]
            for learner, model in enumerate(models):
                scores.append(self.score(learner, size, model, guesses[learner]))
        return scores, guesses

    def learn(self, size: int) -> list[Model]:
        """Each learner's model. Learners that differ only in pruning share one grown tree."""
        experiment, n_validation = self.experiment, len(self.rows.validation)
        validation = self._known.take(slice(n_validation))
        grown: dict[str, Model] = {}
        models = []
        for learner in experiment.learning.learners:
            first = 0 if experiment.grows_on_validation(learner) else n_validation
            training = self._known.take(slice(first, n_validation + size))
            bins = experiment.fixed_bins.get(learner.name)
            random = random_stream(experiment.learning.seed, self.repeat, self.number)
            options = tune(training, learner.options, random, bins)
            growth = repr((first, options.unpruned()))
            if growth not in grown:
                grown[growth] = grow(training, options, bins)
            models.append(pruned(grown[growth], options, training, validation))
        return models

    def predict(self, model: Model) -> np.ndarray:
        return model.predictions(model.reach(self.test.attributes, len(self.test)))

    def score(self, learner: int, size: int, model: Model, guesses: np.ndarray) -> Score:
        return Score(
            learner,
            self.repeat,
            self.number,
            size,
            n_train=int(model.tree.counts[0].sum()),
            n_test=len(self.test),
            correct=int(np.count_nonzero(guesses == self.test.target.data)),
            leaves=model.tree.n_leaves,
            depth=model.tree.depth,
        )
