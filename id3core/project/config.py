"""Lay config files over one another, and check the result before any job starts."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from id3core.errors import InputError, did_you_mean
from id3core.ingest.fetch.download import local_paths
from id3core.ingest.fetch.sources import wanted_files
from id3core.model.options import resolve_options
from id3core.project.schema import defaults, read_config, schema, typed, validate

# Each section, and the key that chooses which of its entries run.
CHOSEN_BY = {"datasets": "run", "learners": "compare"}
PUBLISHED = Path("results", "published")


def load_config(files: Iterable[Path], overrides: Mapping | None = None) -> dict:
    """The merged config, with only the datasets and learners that run, in their order."""
    config = defaults(schema())
    for layer in [*map(read_config, files), overrides or {}]:
        config = _overlay(config, typed(layer, schema()))
    validate(config)
    for section, key in CHOSEN_BY.items():
        config[section] = _chosen(config[section], config.pop(key, []), section, key)
    _check_entries(config)
    if Path(config["results_dir"]).resolve().is_relative_to(PUBLISHED.resolve()):
        raise InputError(f"config: results_dir cannot be {PUBLISHED}, which only `publish` writes.")
    return config


def _overlay(config: dict, layer: dict) -> dict:
    """A layer's datasets or learners replace their namesakes whole, and become those that run."""
    merged = config | layer
    for section in ("protocol", *CHOSEN_BY):
        if isinstance(layer.get(section), Mapping) and isinstance(config[section], Mapping):
            merged[section] = config[section] | layer[section]
            if section in CHOSEN_BY and layer[section] and CHOSEN_BY[section] not in layer:
                merged[CHOSEN_BY[section]] = list(layer[section])
    return merged


def _chosen(entries: dict, names: list[str] | str, section: str, key: str) -> dict:
    names = [names] if isinstance(names, str) else names
    if not names:
        raise InputError(f"config: there are no {section} to run.")
    for name in names:
        if name not in entries:
            raise InputError(
                f'config: {key} names "{name}", but the {section} are {", ".join(entries)}.'
                + did_you_mean(name, entries)
            )
    if len({name.casefold() for name in names}) < len(names):
        raise InputError(
            f"config: two {section} to run have the same name, or differ only in case."
        )
    return {name: entries[name] for name in names}


def _check_entries(config: dict) -> None:
    for section, check in (("datasets", wanted_files), ("learners", resolve_options)):
        for name, entry in config[section].items():
            try:
                check(entry)
            except InputError as error:
                raise InputError(f"config: {section}.{name}: {error}") from error
    for name, entry in config["datasets"].items():
        own = Path(config["results_dir"], "datasets", name)
        for path in local_paths(entry):
            if Path(path).resolve().is_relative_to(own.resolve()):
                raise InputError(
                    f"config: datasets.{name} reads {path}, but a run replaces the files in {own}. "
                    "Move it somewhere else."
                )
    for name, entry in config["learners"].items():
        needs_rows = resolve_options(entry).needs_validation_rows
        if needs_rows and not config["protocol"]["validation_fraction"]:
            raise InputError(
                f"config: protocol.validation_fraction is 0, but learners.{name} prunes on "
                "validation rows."
            )
