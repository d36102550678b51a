"""What the run was made from, without the secrets and folders of whoever ran it."""

import io
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import PureWindowsPath
from typing import Any

from ruamel.yaml import YAML

from id3core.ingest.fetch.download import SOURCE_KEYS
from id3core.ingest.fetch.sources import is_url, without_secrets

PACKAGES = ("id3core", "snakemake", "numpy", "numba", "pandas", "scipy", "matplotlib")


def versions() -> dict[str, str]:
    return {name: version(name) for name in PACKAGES} | {"Python": platform.python_version()}


def public_location(location: str) -> str:
    """A URL without its login, query and fragment; a path outside the project as its file name."""
    if is_url(location):
        return without_secrets(location)
    path = PureWindowsPath(location)  # which reads both kinds of slash
    return f"…/{path.name}" if path.anchor or location.startswith(("~", "..")) else location


def public_config(config: Mapping) -> str:
    """As YAML."""
    datasets = {
        name: {key: _public(value) if key in SOURCE_KEYS else value for key, value in entry.items()}
        for name, entry in config["datasets"].items()
    }
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.representer.sort_base_mapping_type_on_output = False  # learners and labels have an order
    yaml.width = 200
    yaml.dump({**config, "datasets": datasets}, text)
    return text.getvalue()


def _public(sources: Any) -> Any:
    if isinstance(sources, Mapping):
        return {key: _public(value) for key, value in sources.items()}
    if isinstance(sources, list):
        return [_public(source) for source in sources]
    return public_location(sources) if isinstance(sources, str) else sources
