"""The config as records, and the checks that it must pass before any job starts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from id3core.errors import InputError
from id3core.ingest.fetch.sources import WantedFile, local_paths, wanted_files
from id3core.ingest.settings import ReadSettings
from id3core.model.option_values import Costs
from id3core.model.options import checked_option
from id3core.project.learners import learner_entry, with_estimators_checked
from id3core.project.merging import merged_and_chosen, without_sweeps
from id3core.project.schema import errors_about, read_config, schema, typed, validate
from id3core.study.learners import Learner, LearnerEntry, Sweep
from id3core.study.settings import Claim, Learning, Protocol
from id3core.table.table import Task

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
    merged, sweeps = merged_and_chosen(layers)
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


def outside_learners_in(layer: Mapping) -> list[Learner]:
    """All that one config file defines, whether or not they run."""
    section = typed({"learners": layer.get("learners")}, schema())
    validate(section)
    entries, _ = without_sweeps(section["learners"])
    outside = [_learner(name, entry) for name, entry in entries.items() if "estimator" in entry]
    return [form for entry in outside for form in entry.forms.values()]


def _learner(name: str, entry: Mapping) -> LearnerEntry:
    with errors_about(f"learners.{name}"):
        return learner_entry(name, entry)


def _dataset(name: str, entry: Mapping) -> Dataset:
    with errors_about(f"datasets.{name}"):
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
        with errors_about(f"learners.{entry.name}"):
            entries.append(with_estimators_checked(entry, needs_probabilities))
    checked = replace(config, entries=tuple(entries))
    _check_known_tasks(checked)
    return checked


def _check_known_tasks(config: Config) -> None:
    """The other datasets' jobs make the same checks, once their tables are read."""
    tasks = [dataset.known_task for dataset in config.datasets if dataset.known_task]
    for dataset in config.datasets:
        if dataset.known_task:
            with errors_about(f"datasets.{dataset.name}"):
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
