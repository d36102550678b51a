"""Regrow one point of a learning curve from the kept bytes, and compare it with scores.csv."""

import filecmp
import hashlib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from id3core.errors import InputError, did_you_mean
from id3core.files import read_json
from id3core.ingest.fetch.download import Fetched
from id3core.ingest.prepare.dataset import Prepared
from id3core.ingest.prepare.raw import prepare_raw
from id3core.ingest.settings import ReadSettings
from id3core.model.model import Model
from id3core.model.options import resolve_options
from id3core.study.curves import Experiment, Fold
from id3core.study.protocol import FoldRows
from id3core.study.scores import Score
from id3core.study.settings import Learner, Protocol, StudySettings
from id3core.table.splits import VALIDATION, make_splits
from id3core.table.write import write_columns
from id3core.wording import listed


@dataclass(frozen=True)
class Audit:
    prepared: Prepared
    rows: FoldRows  # as this learner used them
    model: Model
    predicted: np.ndarray
    score: Score
    differences: list[str]


def audit(
    folder: Path, learner: str, repeat: int, fold: int, size: int | None, threads: int
) -> Audit:
    settings, differences = _recorded_settings(folder), _changed_sources(folder)
    recorded = _recorded_score(folder, learner, repeat, fold, size)
    size, protocol = int(recorded["size"]), settings.protocol
    prepared = prepare_raw(folder, settings.reading, threads)
    table, listed_table = prepared.table, _audit_file(folder, "table")
    with TemporaryDirectory() as scratch:
        write_columns(again := Path(scratch, listed_table.name), table.columns)
        if not filecmp.cmp(again, listed_table, shallow=False):
            differences.append(f"{listed_table} is not the table that the files in raw/ give.")

    splits = make_splits(table, settings.seed, protocol.validation_fraction, protocol.folds, repeat)
    if not np.array_equal([splits.fold[-1], splits.order[-1]], _listed_split(folder, repeat)):
        differences.append(f"{_audit_file(folder, 'splits')} is not the split that the seed gives.")

    experiment = Experiment(table, settings, protocol.grow_on_validation)
    position = [each.name for each in settings.learners].index(learner)
    regrown = Fold(experiment, splits, repeat, fold)
    model = regrown.learn(size)[position]
    predicted = regrown.predict(model)
    score = regrown.score(position, size, model, predicted)
    for name in ("n_train", "n_test", "correct", "leaves", "depth", "accuracy"):
        if not abs((value := getattr(score, name)) - recorded[name]) < 1e-12:
            differences.append(
                f"scores.csv has {name} {recorded[name]}, but regrowing gives {value}."
            )

    rows = regrown.rows
    training = rows.training[:size]
    if experiment.grows_on_validation(settings.learners[position]):
        training = np.append(rows.validation, training)
    pruning = rows.validation if model.options.needs_validation_rows else rows.validation[:0]
    used = FoldRows(training, pruning, rows.test)
    return Audit(prepared, used, model, predicted, score, differences)


def _recorded_settings(folder: Path) -> StudySettings:
    """Its options and keys are read as the config's are, so a preset or a short form will do."""
    stored = read_json(folder / "settings.json", dict)
    return StudySettings(
        tuple(Learner(name, resolve_options(given)) for name, given in stored["learners"]),
        stored["seed"],
        stored["bins_from"],
        protocol=Protocol(**stored["protocol"]),
        reading=ReadSettings.of(stored["reading"]),
    )


def _changed_sources(folder: Path) -> list[str]:
    changed = []
    for file in read_json(folder / "source.json", Fetched).files:
        path = folder / "raw" / file.file
        if hashlib.sha256(path.read_bytes()).hexdigest() != file.sha256:
            changed.append(f"{path} does not have the checksum in source.json.")
    return changed


def _audit_file(folder: Path, name: str) -> Path:
    """If a run has been made in each format, the later."""
    found = [path for end in ("csv", "parquet") if (path := folder / f"{name}.{end}").exists()]
    return max(found, key=lambda path: path.stat().st_mtime, default=folder / f"{name}.csv")


def _read(path: Path, types: dict[str, str]) -> pd.DataFrame:
    try:
        if path.suffix == ".parquet":
            return pd.read_parquet(path, columns=list(types)).astype(types)
        return pd.read_csv(path, usecols=list(types), dtype=types, keep_default_na=False)
    except ValueError as error:
        raise InputError(f"{path} is damaged: {error}") from error


def _recorded_score(
    folder: Path, learner: str, repeat: int, fold: int, size: int | None
) -> pd.Series:
    types = dict.fromkeys(Score._fields, "int64") | {"learner": "str", "accuracy": "float64"}
    scores = _read(folder / "scores.csv", types)
    size = scores["size"].max() if size is None else size
    for name, value in {"learner": learner, "repeat": repeat, "fold": fold, "size": size}.items():
        known = scores[name].unique().tolist()
        if value not in known:
            hint = did_you_mean(value, known) if name == "learner" else ""
            raise InputError(f"scores.csv has no {name} {value}, only {listed(known, 30)}.{hint}")
        scores = scores[scores[name] == value]
    if len(scores) > 1:
        raise InputError(f"scores.csv has {len(scores)} lines for this point.")
    return scores.iloc[0]


def _listed_split(folder: Path, repeat: int) -> np.ndarray:
    types = {"repeat": "int32", "row": "int32", "fold": "category", "order": "int32"}
    splits = _read(_audit_file(folder, "splits"), types)
    splits = splits[splits["repeat"] == repeat].sort_values("row")
    folds = splits["fold"].astype("str").replace("validation", str(VALIDATION))
    return np.array([pd.to_numeric(folds, errors="coerce"), splits["order"]])
