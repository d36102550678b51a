"""From the bytes that a dataset's results folder keeps to its table's files."""

from pathlib import Path

from msgspec import UNSET

from id3core.errors import InputError
from id3core.files import StrPath, checksum, read_json, write_json
from id3core.ingest.fetch.download import Fetched
from id3core.ingest.prepare.dataset import Prepared, prepare
from id3core.ingest.settings import ReadSettings
from id3core.table.file import TableSpec, spec_file
from id3core.table.write import write_columns


def raw_files(folder: Path, role: str) -> dict[Path, str]:
    """Each kept file of a role, and what messages call it: a user's own file keeps its path."""
    files = {}
    for file in read_json(folder / "source.json", Fetched).files:
        if file.role == role:
            path = folder / "raw" / file.file
            own = file.route == "path" and file.member is None
            files[path] = file.source if own else str(path)
    return files


def prepare_raw(folder: Path, settings: ReadSettings, threads: int) -> Prepared:
    for file in read_json(folder / "source.json", Fetched).files:
        if checksum(path := folder / "raw" / file.file) != file.sha256:
            raise InputError(
                f"{path} does not have the checksum in source.json. Delete raw/ to fetch it again."
            )
    parts, tests = raw_files(folder, "table"), raw_files(folder, "test")
    test = next(iter(tests), None)
    return prepare(list(parts), settings, test, names=parts | tests, threads=threads)


def write_table(path: StrPath, prepared: Prepared) -> None:
    table, group, time = prepared.table, prepared.group, prepared.time
    further = [column for column in (group, time) if column and column not in table.attributes]
    write_columns(path, [*table.columns, *further])
    specs, duplicates = [column.spec for column in table.columns], prepared.profile.duplicates
    group_name, time_spec = group.name if group else None, time.spec if time else UNSET
    spec = TableSpec(specs, table.file, group_name, duplicates.handling, time_spec)
    write_json(spec_file(path), spec)


def write_test_table(path: StrPath, prepared: Prepared) -> None:
    assert prepared.test is not None
    write_columns(path, prepared.test.columns)
    write_json(spec_file(path), TableSpec([column.spec for column in prepared.test.columns]))
