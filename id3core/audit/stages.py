"""Do each of a dataset's stages again, from its recorded inputs, into a scratch folder."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import numpy as np

from id3core.audit.compare import forgive_rounding, forgive_rounding_of_targets
from id3core.audit.recorded import Recorded
from id3core.errors import InputError
from id3core.export import export
from id3core.files import read_json, write_json, write_text
from id3core.ingest.prepare.raw import write_table, write_test_table
from id3core.model.file import load_model, save_model
from id3core.study.bins_file import Bin, discretise, list_bins
from id3core.study.final import score_final_model
from id3core.study.findings import Metrics
from id3core.study.learners import trees_among
from id3core.study.regression import SCORED
from id3core.study.score_files import write_predictions, write_scores
from id3core.study.scores import SCORE, FoldOutcome, in_order
from id3core.study.summarise import summarise
from id3core.study.tables import write_findings, write_rows
from id3core.table.file import read_table
from id3core.table.splits import make_splits
from id3core.table.splits_file import write_splits
from id3core.table.write import write_columns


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
        recorded.table,
        seed,
        protocol.validation_fraction,
        protocol.folds,
        protocol.repeats,
        protocol.samples,
    )
    write_splits(scratch / recorded.per_row_file("splits").name, splits)


def scores_stage(folds: Sequence[tuple[int, int]], has_outside_learners: bool) -> Stage:
    """Fit the models of these repeats and folds. The others' lines are taken as recorded."""

    def make(recorded: Recorded, scratch: Path) -> None:
        splits, outcome, sizes = recorded.splits, recorded.outcome, recorded.sizes
        if outcome.sizes != sizes:
            raise InputError(f"{recorded.folder / 'scores.csv'} should have the sizes {sizes}.")
        again = deepcopy(outcome)

        def keep(fold: FoldOutcome) -> None:
            own = (again.scores["repeat"] == fold.repeat) & (again.scores["fold"] == fold.fold)
            again.scores[own] = in_order(np.array(fold.scores, SCORE))
            again.keep_predictions(fold, fold.repeat - 1)

        recorded.experiment.score_folds(splits, folds, sizes, keep, recorded.threads)
        for metric in ("log_loss", "cost", *SCORED):
            forgive_rounding(again.scores[metric], outcome.scores[metric])
        forgive_rounding(again.probabilities, outcome.probabilities)
        if recorded.table.is_regression:
            targets = recorded.table.target.data
            forgive_rounding_of_targets(again.predicted, outcome.predicted, targets)
        write_scores(scratch / "scores.csv", again)
        predictions = scratch / recorded.per_row_file("predictions").name
        write_predictions(predictions, again, splits, recorded.table.target)

    doubt = " (an outside learner's code may have changed, or may not obey its seed)"
    return Stage("fitting the models again" + (doubt if has_outside_learners else ""), make)


def _models(recorded: Recorded, scratch: Path) -> None:
    fraction = recorded.settings.protocol.validation_fraction
    for tree in trees_among(recorded.settings.learners):
        model = recorded.experiment.final_model(tree, fraction, recorded.threads)
        save_model(model, scratch / "models" / tree.name / "model.json")


def _explanations(recorded: Recorded, scratch: Path) -> None:
    for tree in trees_among(recorded.settings.learners):
        model = load_model(recorded.learner_folder(tree.name) / "model.json")
        write_text(scratch / "models" / tree.name / "rules.txt", export(model, "rules"))


def _test_scores(recorded: Recorded, scratch: Path) -> None:
    if not recorded.prepared.test:
        return
    test, settings = read_table(recorded.per_row_file("test")), recorded.settings
    for learner in settings.learners:
        scores = score_final_model(
            learner,
            settings,
            test,
            model_file=recorded.learner_folder(learner.name) / "model.json",
            read_table=lambda: recorded.table,
            threads=recorded.threads,
        )
        write_json(scratch / "models" / learner.name / "test_scores.json", scores)


def _findings(recorded: Recorded, scratch: Path) -> None:
    settings = recorded.settings
    folders = map(recorded.learner_folder, settings.names if recorded.prepared.test else [])
    tested = [read_json(folder / "test_scores.json", Metrics) for folder in folders]
    write_findings(
        scratch, summarise(recorded.table, recorded.splits, recorded.outcome, settings, tested)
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
    Stage("the final model and the test file", _test_scores),
    Stage("the scores and predictions", _findings),
)
