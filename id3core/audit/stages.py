"""Do each of a dataset's stages again, from its recorded inputs, into a scratch folder."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from id3core.audit.recorded import Recorded
from id3core.errors import InputError
from id3core.export import export
from id3core.files import write_json, write_text
from id3core.ingest.prepare.raw import write_table, write_test_table
from id3core.model.file import load_model, save_model
from id3core.study.bins_file import Bin, discretise, list_bins
from id3core.study.curves import Fold
from id3core.study.protocol import training_sizes
from id3core.study.score_files import write_predictions, write_scores
from id3core.study.scores import SCORE, Outcome
from id3core.study.summarise import score_final_trees, summarise
from id3core.study.tables import write_findings, write_rows
from id3core.table.splits import make_splits
from id3core.table.splits_file import write_splits
from id3core.table.write import write_columns
from id3core.threads import parallel_map


class Stage(NamedTuple):
    source: str  # what its files follow from, for messages
    make: Callable[[Recorded, Path], None]


def _table(recorded: Recorded, scratch: Path) -> None:
    write_table(scratch / recorded.per_row_file("table").name, recorded.prepared)
    write_json(scratch / "profile.json", recorded.prepared.profile)
    if recorded.prepared.test:
        write_test_table(scratch / recorded.per_row_file("test").name, recorded.prepared)


def _bins(recorded: Recorded, scratch: Path) -> None:
    bins = list_bins(recorded.table, recorded.settings.listed_bins)
    write_rows(scratch / "bins.csv", Bin._fields, bins)


def _discretised(recorded: Recorded, scratch: Path) -> None:
    columns = discretise(recorded.table, recorded.bins)
    write_columns(scratch / recorded.per_row_file("discretised").name, columns)


def _splits(recorded: Recorded, scratch: Path) -> None:
    seed, protocol = recorded.settings.seed, recorded.settings.protocol
    splits = make_splits(
        recorded.table, seed, protocol.validation_fraction, protocol.folds, protocol.repeats
    )
    write_splits(scratch / recorded.per_row_file("splits").name, splits)


def scores_stage(folds: Sequence[tuple[int, int]]) -> Stage:
    """Regrow the trees of these repeats and folds. The others' lines are taken as recorded."""

    def make(recorded: Recorded, scratch: Path) -> None:
        splits, outcome = recorded.splits, recorded.outcome
        sizes = training_sizes(splits, recorded.settings.protocol.steps)
        if outcome.sizes != sizes:
            raise InputError(f"{recorded.folder / 'scores.csv'} should have the sizes {sizes}.")
        again = Outcome(outcome.learners, outcome.scores.copy(), outcome.predicted.copy())

        def regrow(task: tuple[int, int]) -> None:
            fold = Fold(recorded.experiment, splits, *task)
            scores, guesses = fold.curve(sizes)
            own = (again.scores["repeat"] == fold.repeat) & (again.scores["fold"] == fold.number)
            again.scores[own] = np.array(sorted(scores), SCORE)
            again.predicted[:, fold.repeat - 1, fold.rows.test] = guesses

        parallel_map(regrow, folds, recorded.threads)
        write_scores(scratch / "scores.csv", again)
        predictions = scratch / recorded.per_row_file("predictions").name
        write_predictions(predictions, again, splits, recorded.table.target)

    return Stage("regrowing the trees", make)


def _models(recorded: Recorded, scratch: Path) -> None:
    fraction = recorded.settings.protocol.validation_fraction
    for learner in recorded.settings.learners:
        model = recorded.experiment.final_model(learner, fraction, recorded.threads)
        save_model(model, scratch / "models" / learner.name / "model.json")


def _explanations(recorded: Recorded, scratch: Path) -> None:
    for name in recorded.settings.names:
        model = load_model(recorded.model_file(name))
        write_text(scratch / "models" / name / "rules.txt", export(model, "rules"))


def _findings(recorded: Recorded, scratch: Path) -> None:
    tested = []
    if recorded.prepared.test:
        test, names = recorded.per_row_file("test"), recorded.settings.names
        tested = score_final_trees(test, names, map(recorded.model_file, names), recorded.threads)
    claims = recorded.settings.claims
    write_findings(
        scratch, summarise(recorded.table, recorded.splits, recorded.outcome, claims, tested)
    )


BEFORE_SCORES = (
    Stage("the files in raw/", _table),
    Stage("the table", _bins),
    Stage("the table and its bins", _discretised),
    Stage("the table and the seed", _splits),
)
AFTER_SCORES = (
    Stage("regrowing the final tree", _models),
    Stage("the model", _explanations),
    Stage("the scores and predictions", _findings),
)
