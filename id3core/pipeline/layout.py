"""The files of a run, named from its results folder. results/README.md describes them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from id3core.pipeline.edits import MADE_BY, editable_name
from id3core.project.config import Config, Dataset
from id3core.study.learners import Learner, TreeLearner

# By rule. ROWS stands for the `audit_format`, and each rule also writes provenance/RULE.json.
DATASET_FILES = {
    "download": ("raw/.fetched", "source.json"),
    "prepare": ("table.ROWS", "table.json", "profile.json", ".prepared"),
    "prepare_test": ("test.ROWS", "test.json"),
    "cut_bins": ("bins.csv",),
    "discretise": ("discretised.ROWS",),
    "split": ("splits.ROWS",),
    "gather": ("scores.csv", "predictions.ROWS"),
    "summarise": ("settings.json", "findings.json", "classes.csv", "confusion.csv", "trace.txt"),
    "plot": (
        *("learning_curve.png", "learning_curve.svg", "difference.svg"),
        *("roc.svg", "calibration.svg", "predicted.svg"),
    ),
}
# By rule, in models/LEARNER/. Their records are provenance/RULE.LEARNER.json.
LEARNER_FILES = {
    "fit": ("model.json",),
    "explain": ("rules.txt", "tree.svg"),
    "score_test": ("test_scores.json",),
}
RUN_FILES = {
    "combine": (
        *("summary.csv", "comparison.csv", "metrics.csv", "claims.csv"),
        *("ranks.csv", "pairs.csv", "findings.json"),
    ),
    "plot_overview": (
        "learning_curves.png",
        "learning_curves.svg",
        "tree_sizes.png",
        "tree_sizes.svg",
        "critical_difference.svg",
    ),
}
SWEEPS = "sweeps"  # the folder in which `plot_overview` draws each of them


def learner_files(dataset: Dataset, learner: Learner) -> list[str]:
    """Named from the dataset's folder."""
    rules = ["fit", "explain"] if isinstance(learner, TreeLearner) else []
    if dataset.has_test_file:
        rules.append("score_test")
    files = [f"models/{learner.name}/{name}" for rule in rules for name in LEARNER_FILES[rule]]
    return files + [f"provenance/{rule}.{learner.name}.json" for rule in rules]


def _with_record(rule: str, files: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    return *files[rule], f"provenance/{rule}.json"


@dataclass(frozen=True)
class Layout:
    config: Config
    edits: Mapping[str, Mapping[str, str]]  # by dataset, what `find_edits` found

    def made_files(self) -> list[str]:
        return [*self._before_page(), "report.html", "provenance/report.json"]

    def behind_page(self) -> list[str]:
        """The page links to every file, and says which were edited."""
        return [*self._before_page(), *self._edited_files()]

    def sweep_files(self, suffix: str) -> list[str]:
        return [f"{SWEEPS}/{sweep.name}.{suffix}" for sweep in self.config.sweeps]

    def _before_page(self) -> Iterator[str]:
        for dataset in self.config.datasets:
            yield from (f"datasets/{dataset.name}/{name}" for name in self._dataset_files(dataset))
        for rule in RUN_FILES:
            yield from _with_record(rule, RUN_FILES)
        yield from (*self.sweep_files("png"), *self.sweep_files("svg"))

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
        for rule in DATASET_FILES:
            if rule not in idle:
                names = _with_record(rule, DATASET_FILES)
                yield from (name.replace("ROWS", self.config.audit_format) for name in names)
        for learner in self.config.learners:
            yield from learner_files(dataset, learner)
