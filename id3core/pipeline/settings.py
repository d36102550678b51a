"""The settings of the rules that take more than one record of the config."""

from dataclasses import dataclass, field, replace

from id3core.ingest.fetch.sources import WantedFile
from id3core.ingest.settings import ReadSettings
from id3core.model.option_values import Costs
from id3core.model.options import Options
from id3core.study.learners import LearnerEntry, with_costs
from id3core.study.settings import Claim, Learning, Protocol, StudySettings
from id3core.table.table import Task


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
class PlannedLearning:
    """Jobs are planned before any table is read, so each chooses its learners' forms itself."""

    entries: tuple[LearnerEntry, ...]
    seed: int
    bins_from: str
    costs: Costs | None

    def on(self, task: Task) -> Learning:
        learners = with_costs((entry.on(task) for entry in self.entries), self.costs)
        return Learning(learners, self.seed, self.bins_from, self.costs)


@dataclass(frozen=True)
class EvaluateSettings:
    learning: PlannedLearning
    grow_on_validation: bool
    steps: int
    sizes: str | tuple[int, ...]


@dataclass(frozen=True)
class FitSettings:
    learning: PlannedLearning
    validation_fraction: float


@dataclass(frozen=True)
class SummariseSettings:
    learning: PlannedLearning
    protocol: Protocol
    reading: ReadSettings
    claims: tuple[Claim, ...]

    def on(self, task: Task) -> StudySettings:
        return StudySettings(
            **vars(self.learning.on(task)),
            protocol=replace(self.protocol, metric=self.protocol.metric_for(task).name),
            reading=self.reading,
            claims=self.claims,
        )


@dataclass(frozen=True)
class CheckSettings:
    """Each check is given only the fields that it needs."""

    checksum: str  # of the edited file, whose time of change may be in the past
    reading: ReadSettings = field(default_factory=ReadSettings)
    bins: Options = field(default_factory=Options)
    bins_are_used: bool = False
    needs_validation_rows: bool = False
