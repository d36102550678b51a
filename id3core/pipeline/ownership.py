"""Refuse a run that would replace files which no run has made."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from id3core.errors import InputError
from id3core.files import checksum, copy_file, read_json, remove_partials, write_json
from id3core.pipeline.keep import kept_files
from id3core.provenance import Provenance, provenance_file
from id3core.wording import listed

# How our files start, in every release.
_STARTS = {
    ".log": rb"\Z|[\d-]{10} [\d:,]+ Started ",
    ".csv": rb"(\xef\xbb\xbf)?(dataset,(learner|claim)|learner,(mean_rank,metric|other,wins)),",
    ".json": rb'\{\s*"(versions|metric)":',
    ".html": rb'(?s)<!DOCTYPE html>.*("generator" content="id3core"|<title>Decision trees)',
}
_FIRST_FIGURES = ("learning_curves", "tree_sizes")


def refuse_foreign_files(
    results: Path, outputs: Sequence[str], logs: Path, rules: Sequence[str]
) -> None:
    """`outputs` are named from `results`."""
    _refuse([*_foreign_results(results, outputs), *_foreign_logs(logs, rules)], "did not make")


@contextmanager
def sharing_folder(
    folder: Path, rule: str, inputs: Iterable[str], versions: dict[str, str]
) -> Iterator[Path]:
    """Yields an empty folder, whose files then take the place of those that `rule` last wrote.

    The user works in `folder` too, so a file is ours only while it has its recorded checksum.
    """
    record = provenance_file(folder, rule)
    if record.exists() and not _starts_as_ours(record):
        _refuse([record], "did not make")
    with TemporaryDirectory() as temporary:
        yield (draft := Path(temporary))
        files = sorted(filter(Path.is_file, draft.rglob("*")))
        wrote = {file.relative_to(draft).as_posix(): checksum(file) for file in files}
        last = read_json(record, Provenance).wrote if record.exists() else {}
        # A job that was interrupted may have left some of the new files.
        ours = _unchanged(folder, last) | _unchanged(folder, wrote)
        taken = [folder / name for name in wrote if os.path.lexists(folder / name)]
        _refuse(
            [path for path in taken if path not in ours], "did not make, or which someone edited"
        )
        for path in ours - {folder / name for name in wrote}:
            path.unlink(missing_ok=True)
        for name in wrote:
            remove_partials(folder / name)
            copy_file(draft / name, folder / name)
    read = {Path(os.path.relpath(path, folder)).as_posix(): checksum(path) for path in inputs}
    write_json(record, Provenance(versions, read, wrote))


def _unchanged(folder: Path, checksums: Mapping[str, str]) -> set[Path]:
    """Only files in the folder count, whatever else a record may name."""
    inside = (name for name in checksums if ".." not in Path(name).parts and not Path(name).anchor)
    present = (name for name in inside if (folder / name).is_file())
    return {folder / name for name in present if checksum(folder / name) == checksums[name]}


def _refuse(foreign: Sequence[Path], how: str) -> None:
    if foreign:
        raise InputError(
            f"a run would replace {listed(foreign, 5)}, which id3core {how}. Move "
            f"{'it' if len(foreign) == 1 else 'them'} away, or choose another `results_dir`."
        )


def _foreign_results(results: Path, outputs: Sequence[str]) -> Iterator[Path]:
    of_the_run, by_dataset = [], defaultdict(list)
    for output in outputs:
        path = results / output
        match Path(output).parts:
            case ("datasets", name, *_):
                by_dataset[results / "datasets" / name].append(path)
            case _:
                of_the_run.append(path)
    yield from _foreign_run_files(of_the_run, results)
    for dataset, files in by_dataset.items():
        yield from _foreign_dataset_files(dataset, files)


def _foreign_run_files(paths: list[Path], results: Path) -> list[Path]:
    """A figure does not say who drew it, so it counts as ours if its job has recorded it."""
    existing = [path for path in paths if path.exists()]
    texts = {path: _starts_as_ours(path) for path in existing if path.suffix in _STARTS}
    record = provenance_file(results, "plot_overview")
    if texts.get(record) and (wrote := read_json(record, Provenance).wrote):
        figures = [results / name for name in wrote]
    elif texts.get(record):  # its first job was interrupted
        figures = existing
    else:  # version 0.1.0 recorded nothing
        has_run = any(texts.values()) or any(results.glob("datasets/*/findings.json"))
        figures = [path for path in existing if has_run and path.stem in _FIRST_FIGURES]
    return [path for path in existing if not texts.get(path, path in figures)]


def _foreign_dataset_files(dataset: Path, outputs: list[Path]) -> list[Path]:
    """raw/ is not among them, as `download` itself spares what it finds there."""
    download = provenance_file(dataset, "download")
    is_ours = kept_files(dataset) or (download.is_file() and _starts_as_ours(download))
    return [] if is_ours else [path for path in outputs if path.is_file()]


def _foreign_logs(logs: Path, rules: Sequence[str]) -> list[Path]:
    paths = [
        path
        for rule in rules
        for form in ("{}.log", "{}/*.log", "{}/*/*.log")
        for path in logs.glob(form.format(rule))
    ]
    return [path for path in paths if not _starts_as_ours(path)]


def _starts_as_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(_STARTS[path.suffix], file.read(1000)))
