"""The settings of the rules that take more than one record of the config."""

from dataclasses import dataclass

from id3core.ingest.fetch.sources import WantedFile
from id3core.study.settings import Claim, Learning, StudySettings


@dataclass(frozen=True)
class DownloadSettings:
    files: tuple[WantedFile, ...]
    # Of local files, as Snakemake alone would miss one that is replaced by an older one.
    sizes_and_times: list[tuple[int, int]]


@dataclass(frozen=True)
class SplitSettings:
    seed: int
    validation_fraction: float
    folds: int
    repeats: int


@dataclass(frozen=True)
class EvaluateSettings:
    learning: Learning
    grow_on_validation: bool
    steps: int


@dataclass(frozen=True)
class FitSettings:
    learning: Learning
    validation_fraction: float


@dataclass(frozen=True)
class SummariseSettings:
    study: StudySettings
    claims: tuple[Claim, ...]
