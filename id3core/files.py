"""Write files so that a reader sees all of one or none of it."""

import glob
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from id3core.errors import InputError

StrPath = str | os.PathLike[str]
Record = TypeVar("Record")


@contextmanager
def atomic(path: StrPath) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` when the block ends without an error."""
    if _is_stream(Path(path)):
        with Path(path).open("ab") as stream:
            yield stream
        return
    final = Path(path).resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    partial = final.with_name(f".partial-{os.getpid()}-{final.name}")
    try:
        with partial.open("wb") as file:
            if final.exists():
                shutil.copymode(final, partial)
            yield file
        partial.replace(final)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = os.fspath(path)  # the name that the user knows
        raise
    finally:
        partial.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """A device or a pipe; or /dev/stdout and its like, even if they lead to an ordinary file."""
    if not path.exists():
        return False
    names_descriptor = path.parent.resolve().match("/proc/*/fd") or path.match("/dev/fd/*")
    if path.is_symlink() and not names_descriptor:
        return _is_stream(path.parent / path.readlink())
    return names_descriptor or not path.is_file()


def remove_partials(path: StrPath) -> None:
    """Remove what killed processes left of `path`. Nothing else may be writing it."""
    final = Path(path).resolve()
    for partial in final.parent.glob(f".partial-*-{glob.escape(final.name)}"):
        if partial.name.split("-", 2)[2] == final.name:
            partial.unlink(missing_ok=True)


def write_bytes(path: StrPath, content: bytes) -> None:
    with atomic(path) as file:
        file.write(content)


def write_text(path: StrPath, text: str) -> None:
    write_bytes(path, text.encode())


def write_json(path: StrPath, record: object) -> None:
    content = msgspec.to_builtins(record)
    write_text(path, json.dumps(content, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def copy_file(source: StrPath, destination: StrPath) -> None:
    with Path(source).open("rb") as original, atomic(destination) as copy:
        shutil.copyfileobj(original, copy)


def checksum(path: StrPath) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_json(path: StrPath, record_type: type[Record]) -> Record:
    try:
        return msgspec.json.decode(Path(path).read_bytes(), type=record_type)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged: {error}.") from error
