"""Take a table out of a zip, gzip, bzip2 or xz file, in memory and within the size limit."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from id3core.errors import InputError, did_you_mean
from id3core.ingest.limits import check_unpacked_bytes
from id3core.wording import listed

SizeCheck = Callable[[int], None]

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
STREAMS: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"BZh[1-9]1AY&SY": bz2, rb"\xfd7zXZ\x00": lzma}
WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
TABLE_SUFFIXES = {".csv", ".tsv", ".data", ".arff", ".xlsx", ".parquet"}
DEEPEST_NESTING = 4
# zipfile raises RuntimeError for a password and for a method that it lacks.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)


def unpack(content: bytes, name: str, member: str | None = None) -> bytes:
    """The named member of a zip; or, with no name, the one table under any packing.

    `outer.zip!table.csv` names a member of a member. A workbook stays as it is.
    """
    check = partial(check_unpacked_bytes, packed=len(content), name=name)
    try:
        if member is None:
            return _only_table(content, name, check)
        for step in member.split("!"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                content = _extract(archive, step, name, check)
        return content
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(f"{name}: cannot be unpacked ({error}). Get a fresh copy.") from error


def _only_table(content: bytes, name: str, check: SizeCheck) -> bytes:
    for _ in range(DEEPEST_NESTING):
        codec = next((codec for start, codec in STREAMS.items() if re.match(start, content)), None)
        if codec:
            content = _read_within_limit(codec.open(io.BytesIO(content)), check)
        elif content.startswith(ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if WORKBOOK_MEMBERS.intersection(archive.namelist()):
                    check(sum(info.file_size for info in archive.filelist))
                    return content
                content = _extract(archive, _only_member(archive, name), name, check)
        else:
            return content
    raise InputError(f"{name}: packed {DEEPEST_NESTING} or more times over. Unpack it first.")


def _only_member(archive: zipfile.ZipFile, name: str) -> str:
    files = [
        member
        for member in archive.namelist()
        if not member.endswith("/") and not PurePosixPath(member).name.startswith(".")
    ]
    tables = [file for file in files if PurePosixPath(file).suffix.lower() in TABLE_SUFFIXES]
    if len(tables or files) != 1:
        raise InputError(
            f"{name}: the zip holds {listed(files) or 'no files'}. "
            "Unpack it or, in a config, name the table with `member` in the source."
        )
    return (tables or files)[0]


def _extract(archive: zipfile.ZipFile, member: str, name: str, check: SizeCheck) -> bytes:
    members = archive.namelist()
    if member not in members:
        raise InputError(
            f'{name}: the zip has no member "{member}"; it holds {listed(members)}.'
            + did_you_mean(member, members)
        )
    check(archive.getinfo(member).file_size)
    return _read_within_limit(archive.open(member), check)


def _read_within_limit(stream: IO[bytes], check: SizeCheck) -> bytes:
    unpacked = io.BytesIO()
    with stream:
        while block := stream.read(2**22):
            check(unpacked.tell() + len(block))
            unpacked.write(block)
    return unpacked.getvalue()
