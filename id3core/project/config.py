"""Lay config files over one another, and check the result before any job starts."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import msgspec

from id3core.errors import InputError, did_you_mean
from id3core.ingest.fetch.sources import WantedFile, local_paths, wanted_files
from id3core.ingest.settings import ReadSettings
from id3core.model.options import Costs, checked_option
from id3core.project.learners import entries_of, learner_entry, sweep_of, with_estimators_checked
from id3core.project.schema import defaults, read_config, schema, typed, validate
from id3core.study.learners import Learner, LearnerEntry, Sweep
from id3core.study.settings import Claim, Learning, Protocol
from id3core.table.table import Task

# Each section, and the key that chooses which of its entries run.
CHOSEN_BY = {"datasets": "run", "learners": "compare"}
PUBLISHED = Path("results", "published")


@dataclass(frozen=True)
class Dataset:
    name: str
    title: str
    files: tuple[WantedFile, ...]
    reading: ReadSettings
    bins_from: str
    costs: Costs | None
    claims: tuple[Claim, ...]
    claims_from: str | None

    @property
    def has_test_file(self) -> bool:
        return any(file.role == "test" for file in self.files)

    @property
    def known_task(self) -> Task | None:
        """None if only the target can tell."""
        if self.reading.task == "regression":
            return "regression"
        return "classification" if self.reading.task or self.reading.relabel else None


@dataclass(frozen=True)
class Config:
    """It has only the datasets and learners that run. The schema says what each key means."""

    seed: int
    offline: bool
    results_dir: str
    data_dir: str | None
    audit_format: str
    repeats_per_job: int | None
    protocol: Protocol
    entries: tuple[LearnerEntry, ...]
    sweeps: tuple[Sweep, ...]
    datasets: tuple[Dataset, ...]
    as_written: dict  # the merged layers

    @property
    def learners(self) -> tuple[Learner, ...]:
        """As they run on classes; or on numbers, if they suit only those."""
        return tuple(entry.first_form for entry in self.entries)

    def learners_for(self, task: Task) -> tuple[Learner, ...]:
        return tuple(entry.on(task) for entry in self.entries)


def load_config(files: Iterable[Path], overrides: Mapping | None = None) -> Config:
    return merge_layers([*map(read_config, files), overrides or {}])


def merge_layers(layers: Iterable[Mapping]) -> Config:
    merged = defaults(schema())
    for layer in layers:
        merged = _overlay(merged, typed(layer, schema()))
    validate(merged)
    merged["datasets"] = _chosen(merged["datasets"], merged.pop("run", []), "datasets")
    merged["learners"], sweeps = _chosen_learners(merged["learners"], merged.pop("compare", []))
    records: dict = {
        "protocol": msgspec.convert(merged["protocol"], Protocol),
        "datasets": tuple(_dataset(*named) for named in merged["datasets"].items()),
        "entries": tuple(_learner(*named) for named in merged["learners"].items()),
        "sweeps": sweeps,
    }
    keys = {key: value for key, value in merged.items() if key != "learners"}
    config = Config(**keys | records, as_written=merged)
    _check(config)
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


def _chosen_learners(entries: dict, names: list[str] | str) -> tuple[dict, tuple[Sweep, ...]]:
    """`compare` may name a sweep, or single learners of one. Only a whole sweep is drawn."""
    plain, sweeps = _without_sweeps(entries)
    names = [names] if isinstance(names, str) else names
    swept = [sweeps[name].values if name in sweeps else [name] for name in names]
    chosen = _chosen(plain, [*chain(*swept)], "learners")
    return chosen, tuple(each for each in sweeps.values() if each.values.keys() <= chosen.keys())


def _without_sweeps(entries: dict) -> tuple[dict, dict[str, Sweep]]:
    """The entries with each sweep written out, and the sweeps."""
    plain: dict = {}
    sweeps = {}
    for name, entry in entries.items():
        with _errors_about(f"learners.{name}"):
            written_out = {name: entry}
            if sweep := sweep_of(name, entry):
                sweeps[name], written_out = sweep, entries_of(sweep, entry)
            if twice := plain.keys() & written_out.keys():
                raise InputError(f'a sweep and another entry both make "{min(twice)}".')
            plain |= written_out
    return plain, sweeps


def outside_learners_in(layer: Mapping) -> list[Learner]:
    """All that one config file defines, whether or not they run."""
    section = typed({"learners": layer.get("learners")}, schema())
    validate(section)
    entries, _ = _without_sweeps(section["learners"])
    outside = [_learner(name, entry) for name, entry in entries.items() if "estimator" in entry]
    return [form for entry in outside for form in entry.forms.values()]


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


@contextmanager
def _errors_about(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"config: {key}: {error}") from error


def _learner(name: str, entry: Mapping) -> LearnerEntry:
    with _errors_about(f"learners.{name}"):
        return learner_entry(name, entry)


def _dataset(name: str, entry: Mapping) -> Dataset:
    with _errors_about(f"datasets.{name}"):
        return Dataset(
            name,
            title=entry.get("title") or name,
            files=wanted_files(entry),
            reading=ReadSettings.of(entry),
            bins_from=entry.get("bins_from", Learning.bins_from),
            costs=checked_option("costs", entry.get("costs", {})) or None,
            claims=msgspec.convert(entry.get("claims", ()), tuple[Claim, ...]),
            claims_from=entry.get("claims_from"),
        )


def _check(config: Config) -> None:
    if Path(config.results_dir).resolve().is_relative_to(PUBLISHED.resolve()):
        raise InputError(f"config: results_dir cannot be {PUBLISHED}, which only `publish` writes.")
    for dataset in config.datasets:
        if dataset.reading.time and dataset.bins_from == "all_rows":
            raise InputError(
                f"config: datasets.{dataset.name} has `time`, so its bins cannot come from "
                "all_rows: later rows would shape the trees that they test."
            )
        own = Path(config.results_dir, "datasets", dataset.name)
        for path in local_paths(dataset.files):
            if Path(path).resolve().is_relative_to(own.resolve()):
                raise InputError(
                    f"config: datasets.{dataset.name} reads {path}, but a run replaces the files "
                    f"in {own}. Move it somewhere else."
                )
    metrics = config.protocol.metrics
    if len({metric.task for metric in metrics}) < len(metrics):
        raise InputError(
            "config: protocol.metric may list one metric for classes and one for numbers, as in "
            "[auc, rmse]."
        )
    for learner in config.learners:
        if learner.needs_validation_rows and not config.protocol.validation_fraction:
            raise InputError(
                f"config: protocol.validation_fraction is 0, but learners.{learner.name} prunes "
                "on validation rows."
            )


def check_estimators(config: Config) -> Config:
    """This imports the code that the config names, which reading the config does not.

    The result knows which tasks each estimator suits.
    """
    needs_probabilities = config.protocol.metric_for("classification").needs_probabilities
    entries = []
    for entry in config.entries:
        with _errors_about(f"learners.{entry.name}"):
            entries.append(with_estimators_checked(entry, needs_probabilities))
    checked = replace(config, entries=tuple(entries))
    _check_known_tasks(checked)
    return checked


def _check_known_tasks(config: Config) -> None:
    """The other datasets' jobs make the same checks, once their tables are read."""
    tasks = [dataset.known_task for dataset in config.datasets if dataset.known_task]
    for dataset in config.datasets:
        if dataset.known_task:
            with _errors_about(f"datasets.{dataset.name}"):
                refuse_costs_of_numbers(dataset.costs, dataset.known_task)
                config.learners_for(dataset.known_task)
    if len(tasks) == len(config.datasets):
        config.protocol.require_use_of_metric(tasks)


def refuse_costs_of_numbers(costs: Costs | None, task: Task) -> None:
    if costs and task == "regression":
        raise InputError(
            "costs is only for classes, but the target is a number. For classes, set `relabel` or "
            "`task: classification`."
        )
