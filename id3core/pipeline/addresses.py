"""Keep a URL's login and query out of what Snakemake stores and prints: params and the config.

The whole URL goes into an environment variable. The config keeps the public part, and after a # the
variable's name, by which the download job finds it again.
"""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from id3core.errors import without_secrets
from id3core.ingest.fetch.sources import WantedFile, is_url, with_each_text

if TYPE_CHECKING:
    from id3core.project.config import Config


def hide_secrets(config: "Config") -> "Config":
    datasets = tuple(
        replace(each, files=_with_urls(each.files, _hidden)) for each in config.datasets
    )
    entries = {
        name: with_each_text(entry, lambda text: without_secrets(text) if is_url(text) else text)
        for name, entry in config.as_written["datasets"].items()
    }
    return replace(config, datasets=datasets, as_written=config.as_written | {"datasets": entries})


def with_secrets(files: Sequence[WantedFile]) -> tuple[WantedFile, ...]:
    return _with_urls(files, lambda url: os.environ[url.partition("#")[2]] if "#" in url else url)


def _hidden(url: str) -> str:
    """The name of the variable follows the whole URL, so a new query still reruns the job."""
    if (public := without_secrets(url)) == url:
        return url
    variable = f"ID3CORE_URL_{hashlib.sha256(url.encode()).hexdigest()[:16]}"
    os.environ[variable] = url
    return f"{public}#{variable}"


def _with_urls(files: Sequence[WantedFile], change: Callable[[str], str]) -> tuple[WantedFile, ...]:
    def changed(file: WantedFile) -> WantedFile:
        sources = (
            replace(source, location=change(source.location)) if source.kind == "url" else source
            for source in file.sources
        )
        return replace(file, sources=tuple(sources))

    return tuple(map(changed, files))
