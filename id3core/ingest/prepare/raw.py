"""Prepare the table from the bytes that a dataset's results folder keeps."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from id3core.files import read_json
from id3core.ingest.prepare.dataset import Prepared, prepare


def raw_files(folder: Path, role: str) -> dict[Path, str]:
    """Each kept file of a role, and what messages call it: a user's own file keeps its path."""
    files = {}
    for file in read_json(folder / "source.json")["files"]:
        if file["role"] == role:
            path = folder / "raw" / file["file"]
            own = file["route"] == "path" and "member" not in file
            files[path] = file["source"] if own else str(path)
    return files


def prepare_raw(folder: Path, reading: Mapping[str, Any], threads: int) -> Prepared:
    parts, tests = raw_files(folder, "table"), raw_files(folder, "test")
    test = next(iter(tests), None)
    return prepare(list(parts), reading, test, names=parts | tests, threads=threads)
