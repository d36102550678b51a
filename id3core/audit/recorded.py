"""What a dataset's results folder holds, read as the workflow's jobs read it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from id3core.files import read_json
from id3core.ingest.prepare.dataset import Prepared
from id3core.ingest.prepare.raw import prepare_raw
from id3core.model.encoder import Attribute
from id3core.study.bins_file import read_bins
from id3core.study.curves import Experiment
from id3core.study.score_files import read_outcome
from id3core.study.scores import Outcome
from id3core.study.settings import StudySettings
from id3core.table.file import read_table
from id3core.table.splits import Splits
from id3core.table.splits_file import read_splits
from id3core.table.table import Table


@dataclass(frozen=True)
class Recorded:
    folder: Path
    threads: int

    def per_row_file(self, stem: str) -> Path:
        """In the format of the table; if an unfinished run has left one in each, of the later."""
        tables = [
            path for end in ("csv", "parquet") if (path := self.folder / f"table.{end}").exists()
        ]
        latest = max(tables, key=lambda path: path.stat().st_mtime, default=Path("table.csv"))
        return self.folder / f"{stem}{latest.suffix}"

    def model_file(self, learner: str) -> Path:
        return self.folder / "models" / learner / "model.json"

    @cached_property
    def settings(self) -> StudySettings:
        return read_json(self.folder / "settings.json", StudySettings)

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
        return read_outcome(*files, self.settings.names, self.splits, self.table.target)
