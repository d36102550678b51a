"""Get a dataset's bytes from the first source that has the right ones."""

import hashlib
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from id3core.errors import InputError, without_secrets
from id3core.files import checksum, write_bytes
from id3core.ingest.fetch.archives import unpack
from id3core.ingest.fetch.markup import is_markup
from id3core.ingest.fetch.sources import Role, Source, WantedFile, read_local

log = logging.getLogger(__name__)


class FetchedFile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    role: Role
    file: str  # its name in raw/
    source: str
    member: str | None = None
    route: str  # download, data_dir, path or offline_copy
    sha256: str
    bytes: int
    pinned: bool


class Fetched(Struct, frozen=True):
    """The content of source.json."""

    files: list[FetchedFile]


@dataclass
class Fetcher:
    cache_dir: Path
    resources_dir: Path
    data_dir: Path | None
    offline: bool
    unreachable: set[str] = field(default_factory=set)

    def fetch(self, wanted: Sequence[WantedFile], raw_dir: Path) -> Fetched:
        """Fill `raw_dir` with a dataset's files, and return where each came from."""
        files: list[FetchedFile] = []
        for file in wanted:
            source, route, content = self._first_of(file.sources)
            name = _file_name(source, {earlier.file.casefold() for earlier in files})
            write_bytes(raw_dir / name, content)
            sha256 = _sha256(content)
            files.append(
                FetchedFile(
                    role=file.role,
                    file=name,
                    source=source.shown,
                    member=source.member,
                    route=route,
                    sha256=sha256,
                    bytes=len(content),
                    pinned=source.sha256 is not None,
                )
            )
            log.info("%s: %d bytes from %s (%s).", name, len(content), source.shown, route)
            if source.kind == "url" and not source.sha256:
                log.info("To pin these bytes, add `sha256: %s` to the source.", sha256)
        return Fetched(files)

    def _first_of(self, sources: Sequence[Source]) -> tuple[Source, str, bytes]:
        faults: list[str] = []
        for source in sources:
            try:
                route, content = self._get(source)
            except InputError as fault:
                log.info("%s", fault)
                faults.append(str(fault))
                continue
            if faults and route == "offline_copy":
                level = logging.INFO if self.offline else logging.WARNING
                log.log(level, "%s Using the offline copy, %s.", faults[0], source.location)
            return source, route, content
        if len(faults) == 1:
            raise InputError(faults[0])
        raise InputError("\n  ".join(["No source gave the file:", *faults]))

    def _get(self, source: Source) -> tuple[str, bytes]:
        if source.kind == "url":
            return self._get_remote(source)
        if source.kind == "path":
            route, path = "path", Path(source.location).expanduser()
        else:
            route, path = "offline_copy", self.resources_dir / source.location
        return route, _verified(read_local(path, source.location), source)

    def _get_remote(self, source: Source) -> tuple[str, bytes]:
        address = _sha256(f"{source.location}\n{source.member}".encode())
        cached = self.cache_dir / (source.sha256 or f"url-{address}")
        if cached.is_file():
            content = read_local(cached, str(cached))
            with suppress(InputError):  # a bad one is fetched again
                _verified(content, replace(source, member=None))
                log.info("%s: found in the cache, as %s.", source.shown, cached)
                return "download", content
        if source.sha256 and (path := self._files_by_checksum.get(source.sha256)):
            return "data_dir", read_local(path, str(path))
        content = _verified(self._download(source.location), source)
        write_bytes(cached, content)
        log.info("%s: kept in the cache, as %s.", source.shown, cached)
        return "download", content

    @cached_property
    def _files_by_checksum(self) -> dict[str, Path]:
        if self.data_dir is None:
            return {}
        if not self.data_dir.is_dir():
            log.warning("data_dir is %s, which is not a folder.", self.data_dir)
        files = {}
        for path in filter(Path.is_file, self.data_dir.rglob("*")):
            try:
                files[checksum(path)] = path
            except OSError as error:
                log.info("%s: passed over (%s).", path, error.strerror)
        return files

    def _download(self, url: str) -> bytes:
        name = without_secrets(url)
        if not (address := re.match("https?://[^/]+", name, re.IGNORECASE)):
            raise InputError(f"{name}: only http and https addresses work. Give a path instead.")
        if self.offline:
            raise InputError(
                f"{name}: not fetched, as `offline` is set, and not in the cache or in `data_dir`."
            )
        if address[0] in self.unreachable:
            raise InputError(f"{name}: not tried, as its server cannot be reached.")
        from id3core.ingest.fetch.transfer import UnreachableError, get_url

        log.info("Downloading %s.", name)
        try:
            content = get_url(url)
        except UnreachableError:
            self.unreachable.add(address[0])
            raise
        if is_markup(content):
            raise InputError(
                f"{name}: this is a web page, XML or JSON. Give the address of a table."
            )
        return content


def _verified(content: bytes, source: Source) -> bytes:
    if source.member:
        content = unpack(content, source.shown, source.member)
    if source.sha256 and (found := _sha256(content)) != source.sha256:
        raise InputError(
            f"{source.shown}: its sha256 is {found}, but {source.sha256} is pinned. "
            "If the file has changed on purpose, pin the new sum."
        )
    if source.kind == "url" and not source.sha256:
        _refuse_non_table(unpack(content, source.shown), source.shown)
    return content


def _refuse_non_table(content: bytes, name: str) -> None:
    """With no checksum to go by, a server's apology would stay in the cache for good."""
    if content.startswith(b"PAR1") and not content.endswith(b"PAR1"):
        raise InputError(f"{name}: the Parquet file is cut short. Try again later.")
    has_rows = b"\0" in content or re.search(rb"\S[ \t]*[\r\n]\s*\S", content)
    is_document = content.startswith((b"%PDF", b"version https://git-lfs"))
    if is_markup(content) or is_document or not has_rows:
        raise InputError(
            f"{name}: the server's answer holds no table. Check the address, or try again later."
        )


def _file_name(source: Source, taken: set[str]) -> str:
    """A plain name that stays inside the folder, whatever the source is called."""
    path = unquote(urlsplit(source.shown).path) if source.kind == "url" else source.location
    last = PurePosixPath((source.member or path).split("!")[-1]).name
    name = re.sub(r"[^\w.+-]", "_", last)[-48:].lstrip(".") or "table"
    while name.casefold() in taken:
        name = f"{len(taken) + 1}-{name}"
    return name


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
