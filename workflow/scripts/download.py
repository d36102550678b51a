from pathlib import Path
from typing import TYPE_CHECKING

from id3core.ingest.fetch.download import Fetcher
from id3core.ingest.settings import ReadSettings
from id3core.pipeline.addresses import with_secrets
from id3core.pipeline.environment import CACHE
from id3core.pipeline.job import job, settings_of
from id3core.pipeline.keep import fetch_into
from id3core.pipeline.settings import DownloadSettings
from id3core.project.bundle import BUNDLE

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake):
    # These are not among the settings, since they do not change the bytes.
    reading = ReadSettings.of(snakemake.config["datasets"][snakemake.wildcards.dataset])
    data_dir, offline = snakemake.config["data_dir"], snakemake.config["offline"]
    fetcher = Fetcher(
        cache_dir=CACHE / "downloads",
        resources_dir=BUNDLE / "resources",
        data_dir=Path(data_dir).expanduser() if data_dir else None,
        offline=offline,
    )
    wanted = with_secrets(settings_of(snakemake, DownloadSettings).files)
    fetch_into(Path(snakemake.output.source).parent, fetcher, wanted, reading)
