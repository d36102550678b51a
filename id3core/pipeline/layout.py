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
}


@dataclass(frozen=True)
class Layout:
    config: Config
    edits: Mapping[str, Mapping[str, str]]  # by dataset, what `find_edits` found

    def made_files(self) -> list[str]:
        return [*self._before_page(), "report.html", "provenance/report.json"]

    def behind_page(self) -> list[str]:
        """The page links to every file, and says which were edited."""
        return [*self._before_page(), *self._edited_files()]

    def _before_page(self) -> Iterator[str]:
        for dataset in self.config.datasets:
            yield from (f"datasets/{dataset.name}/{name}" for name in self._dataset_files(dataset))
        for rule, files in RUN_FILES.items():
            yield from (*files, f"provenance/{rule}.json")

    def _edited_files(self) -> list[str]:
        return [
            f"datasets/{dataset}/{editable_name(stem, self.config.audit_format)}"
            for dataset, edits in self.edits.items()
            for stem in edits
        ]

    def _dataset_files(self, dataset: Dataset) -> Iterator[str]:
        idle = {MADE_BY[stem] for stem in self.edits[dataset.name]}
        if not dataset.has_test_file:
            idle.add("prepare_test")
        # A check that fails loses its mark, and must then run again.
        yield from (f".checked-{stem}" for stem in self.edits[dataset.name])
        for rule, files in DATASET_FILES.items():
            if rule not in idle:
                for pattern in (*files, f"provenance/{rule}.json"):
                    yield from self._filled_in(pattern)

    def _filled_in(self, pattern: str) -> list[str]:
        name = pattern.replace("ROWS", self.config.audit_format)
        if "LEARNER" not in name:
            return [name]
        return [name.replace("LEARNER", learner.name) for learner in self.config.learners]
