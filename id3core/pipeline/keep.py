"""Put a dataset's bytes into its results folder. If the new ones are bad, the earlier stay."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from id3core.errors import InputError
from id3core.files import checksum, read_json, write_json
from id3core.ingest.fetch.download import Fetched, FetchedFile, Fetcher
from id3core.ingest.fetch.sources import WantedFile
from id3core.ingest.settings import ReadSettings


def kept_files(folder: Path) -> dict[str, str]:
    """The names in raw/ that source.json lists, and their checksums."""
    with suppress(InputError, OSError):
        return {file.file: file.sha256 for file in read_json(folder / "source.json", Fetched).files}
    return {}


def fetch_into(
    folder: Path, fetcher: Fetcher, wanted: Sequence[WantedFile], reading: ReadSettings
) -> None:
    raw, arriving, earlier = folder / "raw", folder / ".partial-raw", kept_files(folder)
    try:
        fetched = fetcher.fetch(wanted, arriving)
        new = {file.file: file.sha256 for file in fetched.files}
        for name in new.keys() - earlier.keys():
            if (raw / name).exists() and checksum(raw / name) != new[name]:
                raise InputError(f"{raw / name} is not in source.json, but in the way. Move it.")
        if earlier and new != earlier:  # they may be the last copy of the results' data
            _try_reading(arriving, fetched.files, reading)
        # In this order, a kill leaves no file of ours that source.json does not list.
        for name in earlier.keys() - new.keys():
            (raw / name).unlink(missing_ok=True)
        write_json(folder / "source.json", fetched)
        raw.mkdir(exist_ok=True)
        for name in new:
            (arriving / name).replace(raw / name)
    finally:
        shutil.rmtree(arriving, ignore_errors=True)


def _try_reading(folder: Path, files: Sequence[FetchedFile], reading: ReadSettings) -> None:
    from id3core.ingest.prepare.dataset import prepare  # slow to load, and seldom needed here

    names = {folder / file.file: file.member or file.source for file in files}
    parts = [folder / file.file for file in files if file.role == "table"]
    prepare(parts, reading, next((path for path in names if path not in parts), None), names=names)
