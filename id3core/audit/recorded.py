"""What a dataset's results folder holds, read as the workflow's jobs read it."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from id3core.errors import InputError
from id3core.files import read_json
from id3core.ingest.prepare.dataset import Prepared
from id3core.ingest.prepare.raw import prepare_raw
from id3core.model.encoder import Attribute
from id3core.study.bins_file import read_bins
from id3core.study.curves import Experiment
from id3core.study.learners import Learner, OutsideLearner
from id3core.study.protocol import training_sizes
from id3core.study.score_files import read_outcome
from id3core.study.scores import Outcome
from id3core.study.settings import StudySettings
from id3core.table.file import read_table
from id3core.table.splits import Splits
from id3core.table.splits_file import read_splits
from id3core.table.table import Table
from id3core.wording import quoted


class UnknownCodeError(InputError):
    """The audit cannot go on, which says nothing against the results."""


@dataclass(frozen=True)
class Recorded:
    folder: Path
    threads: int
    configured: tuple[Learner, ...] = ()  # the learners of the auditor's config

    def per_row_file(self, stem: str) -> Path:
        """In the format of the table; if an unfinished run has left one in each, of the later."""
        tables = [
            path for end in ("csv", "parquet") if (path := self.folder / f"table.{end}").exists()
        ]
        latest = max(tables, key=lambda path: path.stat().st_mtime, default=Path("table.csv"))
        return self.folder / f"{stem}{latest.suffix}"

    def learner_folder(self, learner: str) -> Path:
        return self.folder / "models" / learner

    @cached_property
    def sizes(self) -> list[int]:
        protocol = self.settings.protocol
        return training_sizes(self.splits, protocol.steps, protocol.sizes)

    @cached_property
    def settings(self) -> StudySettings:
        settings = read_json(self.folder / "settings.json", StudySettings)
        for learner in settings.learners:
            if isinstance(learner, OutsideLearner) and not self._may_run(learner):
                raise UnknownCodeError(
                    f"the learner {quoted(learner.name)} in {self.folder} is "
                    f"{quoted(learner.estimator)}, and only a config may name code to import. "
                    "If you trust that code, give the run's config with --configfile."
                )
        return settings

    def _may_run(self, learner: OutsideLearner) -> bool:
        """Results may come from anyone, so they alone cannot name code or files to load."""
        is_plain = learner.class_names == [learner.estimator] and "memory" not in learner.params
        return learner in self.configured or (is_plain and learner.estimator in _known_estimators())

    @cached_property
    def prepared(self) -> Prepared:
        """From raw/, and not from table.csv."""
        return prepare_raw(self.folder, self.settings.reading, self.threads)

    @cached_property
    def table(self) -> Table:
        return read_table(self.per_row_file("table"))

    @cached_property
    def bins(self) -> tuple[Attribute, ...]:
        return read_bins(self.folder / "bins.csv", self.table)

    @cached_property
    def splits(self) -> Splits:
        return read_splits(self.per_row_file("splits"), len(self.table))

    @cached_property
    def experiment(self) -> Experiment:
        settings = self.settings
        return Experiment(self.table, settings, settings.protocol.grow_on_validation, self.bins)

    @cached_property
    def outcome(self) -> Outcome:
        files = self.folder / "scores.csv", self.per_row_file("predictions")
        return read_outcome(*files, self.settings.names, self.splits, self.table)


@cache
def _known_estimators() -> set[str]:
    """scikit-learn's own classifiers and regressors, by their public names."""
    from sklearn.utils import all_estimators  # slow to load

    found = all_estimators(["classifier", "regressor"])
    return {f"sklearn.{each.__module__.split('.')[1]}.{name}" for name, each in found}
