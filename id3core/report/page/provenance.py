"""What the run was made from, without the secrets and folders of whoever ran it."""

from collections.abc import Iterable, Mapping
from pathlib import Path, PureWindowsPath

import yaml

from id3core.errors import without_secrets
from id3core.ingest.fetch.sources import is_url, with_each_text


def public_location(location: str) -> str:
    """A URL without its login, query and fragment; a path outside the project as its file name."""
    if is_url(location):
        return without_secrets(location)
    path = PureWindowsPath(location)  # which reads both kinds of slash
    return f"…/{path.name}" if path.anchor or location.startswith(("~", "..")) else location


def public_config(config: Mapping) -> str:
    """The config as YAML, with every source as `public_location` gives it."""
    datasets = {
        name: with_each_text(entry, public_location) for name, entry in config["datasets"].items()
    }
    shown = {**config, "datasets": datasets}
    return yaml.safe_dump(
        shown, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200
    )


def edits(edited_files: Iterable[str]) -> list[str]:
    meanings = {
        "table": "The results follow from the edited rows, while the notes on the columns "
        "describe the source.",
        "bins": "Trees that use the whole table's bins have its edges.",
        "splits": "Its folds take the place of the seeded ones that the method describes.",
    }
    otherwise = "What follows from it cannot be trusted."
    return [
        f"{name} was edited by hand. "
        + (otherwise if name.endswith(".json") else meanings.get(Path(name).stem, otherwise))
        for name in edited_files
    ]
