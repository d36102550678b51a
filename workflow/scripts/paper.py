from pathlib import Path
from typing import TYPE_CHECKING

from id3core.pipeline.job import job, settings_of
from id3core.pipeline.ownership import sharing_folder
from id3core.report.paper.document import write_paper
from id3core.report.paper.study import PAPER, read_study

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as versions:
    titles, sweeps = settings_of(snakemake, tuple)
    results = Path(snakemake.input.across).parent
    findings = [*snakemake.input.findings, snakemake.input.across]
    with sharing_folder(results / PAPER, "paper", findings, versions) as draft:
        write_paper(draft, read_study(results, titles), sweeps)
