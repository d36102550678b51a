"""What an experiment records, and the files that hold it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from id3core.files import StrPath
from id3core.study.protocol import FOLD
from id3core.table.table import Column, load_arrays, save_arrays
from id3core.table.write import write_columns

UNTESTED = -1
_FIELDS = ("learner", "repeat", "fold", "size", "n_train", "n_test", "correct", "leaves", "depth")
SCORE = np.dtype([(name, "i8") for name in _FIELDS])

Record = dict[str, Any]

# The tables of a whole run: which part of each dataset's findings they list, and which fields.
RUN_TABLES = {
    "summary": ("curve", "learner size accuracy low high leaves"),
    "comparison": ("differences", "learner baseline size difference low high verdict"),
    "metrics": (
        "metrics",
        "learner scored_on size accuracy low high majority_baseline balanced_accuracy leaves",
    ),
    "claims": ("claims", "claim measured verdict"),
}


class Outcome(NamedTuple):
    scores: np.ndarray  # sorted, with one SCORE for each learner, repeat, fold and size
    predicted: np.ndarray  # by learner, repeat and row: the class at full size, or UNTESTED

    def grid(self) -> np.ndarray:
        """The scores by learner, then split (repeat and fold), then size."""
        n_sizes = len({*self.scores["size"].tolist()})
        return self.scores.reshape(len(self.predicted), -1, n_sizes)


def save_outcome(path: StrPath, outcome: Outcome) -> None:
    save_arrays(path, outcome._asdict())


def load_outcome(paths: Sequence[StrPath]) -> Outcome:
    """Join the outcomes of consecutive repeats."""
    parts = [load_arrays(path) for path in paths]
    return Outcome(
        np.sort(np.concatenate([part["scores"] for part in parts])),
        np.concatenate([part["predicted"] for part in parts], axis=1),
    )


def score_columns(scores: np.ndarray, learners: Sequence[str]) -> list[Column]:
    columns = [Column(name, "numeric", scores[name]) for name in _FIELDS]
    columns[0] = Column("learner", "categorical", scores["learner"], tuple(learners))
    accuracy = Column("accuracy", "numeric", scores["correct"] / scores["n_test"])
    columns.insert(_FIELDS.index("leaves"), accuracy)
    return columns


def prediction_columns(
    predicted: np.ndarray, splits: np.ndarray, target: Column, learners: Sequence[str]
) -> list[Column]:
    tested = predicted != UNTESTED

    def where_tested(values: np.ndarray) -> np.ndarray:
        return np.broadcast_to(values, tested.shape)[tested]

    learner, repeat, row = (axis.astype(np.int32) for axis in np.indices(tested.shape, sparse=True))
    return [
        Column("learner", "categorical", where_tested(learner), tuple(learners)),
        Column("repeat", "numeric", where_tested(repeat + 1)),
        Column("row", "numeric", where_tested(row)),
        Column("fold", "numeric", where_tested(splits[:, FOLD])),
        Column("actual", "categorical", where_tested(target.data), target.values),
        Column("predicted", "categorical", predicted[tested], target.values),
    ]


def write_records(path: StrPath, names: Sequence[str], records: Sequence[Mapping]) -> None:
    """A small CSV with the named fields of each record; None is an empty cell."""
    columns = []
    for name in names:
        cells = tuple("" if record[name] is None else record[name] for record in records)
        columns.append(Column(name, "categorical", np.arange(len(cells)), cells))
    write_columns(path, columns, threads=1)


def trace(curve: Sequence[Record]) -> str:
    """The report's trace: for each size, its line and then one for each learner, last first."""
    blocks: dict[int, list[str]] = {}
    for point in curve:
        lines = blocks.setdefault(point["size"], [f"Number of Training Instances: {point['size']}"])
        name = point["learner"][0].upper() + point["learner"][1:]
        lines.insert(1, f"Classification Accuracy for {name} Tree: {point['accuracy']}")
    return "\n".join("\n".join(lines) + "\n" for lines in blocks.values())
