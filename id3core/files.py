"""Write files so that a reader sees all of one or none of it."""

import glob
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from id3core.errors import InputError

StrPath = str | os.PathLike[str]
Record = TypeVar("Record")


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` when the block ends without an error."""
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a device or a pipe is written to, never replaced
        return
    final = Path(path).resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    partial = final.with_name(f".partial-{os.getpid()}-{final.name}")
    try:
        yield partial
        partial.replace(final)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = os.fspath(path)  # the name that the user knows
        raise
    finally:
        partial.unlink(missing_ok=True)


def remove_partials(path: StrPath) -> None:
    """Remove what killed processes left of `path`. Nothing else may be writing it."""
    final = Path(path).resolve()
    for partial in final.parent.glob(f".partial-*-{glob.escape(final.name)}"):
        if partial.name.split("-", 2)[2] == final.name:
            partial.unlink(missing_ok=True)


def write_bytes(path: StrPath, content: bytes) -> None:
    with atomic(path) as partial:
        partial.write_bytes(content)


def write_text(path: StrPath, text: str) -> None:
    write_bytes(path, text.encode())


def write_json(path: StrPath, record: object) -> None:
    content = msgspec.to_builtins(record)
    write_text(path, json.dumps(content, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def copy_file(source: StrPath, destination: StrPath) -> None:
    with atomic(destination) as partial:
        shutil.copyfile(source, partial)


def read_json(path: StrPath, record_type: type[Record]) -> Record:
    try:
        return msgspec.json.decode(Path(path).read_bytes(), type=record_type)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged: {error}.") from error
