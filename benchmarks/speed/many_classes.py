"""Tables with very many classes and categories."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.datasets import Dataset
from benchmarks.speed.commands import ID3CORE
from benchmarks.speed.fitting import ours
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import THREADS, Line, duration, once, within

MOST_FOR_DOUBLING = 4.5
MOST_MEGABYTES = 1000
MOST_SECONDS_TO_STOP, SECONDS_BEFORE_CTRL_C = 2, 8


def _a_class_a_category(rows: int, classes: int) -> Dataset:
    """The worst case for subsets: each test parts few categories from the rest."""
    frame, _ = generate(rows, "mixed", columns=3, classes=0, values=classes)
    random = np.random.default_rng(1)
    is_noise = random.random(rows) < 0.2
    labels = np.where(is_noise, random.integers(0, classes, rows), frame["a0"].cat.codes)
    return frame, pd.Series(labels, name="label")


def _start_fit(table: Dataset, folder: str, preset: str) -> subprocess.Popen[bytes]:
    frame, labels = table
    frame.assign(label="class " + labels.astype(str)).to_csv(Path(folder, "table.csv"), index=False)
    words = ["fit", "table.csv", "--target", "label", "--preset", preset, "--threads", str(THREADS)]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        [*ID3CORE, *words],
        cwd=folder,
        stdout=quiet,
        stderr=quiet,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    )


def many_classes() -> Iterator[Line]:
    for rows, classes in ((20_000, 200), (3000, 1000)):
        for preset in ("cart", "accurate"):
            half, whole = (
                ours(_a_class_a_category(rows, n), {"preset": preset})
                for n in (classes // 2, classes)
            )
            work = f"`{preset}`, {rows:,} rows, {classes:,} classes and categories"
            yield within(work, whole, "half as many", half, MOST_FOR_DOUBLING)

    with TemporaryDirectory() as folder:
        table = generate(200_000, "float", columns=2, classes=1000)
        _, status, usage = os.wait4(_start_fit(table, folder, "c45").pid, 0)
        if status:
            raise SystemExit("`id3core fit` failed on 1,000 classes.")
        megabytes = usage.ru_maxrss / 1024
        work = "memory of `id3core fit --preset c45`, 200k × 2, 1,000 classes"
        yield Line(work, f"{megabytes:.0f} MB", "", "", "< 1 GB", megabytes < MOST_MEGABYTES)

        fit = _start_fit(_a_class_a_category(100_000, 1000), folder, "accurate")
        time.sleep(SECONDS_BEFORE_CTRL_C)
        if fit.poll() is not None:
            raise SystemExit("`id3core fit` ended before it could be interrupted.")
        fit.send_signal(signal.SIGINT)
        seconds = once(fit.wait)
        work = "Ctrl-C in `id3core fit`, 100k rows, 1,000 classes and categories"
        yield Line(work, duration(seconds), "", "", "≤ 2 s", seconds <= MOST_SECONDS_TO_STOP)
