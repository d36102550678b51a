"""Learn a final model: the one route for the workflow, the command line and the estimator."""

import numpy as np

from id3core.errors import InputError
from id3core.model.encoder import Attribute
from id3core.model.growing import Grower
from id3core.model.model import Model
from id3core.model.options import Options, resolve_options
from id3core.model.pruning import pruned
from id3core.model.tune import tune
from id3core.model.unseen import with_ranges
from id3core.model.weighted import WeightedTable
from id3core.table.distribution import check_numeric_target
from id3core.table.periods import cut_periods
from id3core.table.splits import hold_out, random_stream
from id3core.table.table import Column, Table

MOST_UNEVEN_WEIGHTS = 1e13


def fit(
    training: WeightedTable,
    options: Options,
    *,
    validation: WeightedTable | None = None,
    validation_fraction: float = 0.1,
    seed: int = 0,
    attributes: tuple[Attribute, ...] | None = None,
    threads: int = 1,
) -> Model:
    """Grow on all rows, less a part if pruning needs validation rows and none are given."""
    if training.table.is_regression:
        check_numeric_target(training.table.target)
        _refuse_uneven_weights(training.weights)
    random = random_stream(seed)
    if options.needs_validation_rows and validation is None:
        if not 0 < validation_fraction < 1:
            raise InputError(
                f"validation_fraction is {validation_fraction}, but pruning {options.pruning} "
                "needs one above 0 and below 1."
            )
        held = validation_rows(training.table, validation_fraction, random)
        validation = training.take(np.flatnonzero(held))
        training = training.take(np.flatnonzero(~held))
    grower = Grower.of(training, options, attributes, threads)
    options = tune(grower, options, random, threads)
    grown = grower.grow(options, threads, keep_steps=True)
    del grower  # it is as large as the table
    model = pruned(grown, options, training, validation, keep_steps=True)
    return with_ranges(model, training.table, threads)


def _refuse_uneven_weights(weights: np.ndarray | None) -> None:
    """A light row would be lost in the sums of weights, though it may hold much of the variance."""
    if weights is not None and (ratio := weights.max() / weights.min()) > MOST_UNEVEN_WEIGHTS:
        raise InputError(
            f"one row is {ratio:.3g} times as heavy as another, and the limit in regression is "
            f"{MOST_UNEVEN_WEIGHTS:g}. Raise the lightest weights, or set them to 0."
        )


def validation_rows(table: Table, fraction: float, random: np.random.Generator) -> np.ndarray:
    """Which rows to prune on: a seeded part, or the latest if the table has times."""
    if table.times is not None:
        return cut_periods(table.times, [1 - fraction, fraction]) == 1
    _, held = hold_out(table, fraction, random)
    return held


def compile_kernels() -> None:
    """Run every kernel on a toy table, which compiles it or finds it in the cache."""
    positions = np.arange(10) % 2
    target = Column.categorical("class", positions, (0, 1))
    table = Table(target, (Column.numeric("number", positions.astype(np.float64)),))
    fit(WeightedTable(table), resolve_options({"preset": "accurate"}))
    numbers = Table(table.attributes[0], table.attributes)
    binned = {"preset": "accurate", "threshold_search": "binned"}
    fit(WeightedTable(numbers), resolve_options(binned, task="regression"))
