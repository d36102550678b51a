"""What every learner in a benchmark takes and gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

Split = tuple[np.ndarray, np.ndarray]  # the positions of the training rows and of the test rows


@dataclass(frozen=True)
class Outcome:
    predictions: np.ndarray  # a label for each test row
    leaves: int  # those that training rows reach
    seconds: float  # the clock around the learner's own fitting call
    reported_seconds: float | None = None  # the time that it prints, if it prints one
    printout: str = ""  # the tree as the program prints it


@dataclass(frozen=True)
class Peer:
    run: Callable[[pd.DataFrame, pd.Series, Sequence[Split]], list[Outcome]]  # a tree a split
    version: Callable[[], str]


def categorical_columns(frame: pd.DataFrame) -> list[str]:
    return list(frame.select_dtypes(exclude="number").columns)
