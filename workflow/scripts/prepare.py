from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import write_json
from id3core.ingest.prepare.profile import describe
from id3core.ingest.prepare.raw import prepare_raw
from id3core.ingest.settings import ReadSettings
from id3core.pipeline.job import job, log, settings_of
from id3core.table.table import save_table

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    settings = settings_of(snakemake, ReadSettings)
    prepared = prepare_raw(Path(snakemake.input.raw).parent, settings, snakemake.threads)
    log.info("%s", describe(prepared.profile))
    save_table(snakemake.output.table, prepared.table)
    save_table(snakemake.output.test, prepared.test or prepared.table.take(slice(0)))
    write_json(snakemake.output.profile, prepared.profile)
