"""What each rule takes from the config: only what it uses, so that nothing else reruns it."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from id3core.ingest.fetch.sources import local_paths
from id3core.model.options import Options
from id3core.pipeline.settings import (
    CheckSettings,
    DownloadSettings,
    EvaluateSettings,
    FitSettings,
    PlannedLearning,
    SplitSettings,
    SummariseSettings,
)
from id3core.project.config import Config, Dataset
from id3core.study.learners import Learner, LearnerEntry, families, trees_among
from id3core.study.settings import Learning

LOCAL: dict[str, Any] = {
    "data_dir": None,
    "offline": False,
    "repeats_per_job": None,
    "results_dir": "",
}


@dataclass(frozen=True)
class Plan:
    config: Config

    @property
    def results(self) -> str:
        return Path(self.config.results_dir).as_posix()

    @property
    def logs(self) -> str:
        name = re.sub(r"\W+", "-", self.results).strip("-")
        return "logs" if name == "results" else f"logs/{name}"

    def local_files(self, dataset: Dataset) -> list[str]:
        """Absent files are left to the job, whose failure need not stop the other datasets."""
        return [path for path in local_paths(dataset.files) if Path(path).is_file()]

    @cached_property
    def families(self) -> dict[str, tuple[Learner, ...]]:
        return families(self.config.learners)

    def learner(self, name: str) -> Learner:
        return next(learner for learner in self.config.learners if learner.name == name)

    def entries_of(self, learners: Iterable[Learner]) -> tuple[LearnerEntry, ...]:
        names = {learner.name for learner in learners}
        return tuple(entry for entry in self.config.entries if entry.name in names)

    def n_parts(self, dataset: Dataset) -> int:
        """How many jobs share a family's repeats."""
        repeats = 1 if dataset.reading.time else self.config.protocol.repeats
        return math.ceil(repeats / (self.config.repeats_per_job or repeats))

    def download(self, dataset: Dataset) -> DownloadSettings:
        stats = [Path(path).stat() for path in self.local_files(dataset)]
        return DownloadSettings(dataset.files, [(each.st_size, each.st_mtime_ns) for each in stats])

    def cut_bins(self) -> Options:
        return Learning(self.config.learners).listed_bins

    def uses_bins_file(self, dataset: Dataset, learners: Iterable[Learner]) -> bool:
        """Whether any of these learners uses the edges in bins.csv."""
        learning = Learning(self.config.learners, bins_from=dataset.bins_from)
        return any(learning.uses_listed_bins(tree.options) for tree in trees_among(learners))

    def check(self, dataset: Dataset, stem: str, checksum: str) -> CheckSettings:
        needs_validation = any(each.needs_validation_rows for each in self.config.learners)
        if stem == "table":
            return CheckSettings(checksum, reading=dataset.reading)
        if stem == "bins":
            are_used = self.uses_bins_file(dataset, self.config.learners)
            return CheckSettings(checksum, bins=self.cut_bins(), bins_are_used=are_used)
        return CheckSettings(checksum, needs_validation_rows=needs_validation)

    def split(self) -> SplitSettings:
        seed, protocol = self.config.seed, self.config.protocol
        return SplitSettings(
            seed, protocol.validation_fraction, protocol.folds, protocol.repeats, protocol.samples
        )

    def evaluate(self, dataset: Dataset, family: tuple[Learner, ...]) -> EvaluateSettings:
        learning, protocol = self._learning(dataset, family), self.config.protocol
        return EvaluateSettings(
            learning, protocol.grow_on_validation, protocol.steps, protocol.sizes
        )

    def fit(self, dataset: Dataset, learners: tuple[Learner, ...]) -> FitSettings:
        fraction = self.config.protocol.validation_fraction
        return FitSettings(self._learning(dataset, learners), fraction)

    def summarise(self, dataset: Dataset) -> SummariseSettings:
        learning = self._learning(dataset, self.config.learners)
        return SummariseSettings(learning, self.config.protocol, dataset.reading, dataset.claims)

    def report(self) -> Config:
        """The config, less the keys that say where and how to run, which change no result."""
        written = {key: value for key, value in self.config.as_written.items() if key not in LOCAL}
        return replace(self.config, **LOCAL, as_written=written)

    def _learning(self, dataset: Dataset, learners: tuple[Learner, ...]) -> PlannedLearning:
        entries = self.entries_of(learners)
        return PlannedLearning(entries, self.config.seed, dataset.bins_from, dataset.costs)
