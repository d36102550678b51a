from typing import TYPE_CHECKING

from id3core.experiment.records import RUN_TABLES, write_records
from id3core.files import read_json
from id3core.project.job import job

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    findings = dict(
        zip(settings["datasets"], map(read_json, snakemake.input.findings), strict=True)
    )
    for table, (part, fields) in RUN_TABLES.items():
        rows = [{"dataset": name} | row for name, found in findings.items() for row in found[part]]
        write_records(snakemake.output[table], ("dataset", *fields.split()), rows)
