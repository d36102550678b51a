"""What each rule takes from the config: only what it uses, so that nothing else reruns it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from id3core.ingest.fetch.sources import local_paths
from id3core.model.options import CLASS_BLIND_BINS, Options
from id3core.pipeline.settings import (
    DownloadSettings,
    EvaluateSettings,
    FitSettings,
    SplitSettings,
    SummariseSettings,
)
from id3core.project.config import Config, Dataset
from id3core.study.settings import Learning, StudySettings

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

    def repeat_ranges(self) -> list[str]:
        """The first and last repeat of each of a dataset's jobs."""
        repeats = self.config.protocol.repeats
        step = self.config.repeats_per_job or repeats
        return [
            f"{first}-{min(first + step - 1, repeats)}" for first in range(1, repeats + 1, step)
        ]

    def download(self, dataset: Dataset) -> DownloadSettings:
        stats = [Path(path).stat() for path in self.local_files(dataset)]
        return DownloadSettings(dataset.files, [(each.st_size, each.st_mtime_ns) for each in stats])

    def discretise(self) -> Options:
        """The bins of the first learner that cuts without looking at the class, else quartiles."""
        for _, options in self.config.learners:
            if options.numeric in CLASS_BLIND_BINS:
                return Options(numeric=options.numeric, bins=options.bins)
        return Options()

    def split(self) -> SplitSettings:
        seed, protocol = self.config.seed, self.config.protocol
        return SplitSettings(seed, protocol.validation_fraction, protocol.folds, protocol.repeats)

    def evaluate(self, dataset: Dataset) -> EvaluateSettings:
        protocol = self.config.protocol
        return EvaluateSettings(
            self._learning(dataset), protocol.grow_on_validation, protocol.steps
        )

    def fit(self, dataset: Dataset) -> FitSettings:
        return FitSettings(self._learning(dataset), self.config.protocol.validation_fraction)

    def summarise(self, dataset: Dataset) -> SummariseSettings:
        learning, protocol = self._learning(dataset), self.config.protocol
        study = StudySettings(**vars(learning), protocol=protocol, reading=dataset.reading)
        return SummariseSettings(study, dataset.claims)

    def report(self) -> Config:
        """The config, less the keys that say where and how to run, which change no result."""
        written = {key: value for key, value in self.config.as_written.items() if key not in LOCAL}
        return replace(self.config, **LOCAL, as_written=written)

    def _learning(self, dataset: Dataset) -> Learning:
        return Learning(self.config.learners, self.config.seed, dataset.bins_from)
