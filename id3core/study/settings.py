"""What the config asks of a study. Its defaults and meanings are in the schema."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from id3core.errors import InputError
from id3core.ingest.settings import ReadSettings
from id3core.model.option_values import Costs
from id3core.model.options import CLASS_BLIND_BINS, Options
from id3core.study.learners import Learner, OutsideLearner, trees_among
from id3core.study.metrics import DEFAULT_METRICS, METRICS, Metric
from id3core.table.table import Task


@dataclass(frozen=True)
class Protocol:
    validation_fraction: float
    folds: int
    repeats: int
    steps: int
    sizes: str | tuple[int, ...]
    samples: str
    metric: str | tuple[str, ...]  # at most one for each task
    grow_on_validation: bool

    @property
    def metrics(self) -> list[Metric]:
        names = [self.metric] if isinstance(self.metric, str) else self.metric
        return [METRICS[name] for name in names]

    def metric_for(self, task: Task) -> Metric:
        return next((each for each in self.metrics if each.task == task), DEFAULT_METRICS[task])

    def require_use_of_metric(self, tasks: Collection[Task]) -> None:
        """`tasks` are those of all datasets. A metric that judges none of them is a mistake."""
        if not any(metric.task in tasks for metric in self.metrics):
            (task,) = set(tasks)
            fitting = [name for name, metric in METRICS.items() if metric.task == task]
            raise InputError(
                f"protocol.metric is {self.metrics[0].name}, but every dataset's task is {task}. "
                f"Use {' or '.join(fitting)}."
            )


@dataclass(frozen=True)
class Learning:
    """All that a model depends on besides its rows."""

    learners: tuple[Learner, ...]  # the first is the baseline
    seed: int = 0
    bins_from: str = "training_rows"
    costs: Costs | None = None  # for scores and outside learners; a tree has them in its options

    @property
    def names(self) -> list[str]:
        return [learner.name for learner in self.learners]

    @property
    def has_outside_learners(self) -> bool:
        return any(isinstance(learner, OutsideLearner) for learner in self.learners)

    @property
    def listed_bins(self) -> Options:
        """Those of bins.csv: the first learner's that ignore the class, or else quartiles."""
        trees = trees_among(self.learners)
        blind = (tree.options for tree in trees if tree.options.numeric in CLASS_BLIND_BINS)
        first = next(blind, Options())
        return Options(numeric=first.numeric, bins=first.bins)

    def uses_listed_bins(self, options: Options) -> bool:
        is_alike = Options(numeric=options.numeric, bins=options.bins) == self.listed_bins
        return is_alike and self.bins_from == "all_rows"


@dataclass(frozen=True)
class Claim:
    says: str
    test: Literal["about", "ahead", "always_ahead", "neither_always_ahead"]
    learners: tuple[str, ...]
    accuracy: float = 0
    above: int = 0
    up_to: int | None = None

    def covers(self, size: int) -> bool:
        return size > self.above and (self.up_to is None or size <= self.up_to)


@dataclass(frozen=True, kw_only=True)
class StudySettings(Learning):
    """The content of settings.json: all that one dataset's findings depend on."""

    protocol: Protocol
    reading: ReadSettings
    claims: tuple[Claim, ...]
