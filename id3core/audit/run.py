"""Audit a whole run, or one dataset of it."""

import logging
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from id3core.audit.compare import first_difference
from id3core.audit.recorded import Recorded
from id3core.audit.stages import AFTER_SCORES, BEFORE_SCORES, Stage, scores_stage
from id3core.errors import InputError, message_of
from id3core.files import checksum, read_json
from id3core.provenance import Provenance, provenance_file, read_provenance
from id3core.study.findings import Findings
from id3core.study.tables import write_run_tables
from id3core.wording import counted, listed

log = logging.getLogger(__name__)

# Folds are sampled once rows × attributes × learners × folds pass this, which takes some seconds.
MOST_CELLS = 100_000_000
FEWEST_FOLDS = 2
# A table is named before the JSON beside it, and the findings before what is written from them.
_NAMED_FIRST = ("table.csv", "table.parquet", "scores.csv", "findings.json", "summary.csv")


@dataclass
class Audit:
    threads: int
    regrows_all: bool = False
    differences: list[str] = field(default_factory=list)  # in the order of the stages
    checked: list[str] = field(default_factory=list)  # a line for each dataset
    _checksum: Callable[[Path], str] = field(default_factory=lambda: cache(checksum))

    def check_run(self, results: Path) -> None:
        names = read_json(provenance_file(results, "combine"), Provenance).read
        folders = [(results / name).parent for name in names]
        for folder in folders:
            self.check_dataset(folder)
        with self._stopping_at_a_bad_file():
            found = {each.name: read_json(each / "findings.json", Findings) for each in folders}
            self._compare(results, "the datasets' findings", partial(write_run_tables, found=found))
        with self._stopping_at_a_bad_file():
            if not read_json(provenance_file(results, "report"), Provenance).wrote:
                self.differences.append(f"{results / 'report.html'} was never finished.")
            self._check_checksums(results)

    def check_dataset(self, folder: Path) -> None:
        recorded = Recorded(folder, self.threads)
        if self.check_inputs(recorded):
            with self._stopping_at_a_bad_file():
                self._redo(recorded, [scores_stage(self._folds(recorded)), *AFTER_SCORES])
        with self._stopping_at_a_bad_file():
            self._check_checksums(folder)

    def check_inputs(self, recorded: Recorded) -> bool:
        """From raw/ to the splits. False if one of those files cannot even be read."""
        with self._stopping_at_a_bad_file():
            # Nothing in the folder comes before these, so only their checksums can vouch for them.
            self._check_checksums(recorded.folder, only=("source.json", "settings.json"))
            self._redo(recorded, BEFORE_SCORES)
            _ = recorded.splits
            return True
        return False

    def _folds(self, recorded: Recorded) -> list[tuple[int, int]]:
        """A sample is not seeded, so that nobody can know which folds will be looked at."""
        table, splits = recorded.table, recorded.splits
        every = list(product(range(1, len(splits.fold) + 1), range(1, splits.n_folds + 1)))
        cells = len(table) * len(table.attributes) * len(recorded.settings.learners)
        affordable = max(MOST_CELLS // cells, FEWEST_FOLDS)
        name = recorded.folder.name
        if self.regrows_all or len(every) <= affordable:
            self.checked.append(f"{name}: regrew all {counted(len(every), 'fold')}.")
            return every
        sample = sorted(random.sample(every, affordable))
        self.checked.append(
            f"{name}: regrew a random sample, {affordable} of the {len(every)} folds (repeat/fold "
            f"{listed([f'{repeat}/{fold}' for repeat, fold in sample])}). --all regrows them all."
        )
        return sample

    def _redo(self, recorded: Recorded, stages: Iterable[Stage]) -> None:
        for stage in stages:
            log.info("%s: checking against %s.", recorded.folder.name, stage.source)
            self._compare(recorded.folder, stage.source, partial(stage.make, recorded))

    def _compare(self, folder: Path, source: str, make: Callable[[Path], None]) -> None:
        with TemporaryDirectory() as temporary:
            make(scratch := Path(temporary))
            files = sorted(filter(Path.is_file, scratch.rglob("*")))
            for expected in sorted(files, key=lambda file: file.name not in _NAMED_FIRST):
                path = folder / (name := expected.relative_to(scratch).as_posix())
                if how := first_difference(path, expected):
                    self.differences.append(f"{path} does not follow from {source}: {how}.")
                self._check_checksums(folder, only=(name,))  # for the folds that are not regrown

    def _check_checksums(self, folder: Path, only: tuple[str, ...] = ()) -> None:
        """These alone cover the pictures and the page, whose bytes depend on the fonts at hand."""
        records = read_provenance(folder)
        for did in ("wrote", "read"):
            for rule, record in records.items():
                for name, sha256 in getattr(record, did).items():
                    path = folder / name
                    if (only and name not in only) or self._is_named(path):
                        continue
                    if not path.is_file():
                        self.differences.append(f"{path} is missing.")
                    elif self._checksum(path) != sha256:
                        self.differences.append(
                            f"{path} is not the file that `{rule}` {did}, by its checksum in "
                            f"{provenance_file(folder, rule)}."
                        )

    def _is_named(self, path: Path) -> bool:
        starts = tuple(f"{path}{mark}" for mark in " ,:")
        return any(difference.startswith(starts) for difference in self.differences)

    @contextmanager
    def _stopping_at_a_bad_file(self) -> Iterator[None]:
        try:
            yield
        except (InputError, FileNotFoundError) as error:
            if (message := message_of(error)) not in self.differences:
                self.differences.append(message)
