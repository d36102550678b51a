"""The settings of the rules that take more than one record of the config."""

from dataclasses import dataclass, field

from id3core.ingest.fetch.sources import WantedFile
from id3core.ingest.settings import ReadSettings
from id3core.model.options import Options
from id3core.study.settings import Learning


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
    samples: str


@dataclass(frozen=True)
class EvaluateSettings:
    learning: Learning
    grow_on_validation: bool
    steps: int
    sizes: str | tuple[int, ...]


@dataclass(frozen=True)
class FitSettings:
    learning: Learning
    validation_fraction: float


@dataclass(frozen=True)
class CheckSettings:
    """Each check is given only the fields that it needs."""

    checksum: str  # of the edited file, whose time of change may be in the past
    reading: ReadSettings = field(default_factory=ReadSettings)
    bins: Options = field(default_factory=Options)
    bins_are_used: bool = False
    needs_validation_rows: bool = False
