"""Grow, prune and score every learner on every fold and training size."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np

from id3core.model.encoder import Attribute, fit_attributes
from id3core.model.fit import fit
from id3core.model.growing import WeightedTable, grow
from id3core.model.model import Model
from id3core.model.options import CLASS_BLIND_BINS, Options, resolve_options
from id3core.model.pruning import pruned
from id3core.model.tune import tune
from id3core.study.protocol import FoldRows, count_folds, fold_rows
from id3core.study.records import SCORE, UNTESTED, Outcome
from id3core.table.splits import random_stream
from id3core.table.table import Table
from id3core.threads import parallel_map

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Experiment:
    table: Table
    learners: Mapping[str, Options]
    seed: int = 0
    bins_from: str = "training_rows"
    grow_on_validation: bool = False

    @classmethod
    def of(cls, table: Table, settings: Mapping[str, Any]) -> Self:
        learners = {name: resolve_options(given) for name, given in settings["learners"]}
        on_validation = settings.get("grow_on_validation", False)
        return cls(table, learners, settings["seed"], settings["bins_from"], on_validation)

    @cached_property
    def fixed_bins(self) -> dict[str, tuple[Attribute, ...]]:
        """Bins cut on the whole table, for the learners that may use them: those whose bins
        ignore the class. MDL bins and thresholds always come from training rows."""
        return {
            name: fit_attributes(self.table, options)
            for name, options in self.learners.items()
            if self.bins_from == "all_rows" and options.numeric in CLASS_BLIND_BINS
        }

    def grows_on_validation(self, learner: str) -> bool:
        return self.grow_on_validation and not self.learners[learner].needs_validation_rows

    def final_model(self, learner: str, validation_fraction: float, threads: int = 1) -> Model:
        return fit(
            WeightedTable(self.table),
            self.learners[learner],
            validation_fraction=validation_fraction,
            seed=self.seed,
            attributes=self.fixed_bins.get(learner),
            threads=threads,
        )

    def run(
        self, splits: np.ndarray, repeats: Sequence[int], sizes: Sequence[int], threads: int = 1
    ) -> Outcome:
        """Score the given repeats, counted from 1. Predictions are kept for the last size."""
        n_folds = count_folds(splits)
        predicted = np.full((len(self.learners), len(repeats), len(self.table)), UNTESTED, np.int16)

        def score_fold(task: tuple[int, int]) -> list[tuple]:
            repeat, number = task
            fold = Fold(self, fold_rows(splits[repeat - 1], number), repeat, number)
            scores = []
            for size in sizes:
                for learner, model in enumerate(fold.learn(size).values()):
                    guesses = fold.predict(model)
                    score = fold.score(model, guesses).values()
                    scores.append((learner, repeat, number, size, *score))
                    if size == sizes[-1]:
                        predicted[learner, repeats.index(repeat), fold.rows.test] = guesses
            log.info("Scored repeat %d, fold %d of %d.", repeat, number, n_folds)
            return scores

        folds = parallel_map(score_fold, product(repeats, range(1, n_folds + 1)), threads)
        scores = np.array([score for fold in folds for score in fold], SCORE)
        return Outcome(np.sort(scores), predicted)


class Fold:
    """One fold's rows. Its test rows are set aside here and reach no learner."""

    def __init__(self, experiment: Experiment, rows: FoldRows, repeat: int, number: int) -> None:
        self.experiment, self.rows, self.key = experiment, rows, (repeat, number)
        self.test = experiment.table.take(rows.test)
        # With the validation rows first, every sample is a slice, with or without them.
        self._known = WeightedTable(
            experiment.table.take(np.append(rows.validation, rows.training))
        )

    def learn(self, size: int) -> dict[str, Model]:
        """Each learner's model. Learners that differ only in pruning share one grown tree."""
        experiment, n_validation = self.experiment, len(self.rows.validation)
        validation = self._known.take(slice(n_validation))
        grown: dict[str, Model] = {}
        models = {}
        for name, options in experiment.learners.items():
            first = 0 if experiment.grows_on_validation(name) else n_validation
            training = self._known.take(slice(first, n_validation + size))
            bins = experiment.fixed_bins.get(name)
            options = tune(training, options, random_stream(experiment.seed, *self.key), bins)
            growth = repr((first, options.unpruned()))
            if growth not in grown:
                grown[growth] = grow(training, options, bins)
            models[name] = pruned(grown[growth], options, training, validation)
        return models

    def predict(self, model: Model) -> np.ndarray:
        return model.predictions(model.reach(self.test.attributes, len(self.test)))

    def score(self, model: Model, guesses: np.ndarray) -> dict[str, float]:
        return {
            "n_train": int(model.tree.counts[0].sum()),
            "n_test": len(self.test),
            "correct": int(np.count_nonzero(guesses == self.test.target.data)),
            "leaves": model.tree.n_leaves,
            "depth": model.tree.depth,
        }
