"""A class that accuracy overlooks, and how well a ranking finds it."""

import numpy as np

from id3core.study.scores import Outcome
from id3core.table.splits import Splits
from id3core.table.table import Column, are_rare

FEWEST_ROWS = 10  # of a class, for anything to be said of it
TOP_SHARE = 0.1


def rare_class(class_rows: np.ndarray) -> int | None:
    """The position of the rarest of the rare classes that have enough rows, if there is one."""
    is_rare = (class_rows >= FEWEST_ROWS) & are_rare(class_rows)
    return min(np.flatnonzero(is_rare).tolist(), key=class_rows.item, default=None)


def found_in_top(is_positive: np.ndarray, probability: np.ndarray) -> float:
    """The positive rows among the tenth that rank highest.

    Rows that tie at its edge share the places that are left, so their order decides nothing.
    """
    places = TOP_SHARE * len(probability)
    edge = np.sort(probability)[::-1][int(places)]
    above, tied = probability > edge, probability == edge
    return float(is_positive[above].sum() + (places - above.sum()) * is_positive[tied].mean())


def lift(is_positive: np.ndarray, probability: np.ndarray, fold_of_row: np.ndarray) -> float | None:
    """How many times as common the positives are in the top tenth, if there are any.

    Each fold is ranked alone, since different models' probabilities do not rank together.
    """
    if not is_positive.any():
        return None
    folds = (fold_of_row == fold for fold in np.unique(fold_of_row))
    found = sum(found_in_top(is_positive[rows], probability[rows]) for rows in folds)
    return found / (TOP_SHARE * int(is_positive.sum()))


def lift_out_of_fold(
    outcome: Outcome, splits: Splits, target: Column, positive: int
) -> float | None:
    """Of the first learner, over all repeats."""
    repeat, row = np.nonzero(splits.is_tested)
    fold_of_row = repeat * splits.n_folds + splits.fold[repeat, row]
    probability = outcome.probabilities[0, repeat, row, positive]
    return lift(target.data[row] == positive, probability, fold_of_row)
