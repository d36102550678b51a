"""All that the paper folder is made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from id3core.files import read_json
from id3core.report.figures.metrics import either, metrics_among
from id3core.report.paper.latex import escaped
from id3core.study.findings import Findings, RunFindings
from id3core.study.metrics import Metric

PAPER = "paper"  # the folder, among the results
DOCUMENT = "id3core-preview.tex"
TITLES = "tables/titles.json"  # from the config, so that an audit can make the tables again


@dataclass(frozen=True)
class Study:
    titles: Mapping[str, str]  # by dataset, as is `found`
    found: Mapping[str, Findings]
    run: RunFindings

    @property
    def learners(self) -> list[str]:
        """The baseline first."""
        return next(iter(self.found.values())).learners

    @property
    def metrics(self) -> list[Metric]:
        return metrics_among(self.found.values())

    @property
    def metric_words(self) -> str:
        """In LaTeX."""
        return escaped(either(self.metrics))


def has_intervals(findings: Findings) -> bool:
    return findings.curve[-1].low is not None


def read_study(results: Path, titles: Mapping[str, str]) -> Study:
    found = {
        name: read_json(results / "datasets" / name / "findings.json", Findings) for name in titles
    }
    return Study(titles, found, read_json(results / "findings.json", RunFindings))
