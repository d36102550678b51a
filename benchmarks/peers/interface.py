"""What every learner in a benchmark takes and gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

Split = tuple[np.ndarray, np.ndarray]  # the positions of the training rows and of the test rows


@dataclass(frozen=True)
class Outcome:
    predictions: np.ndarray  # a label or a number for each test row
    probabilities: np.ndarray  # a row a test row; a column a class, in the order of `classes_of`
    leaves: int  # those that training rows reach
    seconds: float  # the clock around the learner's own fitting call
    reported_seconds: float | None = None  # the time that it prints, if it prints one
    printout: str = ""  # the tree as the program prints it


@dataclass(frozen=True)
class Peer:
    run: Callable[[pd.DataFrame, pd.Series, Sequence[Split]], list[Outcome]]  # a tree a split
    version: Callable[[], str]


def is_regression(labels: pd.Series) -> bool:
    return bool(labels.dtype.kind == "f")


def classes_of(labels: pd.Series) -> pd.Index:
    """Numbers to predict have none."""
    return pd.Index([]) if is_regression(labels) else pd.Categorical(labels).categories


def in_class_order(
    probabilities: np.ndarray, known: Sequence[object], classes: pd.Index
) -> np.ndarray:
    """From a column for each class that a learner knows to one for each of `classes`."""
    ordered = np.zeros((len(probabilities), len(classes)))
    ordered[:, [classes.get_loc(label) for label in known]] = probabilities
    return ordered


def categorical_columns(frame: pd.DataFrame) -> list[str]:
    return list(frame.select_dtypes(exclude="number").columns)
