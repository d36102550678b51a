"""Smaller and larger trees than a final one, for a user to choose among."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from id3core.model.deciding import with_decisions
from id3core.model.growing import grow
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.model.pruning import prune_actions, training_losses
from id3core.model.weighted import WeightedTable
from id3core.study.curves import Experiment
from id3core.study.learners import TreeLearner
from id3core.table.table import Table
from id3core.tree.nodes import KEEP
from id3core.tree.prune import leaves_if_kept

MOST_SIZES = 6
# The sizes reach this many leaves, or this many times the final tree's if that is more.
USUAL_LEAVES, BEYOND_FINAL = 32, 4
ALPHA_DIGITS = (7, 5, 4, 3, 2.5, 2, 1.5, 1.2, 1)  # in each power of ten; easy to type
LEAST_LEAF_COST = 0.01  # in rows; in regression, a row's error counts as the target's variance
MOST_CELLS_TO_REGROW = 1_000_000


class Size(NamedTuple):
    options: Options  # none is "auto"
    leaves: int  # of the tree that they give on all rows


def is_quick_to_resize(table: Table, options: Options) -> bool:
    """Cost-complexity prunes all sizes from one tree. Otherwise each is grown anew."""
    n_cells = len(table) * len(table.attributes)
    return options.pruning == "cost_complexity" or n_cells <= MOST_CELLS_TO_REGROW


def other_sizes(
    experiment: Experiment, final: Model, validation_fraction: float, threads: int
) -> list[Size]:
    """By rising leaves. They keep what tuning chose for the final tree, apart from its size."""
    wanted = _wanted_leaves(final.tree.n_leaves)
    if final.options.pruning == "cost_complexity":
        found = _by_alpha(experiment.table, final.options, wanted, threads)
    else:
        found = []
        for most in wanted:
            if final.options.max_leaves is not None or most < final.tree.n_leaves:
                tree = TreeLearner("sized", replace(final.options, max_leaves=most))
                model = experiment.final_model(tree, validation_fraction, threads)
                found.append(Size(tree.options, model.tree.n_leaves))
    by_leaves = {size.leaves: size for size in reversed(found)}
    return [by_leaves[leaves] for leaves in sorted(by_leaves.keys() - {1, final.tree.n_leaves})]


def _wanted_leaves(final_leaves: int) -> list[int]:
    """They double, or grow faster if there would be too many."""
    doublings = int(math.log2(max(USUAL_LEAVES, BEYOND_FINAL * final_leaves)))
    step = math.ceil(doublings / MOST_SIZES)
    return [2**power for power in range(step, doublings + 1, step)]


def _by_alpha(table: Table, options: Options, wanted: list[int], threads: int) -> list[Size]:
    """For each wanted number of leaves, the greatest alpha that comes nearest to it."""
    training, tried = WeightedTable(table), []
    stakes = training.stakes(options)
    grown = with_decisions(grow(training, options, threads=threads), options, stakes)
    losses = training_losses(grown, stakes)
    for alpha in _falling_alphas(LEAST_LEAF_COST / len(table)):
        candidate = replace(options, alpha=alpha)
        actions = prune_actions(grown.tree, candidate, losses)
        leaves = int(leaves_if_kept(grown.tree, actions)[0]) if actions[0] == KEEP else 1
        if leaves > 1:
            tried.append(Size(candidate, leaves))
        if leaves >= min(wanted[-1], grown.tree.n_leaves):
            break
    return [_nearest(tried, leaves) for leaves in wanted] if tried else []


def _nearest(sizes: list[Size], leaves: int) -> Size:
    return min(sizes, key=lambda size: abs(math.log(size.leaves / leaves)))


def _falling_alphas(least: float) -> Iterator[float]:
    for power in count(1):
        for digits in ALPHA_DIGITS:
            if (alpha := float(f"{digits}e-{power}")) < least:
                return
            yield alpha
