"""Prepare the table from the bytes that a dataset's results folder keeps."""

from pathlib import Path

from id3core.files import read_json
from id3core.ingest.fetch.download import Fetched
from id3core.ingest.prepare.dataset import Prepared, prepare
from id3core.ingest.settings import ReadSettings


def raw_files(folder: Path, role: str) -> dict[Path, str]:
    """Each kept file of a role, and what messages call it: a user's own file keeps its path."""
    files = {}
    for file in read_json(folder / "source.json", Fetched).files:
        if file.role == role:
            path = folder / "raw" / file.file
            own = file.route == "path" and file.member is None
            files[path] = file.source if own else str(path)
    return files


def prepare_raw(folder: Path, settings: ReadSettings, threads: int) -> Prepared:
    parts, tests = raw_files(folder, "table"), raw_files(folder, "test")
    test = next(iter(tests), None)
    return prepare(list(parts), settings, test, names=parts | tests, threads=threads)
