"""Lay config files over one another, and choose the datasets and learners that run."""

from collections.abc import Iterable, Mapping
from itertools import chain

from id3core.errors import InputError, did_you_mean
from id3core.project.learners import entries_of, sweep_of
from id3core.project.schema import defaults, errors_about, schema, typed, validate
from id3core.study.learners import Sweep

# Each section, and the key that chooses which of its entries run.
CHOSEN_BY = {"datasets": "run", "learners": "compare"}


def merged_and_chosen(layers: Iterable[Mapping]) -> tuple[dict, tuple[Sweep, ...]]:
    """The config with only the datasets and learners that run, and the sweeps among those."""
    merged = defaults(schema())
    for layer in layers:
        merged = _overlay(merged, typed(layer, schema()))
    validate(merged)
    merged["datasets"] = _chosen(merged["datasets"], merged.pop("run", []), "datasets")
    merged["learners"], sweeps = _chosen_learners(merged["learners"], merged.pop("compare", []))
    return merged, sweeps


def _overlay(config: dict, layer: dict) -> dict:
    """A layer's datasets or learners replace their namesakes whole, and become those that run."""
    merged = config | layer
    for section in ("protocol", *CHOSEN_BY):
        if isinstance(layer.get(section), Mapping) and isinstance(config[section], Mapping):
            merged[section] = config[section] | layer[section]
            if section in CHOSEN_BY and layer[section] and CHOSEN_BY[section] not in layer:
                merged[CHOSEN_BY[section]] = list(layer[section])
    return merged


def _chosen(entries: dict, names: list[str] | str, section: str) -> dict:
    names, key = [names] if isinstance(names, str) else names, CHOSEN_BY[section]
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


def _chosen_learners(entries: dict, names: list[str] | str) -> tuple[dict, tuple[Sweep, ...]]:
    """`compare` may name a sweep, or single learners of one. Only a whole sweep is drawn."""
    plain, sweeps = without_sweeps(entries)
    names = [names] if isinstance(names, str) else names
    swept = [sweeps[name].values if name in sweeps else [name] for name in names]
    chosen = _chosen(plain, [*chain(*swept)], "learners")
    return chosen, tuple(each for each in sweeps.values() if each.values.keys() <= chosen.keys())


def without_sweeps(entries: dict) -> tuple[dict, dict[str, Sweep]]:
    """The entries with each sweep written out, and the sweeps."""
    plain: dict = {}
    sweeps = {}
    for name, entry in entries.items():
        with errors_about(f"learners.{name}"):
            written_out = {name: entry}
            if sweep := sweep_of(name, entry):
                sweeps[name], written_out = sweep, entries_of(sweep, entry)
            if twice := plain.keys() & written_out.keys():
                raise InputError(f'a sweep and another entry both make "{min(twice)}".')
            plain |= written_out
    return plain, sweeps
