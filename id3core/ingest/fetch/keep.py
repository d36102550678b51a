"""Put a dataset's bytes into its results folder. If a source fails, the earlier bytes stay."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from id3core.errors import InputError
from id3core.files import read_json, write_json
from id3core.ingest.fetch.download import Fetched, Fetcher
from id3core.ingest.fetch.sources import WantedFile


def kept_files(folder: Path) -> set[str]:
    """The names in raw/ that source.json lists."""
    with suppress(InputError, OSError):
        return {file.file for file in read_json(folder / "source.json", Fetched).files}
    return set()


def fetch_into(folder: Path, fetcher: Fetcher, wanted: Sequence[WantedFile]) -> None:
    raw, arriving = folder / "raw", folder / ".partial-raw"
    try:
        fetched = fetcher.fetch(wanted, arriving)
        # In this order, raw/ never has a file that source.json does not list.
        for name in kept_files(folder) - {file.file for file in fetched.files}:
            (raw / name).unlink(missing_ok=True)
        write_json(folder / "source.json", fetched)
        raw.mkdir(exist_ok=True)
        for file in fetched.files:
            (arriving / file.file).replace(raw / file.file)
    finally:
        shutil.rmtree(arriving, ignore_errors=True)
