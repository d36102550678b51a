from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import write_text
from id3core.pipeline.job import job, settings_of
from id3core.project.config import Config
from id3core.report.page.render import render_page

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    page, config = Path(snakemake.output.page), settings_of(snakemake, Config)
    write_text(page, render_page(page.parent, config))
