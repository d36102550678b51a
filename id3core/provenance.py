"""What each job of the workflow records of itself, in provenance/RULE.json."""

import platform
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct

from id3core import __version__
from id3core.files import checksum, read_json

FOLDER = "provenance"


class Provenance(Struct):
    """Files are named from the folder that holds provenance/, each with its SHA-256."""

    versions: dict[str, str] = {}
    read: dict[str, str] = {}
    wrote: dict[str, str] = {}  # empty until the job has ended


@cache
def _version(name: str) -> str:
    ours = {"id3core": __version__, "Python": platform.python_version()}
    return ours.get(name) or version(name)


def installed_versions(libraries: Iterable[str]) -> dict[str, str]:
    return {name: _version(name) for name in ("id3core", "Python", *libraries)}


def provenance_file(folder: Path, rule: str) -> Path:
    return folder / FOLDER / f"{rule}.json"


def read_provenance(folder: Path) -> dict[str, Provenance]:
    """By rule, the records of a dataset's folder or of the run's."""
    paths = sorted((folder / FOLDER).glob("[!.]*.json"))
    return {path.stem: read_json(path, Provenance) for path in paths}


def edited_files(folder: Path) -> list[str]:
    """The files that no job wrote as they now are."""
    records = read_provenance(folder).values()
    written = {name: sha256 for record in records for name, sha256 in record.wrote.items()}
    names = sorted({*written, *(name for record in records for name in record.read)})
    # The page's job reads the other records, and the datasets' files, which have their own.
    own = (name for name in names if not name.startswith((f"{FOLDER}/", "datasets/")))
    present = (name for name in own if (folder / name).is_file())
    return [name for name in present if checksum(folder / name) != written.get(name)]


def recorded_versions(folders: Iterable[Path]) -> dict[str, list[str]]:
    """Each library's versions in these folders' records: one, unless it changed between jobs."""
    found: dict[str, set[str]] = {}
    for folder in folders:
        records = read_provenance(folder)
        records.pop("report", None)  # the page computes nothing, and cannot cite its own record
        for record in records.values():
            for name, recorded in record.versions.items():
                found.setdefault(name, set()).add(recorded)
    return {name: sorted(versions) for name, versions in found.items()}


def changed_versions(folders: Iterable[Path]) -> list[str]:
    return [
        f"{name} {' and '.join(versions)}"
        for name, versions in recorded_versions(folders).items()
        if versions != [_version(name)]
    ]
