"""The files of a run, named from its results folder. results/README.md describes them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from id3core.pipeline.edits import MADE_BY, editable_name
from id3core.project.config import Config, Dataset

# By rule. ROWS stands for the `audit_format`, and each rule also writes provenance/RULE.json.
DATASET_FILES = {
    "download": ("raw/.fetched", "source.json"),
    "prepare": ("table.ROWS", "table.json", "profile.json", ".prepared"),
    "prepare_test": ("test.ROWS", "test.json"),
    "cut_bins": ("bins.csv",),
    "discretise": ("discretised.ROWS",),
    "split": ("splits.ROWS",),
    "evaluate": ("scores.csv", "predictions.ROWS"),
    "summarise": ("settings.json", "findings.json", "classes.csv", "confusion.csv", "trace.txt"),
    "fit": ("models/LEARNER/model.json",),
    "explain": ("models/LEARNER/rules.txt", "models/LEARNER/tree.svg"),
    "plot": ("learning_curve.png", "learning_curve.svg", "difference.svg"),
}
RUN_FILES = {
    "combine": ("summary.csv", "comparison.csv", "metrics.csv", "claims.csv"),
    "plot_overview": (
        "learning_curves.png",
        "learning_curves.svg",
        "tree_sizes.png",
        "tree_sizes.svg",
    ),
    "report": ("report.html",),
}


@dataclass(frozen=True)
class Layout:
    config: Config
    edits: Mapping[str, Mapping[str, str]]  # by dataset, what `find_edits` found

    def made_files(self, without: str | None = None) -> list[str]:
        """All that the rules make, but for the rule `without`."""
        names = [
            f"datasets/{dataset.name}/{name}"
            for dataset in self.config.datasets
            for name in self._dataset_files(dataset)
        ]
        for rule, files in RUN_FILES.items():
            names += [] if rule == without else [*files, f"provenance/{rule}.json"]
        return names

    def edited_files(self) -> list[str]:
        return [
            f"datasets/{dataset}/{editable_name(stem, self.config.audit_format)}"
            for dataset, edits in self.edits.items()
            for stem in edits
        ]

    def _dataset_files(self, dataset: Dataset) -> Iterator[str]:
        idle = {MADE_BY[stem] for stem in self.edits[dataset.name]}
        if not dataset.has_test_file:
            idle.add("prepare_test")
        for rule, files in DATASET_FILES.items():
            for name in () if rule in idle else (*files, f"provenance/{rule}.json"):
                name = name.replace("ROWS", self.config.audit_format)
                learners = self.config.learners if "LEARNER" in name else self.config.learners[:1]
                yield from (name.replace("LEARNER", learner.name) for learner in learners)
