from typing import TYPE_CHECKING

from id3core.files import read_json
from id3core.pipeline.job import job, settings_of
from id3core.study import tables
from id3core.study.findings import Findings

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    names, output = settings_of(snakemake, list), snakemake.output
    found = [read_json(path, Findings) for path in snakemake.input.findings]
    tables.write_by_dataset(output.summary, tables.SUMMARY, names, (each.curve for each in found))
    tables.write_by_dataset(
        output.comparison, tables.COMPARISON, names, (each.differences for each in found)
    )
    tables.write_by_dataset(output.metrics, tables.METRICS, names, (each.metrics for each in found))
    tables.write_by_dataset(output.claims, tables.CLAIMS, names, (each.claims for each in found))
