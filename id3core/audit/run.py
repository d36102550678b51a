"""Audit a whole run, or one dataset of it."""

import logging
import random
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from id3core.audit.compare import first_difference
from id3core.audit.recorded import Recorded, UnknownCodeError
from id3core.audit.stages import AFTER_SCORES, BEFORE_SCORES, Stage, scores_stage
from id3core.errors import InputError, message_of
from id3core.files import checksum, read_json
from id3core.provenance import Provenance, provenance_file, read_provenance
from id3core.report.paper.study import DOCUMENT, PAPER, TITLES, read_study
from id3core.report.paper.tables import write_tables
from id3core.study.findings import Findings
from id3core.study.learners import Learner, trees_among
from id3core.study.tables import write_run_tables
from id3core.wording import counted, listed

log = logging.getLogger(__name__)

# Folds are sampled once rows × attributes × learners × folds pass this, which takes some seconds.
MOST_CELLS = 100_000_000
TREES_AN_OUTSIDE_LEARNER = 100  # its cost is unknown, so it counts as a forest
FEWEST_FOLDS = 2
# A table is named before the JSON beside it, and the findings before what is written from them.
_NAMED_FIRST = ("table.csv", "table.parquet", "scores.csv", "findings.json", "summary.csv")


@dataclass
class Audit:
    threads: int
    regrows_all: bool = False
    configured: tuple[Learner, ...] = ()  # the learners of the auditor's config
    differences: list[str] = field(default_factory=list)  # in the order of the stages
    checked: list[str] = field(default_factory=list)  # a line for each dataset
    has_sampled: bool = False
    has_stopped: bool = False  # at a file that cannot be read
    _named: set[Path] = field(default_factory=set)  # each file is named once
    _checksum: Callable[[Path], str] = field(default_factory=lambda: cache(checksum))

    def check_run(self, results: Path) -> None:
        with self._stopping_at_a_bad_file():
            names = read_json(provenance_file(results, "combine"), Provenance).read
            folders = [(results / name).parent for name in names]
            for folder in folders:
                self.check_dataset(folder)
            found = {each.name: read_json(each / "findings.json", Findings) for each in folders}
            self._compare(results, "the datasets' findings", partial(write_run_tables, found=found))
            if not read_json(provenance_file(results, "report"), Provenance).wrote:
                self._differs(results / "report.html", "was never finished")
            self._check_records(results)
            self._check_paper(results)

    def check_dataset(self, folder: Path) -> None:
        recorded = Recorded(folder, self.threads, self.configured)
        with self._stopping_at_a_bad_file():
            self._check_inputs(recorded)
            scores = scores_stage(self._folds(recorded), recorded.settings.has_outside_learners)
            self._redo(recorded, [scores, *AFTER_SCORES])
            self._check_records(folder)

    def check_inputs(self, recorded: Recorded) -> None:
        """From raw/ to the splits."""
        with self._stopping_at_a_bad_file():
            self._check_inputs(recorded)

    def _check_inputs(self, recorded: Recorded) -> None:
        # Nothing in the folder comes before these, so only their checksums can vouch for them.
        self._check_as_written(recorded.folder, {"source.json", "settings.json"})
        self._redo(recorded, BEFORE_SCORES)

    def _check_paper(self, results: Path) -> None:
        """The tables are made again. The figures and the document have only their checksums."""
        folder = results / PAPER
        record_file = provenance_file(folder, "paper")
        if not record_file.exists() and not (folder / DOCUMENT).exists():
            return
        record = read_json(record_file, Provenance)
        for name, sha256 in record.read.items():
            if not (folder / name).is_file() or self._checksum(folder / name) != sha256:
                self._differs(folder, "is from earlier findings. Run the rule `paper` again")
                return
        study = read_study(results, read_json(folder / TITLES, dict[str, str]))
        self._compare(folder, "the findings", partial(write_tables, study=study))
        self._check_as_written(folder, record.wrote)
        self.checked.append(f"{folder}: made its tables again.")

    def _folds(self, recorded: Recorded) -> list[tuple[int, int]]:
        """A sample is not seeded, so that nobody can know which folds will be looked at."""
        table, splits = recorded.table, recorded.splits
        every = list(product(range(1, len(splits.fold) + 1), range(1, splits.n_folds + 1)))
        learners = recorded.settings.learners
        n_trees = len(trees_among(learners))
        as_trees = n_trees + TREES_AN_OUTSIDE_LEARNER * (len(learners) - n_trees)
        cells = len(table) * len(table.attributes) * as_trees
        affordable = max(MOST_CELLS // cells, FEWEST_FOLDS)
        name = recorded.folder.name
        if self.regrows_all or len(every) <= affordable:
            self.checked.append(f"{name}: regrew all {counted(len(every), 'fold')}.")
            return every
        self.has_sampled = True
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

    def _compare(self, folder: Path, source: str, make: Callable[[Path], object]) -> None:
        with TemporaryDirectory() as temporary:
            make(scratch := Path(temporary))
            files = sorted(filter(Path.is_file, scratch.rglob("*")))
            for expected in sorted(files, key=lambda file: file.name not in _NAMED_FIRST):
                path = folder / (name := expected.relative_to(scratch).as_posix())
                if how := first_difference(path, expected):
                    self._differs(path, f"does not follow from {source}: {how}")
                self._check_as_written(folder, {name})  # for the folds that are not regrown

    def _check_records(self, folder: Path) -> None:
        """These alone cover the pictures and the page, whose bytes depend on the fonts at hand."""
        records = read_provenance(folder)
        self._check_as_written(folder, {name for each in records.values() for name in each.wrote})
        for rule, record in records.items():
            # The rule of an edited file is switched off, so what it once read no longer matters.
            if self._named.isdisjoint(folder / name for name in record.wrote):
                for name, sha256 in record.read.items():
                    self._check_checksum(folder / name, sha256, f"`{rule}` read")

    def _check_as_written(self, folder: Path, names: Container[str]) -> None:
        for rule, record in read_provenance(folder).items():
            for name, sha256 in record.wrote.items():
                if name in names:
                    self._check_checksum(folder / name, sha256, f"`{rule}` wrote")

    def _check_checksum(self, path: Path, sha256: str, by_whom: str) -> None:
        if not path.is_file():
            self._differs(path, "is missing")
        elif self._checksum(path) != sha256:
            self._differs(path, f"is not the file that {by_whom}, by its checksum in provenance/")

    def _differs(self, path: Path, how: str) -> None:
        if path not in self._named:
            self._named.add(path)
            self.differences.append(f"{path} {how}.")

    @contextmanager
    def _stopping_at_a_bad_file(self) -> Iterator[None]:
        try:
            yield
        except UnknownCodeError:
            raise
        except (InputError, FileNotFoundError) as error:
            self.has_stopped = True
            if (message := message_of(error)) not in self.differences:
                self.differences.append(message)
