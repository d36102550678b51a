from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job
from id3core.study.records import RUN_TABLES, write_records

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    findings = dict(
        zip(settings["datasets"], map(read_json, snakemake.input.findings), strict=True)
    )
    for table, (part, fields) in RUN_TABLES.items():
        rows = [{"dataset": name} | row for name, found in findings.items() for row in found[part]]
        write_records(snakemake.output[table], ("dataset", *fields.split()), rows)
