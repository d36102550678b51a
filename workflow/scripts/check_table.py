from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from id3core.errors import InputError
from id3core.files import checksum
from id3core.ingest.prepare.raw import prepare_raw, write_table
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.settings import CheckSettings
from id3core.provenance import read_provenance
from id3core.table.file import read_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake), TemporaryDirectory() as scratch:
    edited, reading = Path(snakemake.input.table), settings_of(snakemake, CheckSettings).reading
    write_table(Path(scratch, edited.name), prepare_raw(edited.parent, reading, snakemake.threads))
    before_edit = read_provenance(edited.parent)["prepare"].wrote
    if any(checksum(path) != before_edit.get(path.name) for path in Path(scratch).iterdir()):
        raise InputError(
            f"{edited} was edited, but the source and the config now give another table than the "
            "one that was edited. Move it away to have it made again, and then repeat the edit."
        )
    read_table(edited)
