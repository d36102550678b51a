"""Refuse a run that would replace files which no run has made."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from id3core.errors import InputError
from id3core.files import read_json
from id3core.ingest.fetch.download import Fetched
from id3core.wording import listed

_LOG_START = re.compile(rb"\Z|[\d-]{10} [\d:,]+ Started ")


def refuse_foreign_files(
    results: Path, outputs: Sequence[str], logs: Path, rules: Sequence[str]
) -> None:
    foreign = [*_foreign_results(results, outputs), *_foreign_logs(logs, rules)]
    if foreign:
        raise InputError(
            f"a run would replace {listed(foreign, 5)}, which id3core did not make. Move "
            f"{'it' if len(foreign) == 1 else 'them'} away, or choose another `results_dir`."
        )


def _foreign_results(results: Path, outputs: Sequence[str]) -> Iterator[Path]:
    ours = [folder for folder in results.glob("datasets/*") if _is_ours(folder)]
    has_run = bool(ours) or (results / ".kernels").exists()
    for path in filter(Path.exists, map(Path, outputs)):
        is_of_our_dataset = any(folder in path.parents for folder in ours)
        if path.is_dir():  # raw/, which is emptied
            yield from _unrecorded_files(path, is_of_our_dataset)
        elif not (is_of_our_dataset or (path.parent == results and has_run)):
            yield path


def _recorded_files(folder: Path) -> set[str] | None:
    with suppress(InputError, OSError):
        return {file.file for file in read_json(folder / "source.json", Fetched).files}
    return None


def _is_ours(dataset: Path) -> bool:
    has_record = any(_recorded_files(folder) for folder in (dataset, dataset / "work"))
    return has_record or any(
        (dataset / "work" / name).exists() for name in ("table.npz", "splits.npz")
    )


def _unrecorded_files(raw: Path, is_of_our_dataset: bool) -> list[Path]:
    recorded = _recorded_files(raw.parent)
    if recorded is None and is_of_our_dataset:  # its job was cut short
        recorded = _recorded_files(raw.parent / "work")
    files = sorted(raw.glob("[!.]*"))
    return [file for file in files if file.name not in (recorded or ())]


def _foreign_logs(logs: Path, rules: Sequence[str]) -> Iterator[Path]:
    for rule in rules:
        for path in [*logs.glob(f"{rule}.log"), *logs.glob(f"{rule}/*.log")]:
            with suppress(FileNotFoundError), path.open("rb") as log:
                if not _LOG_START.match(log.read(100)):
                    yield path
