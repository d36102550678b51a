"""Settle the options that are "auto" by cross-validation within the training rows."""

from dataclasses import replace

import numpy as np

from id3core.data.splits import count_units, deal
from id3core.model.encoder import Attribute
from id3core.model.growing import Examples, fates, grow, mistakes_on
from id3core.model.options import AUTO, Options
from id3core.threads import spread, threads_for
from id3core.tree import prune

INNER_FOLDS = 5
CRITERIA = ("guarded_gain_ratio", "information_gain")
CONFIDENCES = (0.25, 0.1, 0.01)


def _ways_to_grow(options: Options) -> list[Options]:
    criteria = CRITERIA if options.criterion == AUTO else (options.criterion,)
    splits = ("binary", "multiway") if options.splits == AUTO else (options.splits,)
    return [replace(options, criterion=c, splits=s) for c in criteria for s in splits]


def _ways_to_prune(options: Options, n_rows: int) -> list[Options]:
    if options.pruning == "pessimistic" and options.confidence == AUTO:
        return [replace(options, confidence=confidence) for confidence in CONFIDENCES]
    if options.pruning == "cost_complexity" and options.alpha == AUTO:
        # From a leaf that costs a quarter of an error to one that costs half of all rows.
        alphas = 2.0 ** (np.arange(-4, 2 * np.log2(n_rows) - 1) / 2) / n_rows
        return [replace(options, alpha=float(f"{alpha:.3g}")) for alpha in (0, *alphas)]
    return [options]


def settle(
    training: Examples,
    options: Options,
    random: np.random.Generator,
    attributes: tuple[Attribute, ...] | None = None,
    threads: int = 1,
) -> Options:
    """The candidate with the fewest held-out mistakes; of equals, that with the fewest leaves."""
    table = training.table
    families = [_ways_to_prune(way, len(table)) for way in _ways_to_grow(options)]
    candidates = [candidate for family in families for candidate in family]
    if len(candidates) == 1 or (n_folds := min(INNER_FOLDS, count_units(table))) < 2:
        return candidates[0]
    fold_of_row = deal(table, n_folds, random)

    def score_fold(fold: int) -> list[tuple[float, int]]:
        inner = training.take(np.flatnonzero(fold_of_row != fold))
        held_out = training.take(np.flatnonzero(fold_of_row == fold))
        scores = []
        for family in families:
            model = grow(inner, family[0], attributes)
            mistakes, errors = (
                mistakes_on(model, held_out, inner),
                prune.training_errors(model.tree),
            )
            for candidate in family:
                fate = fates(model.tree, candidate, errors)
                scores.append(prune.score_fates(model.tree, fate, mistakes))
        return scores

    threads = threads_for(len(table) * len(table.attributes) * n_folds, threads)
    wrong, leaves = np.sum(spread(score_fold, range(1, n_folds + 1), threads), axis=0).T
    return candidates[np.lexsort((leaves, wrong.round(6)))[0]]
