"""Where a dataset's files may be found, as its config entry gives it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from id3core.errors import InputError, did_you_mean, without_secrets
from id3core.ingest.limits import check_bytes

KINDS = ("url", "path", "resource")
SOURCE_KEYS = ("source", "parts", "test_source")
Role = Literal["table", "test"]


@dataclass(frozen=True)
class Source:
    kind: str
    location: str
    member: str | None = None
    sha256: str | None = None

    @property
    def shown(self) -> str:
        """For messages, logs and records."""
        return without_secrets(self.location) if self.kind == "url" else self.location


@dataclass(frozen=True)
class WantedFile:
    role: Role
    sources: tuple[Source, ...]  # in the order to try them


def is_url(location: str) -> bool:
    return bool(re.match(r"\s*\w{2,}://", location))


def with_each_text(entry: Mapping[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    """A dataset's entry, with `change` applied to every text in its sources."""

    def changed(part: Any) -> Any:
        if isinstance(part, Mapping):
            return {key: changed(value) for key, value in part.items()}
        if isinstance(part, list):
            return [changed(each) for each in part]
        return change(part) if isinstance(part, str) else part

    return {key: changed(value) if key in SOURCE_KEYS else value for key, value in entry.items()}


def wanted_files(entry: Mapping[str, Any]) -> tuple[WantedFile, ...]:
    if bool(entry.get("source")) == bool(entry.get("parts")):
        raise InputError("A dataset needs either `source` (one file) or `parts` (several).")
    tables = entry.get("parts") or [entry["source"]]
    files = [WantedFile("table", _alternatives(table)) for table in tables]
    if entry.get("test_source"):
        files.append(WantedFile("test", _alternatives(entry["test_source"])))
    return tuple(files)


def local_paths(files: Sequence[WantedFile]) -> list[str]:
    """The user's own files. One that is absent is listed only if nothing can stand in for it."""
    paths = []
    for file in files:
        for source in file.sources:
            path = Path(source.location).expanduser()
            if source.kind == "path" and (len(file.sources) == 1 or path.exists()):
                paths.append(str(path))
    return list(dict.fromkeys(paths))


def read_local(path: Path, name: str) -> bytes:
    try:
        check_bytes(path.stat().st_size, name)
        return path.read_bytes()
    except FileNotFoundError as error:
        neighbours = (neighbour.name for neighbour in path.parent.glob("*"))
        raise InputError(f"{name}: no such file.{did_you_mean(path.name, neighbours)}") from error
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror}).") from error


def _alternatives(entry: Any) -> tuple[Source, ...]:
    return tuple(map(_source, entry if isinstance(entry, list) else [entry]))


def _source(item: Any) -> Source:
    if not isinstance(item, Mapping):
        return Source("url", str(item).strip()) if is_url(str(item)) else Source("path", str(item))
    kinds = [kind for kind in KINDS if kind in item]
    if len(kinds) != 1:
        raise InputError(f"The source {dict(item)} needs exactly one of url, path and resource.")
    pin = str(item["sha256"]).lower() if item.get("sha256") else None
    if pin and not re.fullmatch("[0-9a-f]{64}", pin):
        raise InputError(f'{item[kinds[0]]}: sha256 is "{pin}", not 64 hexadecimal digits.')
    return Source(kinds[0], str(item[kinds[0]]), item.get("member"), pin)
