from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import write_json
from id3core.ingest.prepare.profile import describe
from id3core.ingest.prepare.raw import prepare_raw, write_table
from id3core.ingest.settings import ReadSettings
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.logs import log

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    folder, settings = Path(snakemake.input.source).parent, settings_of(snakemake, ReadSettings)
    prepared = prepare_raw(folder, settings, snakemake.threads)
    log.info("%s", describe(prepared.profile))
    write_table(snakemake.output.table, prepared)
    write_json(snakemake.output.profile, prepared.profile)
