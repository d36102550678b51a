"""What a run left on disk about one dataset."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from id3core.files import read_json
from id3core.ingest.fetch.download import Fetched, FetchedFile
from id3core.ingest.prepare.profile import Profile
from id3core.model.file import load_model
from id3core.model.model import Model
from id3core.model.option_values import Costs
from id3core.project.config import Config, Dataset
from id3core.provenance import edited_files
from id3core.report.page.tasks import TASK_WORDS, TaskWords
from id3core.report.page.verdicts import Comparison, best_learners, compare_with_baseline
from id3core.study.findings import CurvePoint, Difference, Findings, Metrics, RunFindings, ScoredOn
from id3core.study.learners import trees_among
from id3core.study.metrics import METRICS, Metric
from id3core.table.file import read_table
from id3core.table.table import Table
from id3core.wording import joined

MOST_LEARNERS_IN_FULL = 3  # more are summed up, folded and not all printed


@dataclass(frozen=True)
class DatasetResults:
    name: str
    title: str
    folder: Path
    findings: Findings
    comparisons: dict[str, Comparison]  # by learner other than the baseline
    trees: Collection[str]  # the learners that are not from outside
    profile: Profile
    sources: list[FetchedFile]
    costs: Costs | None = None
    claims_from: str | None = None
    audit_format: str = "csv"
    edited: Sequence[str] = ()  # the files that no job wrote as they are

    @classmethod
    def load(cls, results: Path, dataset: Dataset, config: Config, run: RunFindings) -> Self:
        folder = results / "datasets" / dataset.name
        findings = read_json(folder / "findings.json", Findings)
        return cls(
            name=dataset.name,
            title=dataset.title,
            folder=folder,
            findings=findings,
            comparisons=compare_with_baseline(dataset.name, findings, run),
            trees=[tree.name for tree in trees_among(config.learners_for(findings.task))],
            profile=read_json(folder / "profile.json", Profile),
            sources=read_json(folder / "source.json", Fetched).files,
            costs=dataset.costs,
            claims_from=dataset.claims_from,
            audit_format=config.audit_format,
            edited=edited_files(folder),
        )

    def read_table(self) -> Table:
        return read_table(self.folder / f"table.{self.audit_format}")

    def read_model(self, learner: str) -> Model:
        return load_model(self.folder / "models" / learner / "model.json")

    def metrics(self, learner: str, scored_on: ScoredOn = "folds") -> Metrics:
        return next(each for each in self.findings.metrics_on(scored_on) if each.learner == learner)

    def curve(self, learner: str) -> list[CurvePoint]:
        return [point for point in self.findings.curve if point.learner == learner]

    def differences(self, learner: str) -> list[Difference]:
        """From the baseline, at rising sizes."""
        return [point for point in self.findings.differences if point.learner == learner]

    def called(self, *learners: str) -> str:
        """As in "pruned tree" and "pruned and forest learners": only our own are called trees."""
        noun = "tree" if all(learner in self.trees for learner in learners) else "learner"
        return f"{joined(learners)} {noun}{'s' if len(learners) > 1 else ''}"

    @property
    def metric(self) -> Metric:
        return METRICS[self.findings.metric]

    @property
    def is_regression(self) -> bool:
        return self.findings.task == "regression"

    @property
    def words(self) -> TaskWords:
        return TASK_WORDS[self.findings.task]

    @property
    def has_only_trees(self) -> bool:
        return len(self.trees) == len(self.findings.learners)

    @property
    def baseline(self) -> str:
        return self.findings.learners[0]

    @property
    def has_many_learners(self) -> bool:
        return len(self.findings.learners) > MOST_LEARNERS_IN_FULL

    @property
    def printed(self) -> list[str]:
        """The learners whose details go on paper."""
        if not self.has_many_learners:
            return self.findings.learners
        return list(dict.fromkeys([self.baseline, best_learners(self.findings)[0].learner]))

    @property
    def is_in_time(self) -> bool:
        return bool(self.findings.periods)

    @property
    def has_leaves(self) -> bool:
        return any(point.leaves is not None for point in self.findings.curve)

    @property
    def has_test_file(self) -> bool:
        return bool(self.findings.metrics_on("test_source"))

    @property
    def used_offline_copy(self) -> bool:
        return any(file.route == "offline_copy" for file in self.sources)
