from pathlib import Path
from typing import TYPE_CHECKING

from id3core.files import write_json
from id3core.ingest.fetch.download import fetch_dataset
from id3core.pipeline.environment import CACHE
from id3core.pipeline.job import job
from id3core.project.bundle import BUNDLE

if TYPE_CHECKING:
    from snakemake.script import snakemake

with job(snakemake) as settings:
    # These two are not among the settings: they decide the route to the bytes, not the bytes.
    data_dir, offline = snakemake.config["data_dir"], snakemake.config["offline"]
    record = fetch_dataset(
        settings["sources"],
        Path(snakemake.output.raw),
        cache_dir=CACHE / "downloads",
        resources_dir=BUNDLE / "resources",
        data_dir=Path(data_dir).expanduser() if data_dir else None,
        offline=offline,
    )
    write_json(snakemake.output.source, record)
