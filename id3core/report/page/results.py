"""What a run left on disk about one dataset."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from id3core.files import read_json
from id3core.ingest.fetch.download import Fetched, FetchedFile
from id3core.ingest.prepare.profile import Profile
from id3core.model.file import load_model
from id3core.model.model import Model
from id3core.project.config import Dataset
from id3core.provenance import edited_files
from id3core.study.findings import CurvePoint, Difference, Findings, Metrics, ScoredOn
from id3core.table.file import read_table
from id3core.table.table import Table


@dataclass(frozen=True)
class DatasetResults:
    name: str
    title: str
    folder: Path
    findings: Findings
    profile: Profile
    sources: list[FetchedFile]
    claims_from: str | None = None
    audit_format: str = "csv"
    edited: Sequence[str] = ()  # the files that no job wrote as they are

    @classmethod
    def load(cls, results: Path, dataset: Dataset, audit_format: str) -> Self:
        folder = results / "datasets" / dataset.name
        findings = read_json(folder / "findings.json", Findings)
        profile = read_json(folder / "profile.json", Profile)
        sources = read_json(folder / "source.json", Fetched).files
        return cls(
            dataset.name,
            dataset.title,
            folder,
            findings,
            profile,
            sources,
            dataset.claims_from,
            audit_format,
            edited_files(folder),
        )

    def read_table(self) -> Table:
        return read_table(self.folder / f"table.{self.audit_format}")

    def read_model(self, learner: str) -> Model:
        return load_model(self.folder / "models" / learner / "model.json")

    def metrics(self, learner: str, scored_on: ScoredOn = "folds") -> Metrics:
        return next(each for each in self.findings.metrics_on(scored_on) if each.learner == learner)

    @property
    def most_accurate(self) -> Metrics:
        return max(self.findings.metrics_on("folds"), key=lambda record: record.accuracy)

    def curve(self, learner: str) -> list[CurvePoint]:
        return [point for point in self.findings.curve if point.learner == learner]

    def differences(self, learner: str) -> list[Difference]:
        """From the baseline, at rising sizes."""
        return [point for point in self.findings.differences if point.learner == learner]

    def comparison(self, learner: str) -> Difference:
        """The difference at full size."""
        return self.differences(learner)[-1]

    @property
    def used_offline_copy(self) -> bool:
        return any(file.route == "offline_copy" for file in self.sources)
