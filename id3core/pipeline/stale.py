"""Move results that are no longer part of the run into retired/, and back when they are again."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from id3core.pipeline.logs import log
from id3core.project.config import Config, Dataset
from id3core.wording import listed

RETIRED = "retired"
PER_ROW_FILES = ("table", "test", "discretised", "splits", "predictions")


def retire_stale(results: Path, config: Config) -> None:
    running = {dataset.name: dataset for dataset in config.datasets}
    stale: list[Path] = []
    for folder in sorted(source.parent for source in results.glob("datasets/*/source.json")):
        if folder.name in running:
            stale += filter(Path.exists, _unused(folder, running[folder.name], config))
            if (folder / "work" / "table.npz").exists():  # the binary copies of version 0.1.0
                shutil.rmtree(folder / "work")
        elif not any(folder.samefile(folder.with_name(name)) for name in running):
            stale.append(folder)
    names = [path.relative_to(results) for path in stale]
    for name in names:
        _move(results / name, results / RETIRED / name)
    if names:
        log.warning(
            "Moved what is no longer in the run to %s: %s.", results / RETIRED, listed(names)
        )


def restore_retired(results: Path, datasets: Iterable[str]) -> None:
    """A dataset that comes back has its edits, and need not be computed again."""
    for name in datasets:
        folder, retired = results / "datasets" / name, results / RETIRED / "datasets" / name
        if (retired / "source.json").exists() and not folder.exists():
            os.renames(retired, folder)


def _unused(folder: Path, dataset: Dataset, config: Config) -> Iterator[Path]:
    other_format = "parquet" if config.audit_format == "csv" else "csv"
    yield from (folder / f"{stem}.{other_format}" for stem in PER_ROW_FILES)
    if not dataset.has_test_file:
        names = (f"test.{config.audit_format}", "test.json", "provenance/prepare_test.json")
        yield from (folder / name for name in names)
    current = [folder / "models" / learner.name for learner in config.learners]
    models = sorted(model.parent for model in folder.glob("models/*/model.json"))
    # By identity, as a file system may take two spellings for one name.
    yield from (model for model in models if not any(map(model.samefile, current)))


def _move(source: Path, destination: Path) -> None:
    """File by file, since parts of a folder may have been retired before."""
    if not source.is_dir():
        destination.parent.mkdir(parents=True, exist_ok=True)
        source.replace(destination)
        return
    for inner in list(source.iterdir()):
        _move(inner, destination / inner.name)
    source.rmdir()
