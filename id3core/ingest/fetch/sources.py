"""Where a dataset's files may be found, as its config entry gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from id3core.errors import InputError, did_you_mean
from id3core.ingest.limits import check_bytes

KINDS = ("url", "path", "resource")


@dataclass(frozen=True)
class Source:
    kind: str
    location: str
    member: str | None = None
    sha256: str | None = None


def is_url(location: str) -> bool:
    return bool(re.match(r"\w{2,}://", location))


def without_secrets(url: str) -> str:
    """A URL without its login, query and fragment, for files that are passed on."""
    return re.sub(r"(?<=://)[^/]*@|[?#].*", "", url, flags=re.DOTALL)


def wanted_files(settings: Mapping[str, Any]) -> list[tuple[str, list[Source]]]:
    """For each file, its role ("table" or "test") and its sources in the order to try."""
    if bool(settings.get("source")) == bool(settings.get("parts")):
        raise InputError("A dataset needs either `source` (one file) or `parts` (several).")
    tables = settings.get("parts") or [settings["source"]]
    files = [("table", _alternatives(table)) for table in tables]
    if settings.get("test_source"):
        files.append(("test", _alternatives(settings["test_source"])))
    return files


def read_local(path: Path, name: str) -> bytes:
    try:
        check_bytes(path.stat().st_size, name)
        return path.read_bytes()
    except FileNotFoundError as error:
        neighbours = (neighbour.name for neighbour in path.parent.glob("*"))
        raise InputError(f"{name}: no such file.{did_you_mean(path.name, neighbours)}") from error
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror}).") from error


def _alternatives(entry: Any) -> list[Source]:
    return [_source(item) for item in (entry if isinstance(entry, list | tuple) else [entry])]


def _source(item: Any) -> Source:
    if not isinstance(item, Mapping):
        return Source("url" if is_url(str(item)) else "path", str(item))
    kinds = [kind for kind in KINDS if kind in item]
    if len(kinds) != 1:
        raise InputError(f"The source {dict(item)} needs exactly one of url, path and resource.")
    pin = str(item["sha256"]).lower() if item.get("sha256") else None
    if pin and not re.fullmatch("[0-9a-f]{64}", pin):
        raise InputError(f'{item[kinds[0]]}: sha256 is "{pin}", not 64 hexadecimal digits.')
    return Source(kinds[0], str(item[kinds[0]]), item.get("member"), pin)
