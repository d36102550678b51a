"""What the run was made from, without the secrets and folders of whoever ran it."""

import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import PureWindowsPath
from typing import Any

import yaml

from id3core.ingest.fetch.sources import SOURCE_KEYS, is_url, without_secrets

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
    """The config as YAML, with every source as `public_location` gives it."""
    datasets = {
        name: {key: _public(value) if key in SOURCE_KEYS else value for key, value in entry.items()}
        for name, entry in config["datasets"].items()
    }
    shown = {**config, "datasets": datasets}
    return yaml.safe_dump(
        shown, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
    )


def _public(sources: Any) -> Any:
    if isinstance(sources, Mapping):
        return {key: _public(value) for key, value in sources.items()}
    if isinstance(sources, list):
        return [_public(source) for source in sources]
    return public_location(sources) if isinstance(sources, str) else sources
