"""Time and peak memory of each stage at ten times the rows. Each is measured in a new process."""

import ctypes
import multiprocessing
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.commands import prepare_and_write, write_table
from benchmarks.speed.fitting import MILLION, THRESHOLDS
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import THREADS, Line, duration, once, timed
from id3core import ID3Classifier
from id3core.estimator.frames import categorical, to_columns
from id3core.model.options import Options
from id3core.study.curves import Experiment
from id3core.study.learners import TreeLearner
from id3core.study.protocol import training_sizes
from id3core.study.settings import Learning
from id3core.table.splits import make_splits
from id3core.table.table import Table

# Each stage, and the rows of its smaller run.
STAGES = {
    "prepare": MILLION,
    "split": MILLION,
    "fit, categorical": MILLION,
    "fit, thresholds": MILLION // 10,
    "predict": MILLION,
    "learning curve": MILLION // 10,
}


def _work(stage: str, rows: int, folder: Path) -> Callable[[], object]:
    if stage == "prepare":
        return partial(prepare_and_write, write_table(folder, rows, "category"))
    frame, labels = generate(rows, "float" if stage == "fit, thresholds" else "category")
    tree = ID3Classifier(n_jobs=THREADS, **THRESHOLDS if stage == "fit, thresholds" else {})
    if stage.startswith("fit"):
        return partial(tree.fit, frame, labels)
    if stage == "predict":
        return partial(tree.fit(frame[:1000], labels[:1000]).predict, frame)
    columns = to_columns([series for _, series in frame.items()], list(frame))
    table = Table(categorical("label", labels), columns)
    split = partial(make_splits, table, seed=0, validation_fraction=0.1, folds=5, repeats=1)
    if stage == "split":
        return split
    learning = Learning((TreeLearner("pruned", Options(pruning="reduced_error")),))
    splits, experiment = split(), Experiment(table, learning)
    return partial(experiment.run, splits, [1], training_sizes(splits, 20), THREADS)


def _megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


def _measure(stage: str, rows: int) -> tuple[float, float]:
    """Seconds, and the peak of resident memory beyond the input. Needs Linux and glibc."""
    with TemporaryDirectory() as folder:
        _work(stage, 1000, Path(folder))()  # loads the kernels
        work = _work(stage, rows, Path(folder))
        ctypes.CDLL(None).malloc_trim(0)  # or the work would reuse freed memory unseen
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak
        before = _megabytes("VmRSS")
        first = once(work)
        memory = _megabytes("VmHWM") - before
        return min(first, timed(work)), memory


def _in_a_new_process(stage: str, rows: int) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, stage, rows).result()


def scaling() -> Iterator[Line]:
    for stage, rows in STAGES.items():
        (time, memory), (more_time, more_memory) = (
            _in_a_new_process(stage, size) for size in (rows, 10 * rows)
        )
        yield Line(
            f"{stage}, {'1M to 10M' if rows == MILLION else '100k to 1M'} rows",
            f"{duration(more_time)}, {more_memory:.0f} MB",
            f"a tenth: {duration(time)}, {memory:.0f} MB",
            f"{more_time / time:.1f}× time, {more_memory / memory:.1f}× memory",
            "≤ 13×, ≤ 11×",
            more_time <= 13 * time and more_memory <= 11 * memory,
        )
        if stage == "fit, categorical":
            used = f"{more_memory:.0f} MB"
            yield Line("memory of that 10M fit", used, "", "", "≤ 2 GB", more_memory <= 2000)
