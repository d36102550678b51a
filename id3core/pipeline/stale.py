"""Move results that are no longer part of the run into retired/, and back when they are again."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from id3core.pipeline.layout import DATASET_FILES, LEARNER_FILES, SWEEPS, learner_files
from id3core.pipeline.logs import log
from id3core.project.config import Config, Dataset
from id3core.wording import listed

RETIRED = "retired"
PER_ROW_FILES = ("table", "test", "discretised", "splits", "predictions")
_SWEEP_TITLE = b">Sweep:"  # tells our SVG files from any of the user's own
_OLD_COPY = "table.npz"  # version 0.1.0 kept binary copies in work/, which are not worth keeping


def find_stale(results: Path, config: Config) -> list[str]:
    """Files and folders, named from `results`."""
    stale = _others(results.glob("datasets/*/source.json"), [each.name for each in config.datasets])
    for dataset in config.datasets:
        folder = results / "datasets" / dataset.name
        if (folder / "source.json").exists():
            stale += filter(Path.exists, _unused(folder, dataset, config))
    stale += filter(Path.exists, _other_sweeps(results / SWEEPS, config))
    return [path.relative_to(results).as_posix() for path in stale]


def retire(results: Path, stale: Sequence[str]) -> None:
    moved = []
    for name in stale:
        if (results / name / _OLD_COPY).exists():
            shutil.rmtree(results / name)
        else:
            _move(results / name, results / RETIRED / name)
            moved.append(name)
    if moved:
        log.warning(
            "Moved what is no longer in the run to %s: %s.", results / RETIRED, listed(moved)
        )


def restore_retired(results: Path, datasets: Iterable[str]) -> None:
    """A dataset that comes back has its edits, and need not be computed again."""
    for name in datasets:
        folder, retired = results / "datasets" / name, results / RETIRED / "datasets" / name
        if (retired / "source.json").exists() and not folder.exists():
            os.renames(retired, folder)


def _other_sweeps(folder: Path, config: Config) -> Iterator[Path]:
    wanted = [folder / f"{sweep.name}.svg" for sweep in config.sweeps]
    for svg in sorted(filter(Path.is_file, folder.glob("[!.]*.svg"))):
        if not _is_among(svg, wanted) and _SWEEP_TITLE in svg.read_bytes():
            yield from (svg.with_suffix(".png"), svg)


def _unused(folder: Path, dataset: Dataset, config: Config) -> Iterator[Path]:
    other_format = "parquet" if config.audit_format == "csv" else "csv"
    yield from (folder / f"{stem}.{other_format}" for stem in PER_ROW_FILES)
    if not dataset.has_test_file:
        names = (f"test.{config.audit_format}", "test.json", "provenance/prepare_test.json")
        yield from (folder / name for name in names)
    if (folder / "work" / _OLD_COPY).exists():
        yield folder / "work"
    yield from _unused_by_learners(folder, dataset, config)


def _unused_by_learners(folder: Path, dataset: Dataset, config: Config) -> list[Path]:
    """The folders of learners that have left, and the files that the others no longer make."""
    patterns = [f"models/*/{name}" for names in LEARNER_FILES.values() for name in names]
    files = [file for pattern in patterns for file in folder.glob(pattern)]
    left = _others(files, [learner.name for learner in config.learners])
    files = [file for file in files if file.parent not in left]
    records = folder.glob("provenance/[!.]*.json")
    files += (record for record in records if record.stem not in DATASET_FILES)
    wanted = [folder / name for each in config.learners for name in learner_files(dataset, each)]
    return left + sorted(file for file in files if not _is_among(file, wanted))


def _others(files: Iterable[Path], names: Sequence[str]) -> list[Path]:
    """The folders of these files, less those that have one of the names."""
    folders = sorted({file.parent for file in files})
    return [folder for folder in folders if not _is_among(folder, [*map(folder.with_name, names)])]


def _is_among(path: Path, others: Sequence[Path]) -> bool:
    """A file system may ignore case."""
    return path in others or any(other.exists() and path.samefile(other) for other in others)


def _move(source: Path, destination: Path) -> None:
    """File by file, since parts of a folder may have been retired before."""
    if not source.is_dir():
        destination.parent.mkdir(parents=True, exist_ok=True)
        source.replace(destination)
        return
    for inner in list(source.iterdir()):
        _move(inner, destination / inner.name)
    source.rmdir()
