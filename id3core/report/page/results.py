"""What a run left on disk about one dataset."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from id3core.files import read_json


@dataclass(frozen=True)
class DatasetResults:
    name: str
    title: str
    bins_from: str | None
    folder: Path
    findings: Mapping
    profile: Mapping
    sources: Sequence[Mapping]

    @classmethod
    def load(cls, results: Path, name: str, entry: Mapping) -> "DatasetResults":
        folder = results / "datasets" / name
        findings, profile, source = (
            read_json(folder / f"{file}.json") for file in ("findings", "profile", "source")
        )
        title, bins_from = entry.get("title") or name, entry.get("bins_from")
        return cls(name, title, bins_from, folder, findings, profile, source["files"])

    def metrics(self, scored_on: str = "folds") -> dict[str, Mapping]:
        """By learner, the baseline first. Empty for a test file that the dataset does not have."""
        records = self.findings["metrics"]
        return {each["learner"]: each for each in records if each["scored_on"] == scored_on}

    @property
    def comparisons(self) -> dict[str, Mapping]:
        """By learner, its difference from the baseline at full size, which comes last."""
        return {point["learner"]: point for point in self.findings["differences"]}

    @property
    def used_offline_copy(self) -> bool:
        return any(file["route"] == "offline_copy" for file in self.sources)
