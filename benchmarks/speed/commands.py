"""Whole processes: the command line and the workflow."""

import os
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pandas as pd
import yaml

from benchmarks.speed.fitting import MILLION
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import THREADS, Line, best, duration, faster, once, run, timed, within
from id3core.ingest.prepare import raw
from id3core.ingest.prepare.dataset import Prepared, prepare
from id3core.ingest.settings import ReadSettings
from id3core.project.bundle import BUNDLE
from id3core.table.table import Column
from id3core.table.write import write_columns

ID3CORE = [sys.executable, "-m", "id3core"]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", 4]
WORKFLOW = [*SNAKEMAKE, "--snakefile", BUNDLE / "Snakefile", "--config", "offline=true"]
ONE_JOB = 'rule one:\n    output: "one.txt"\n    shell: "touch {output}"\n'

SCRIPT = """
import pickle, sys
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

table = pd.read_csv("table.csv")
X = table.drop(columns="label")
for name in X.select_dtypes(exclude="number"):
    X[name] = X[name].astype("category").cat.codes
if sys.argv[1] == "fit":
    pickle.dump(DecisionTreeClassifier().fit(X, table["label"]), open("model.pickle", "wb"))
else:
    table["prediction"] = pickle.load(open("model.pickle", "rb")).predict(X)
    table.to_csv(sys.stdout, index=False)
"""


def write_table(folder: Path, rows: int, kind: str) -> Path:
    frame, labels = generate(rows, kind)
    columns = [
        Column.categorical(str(name), series.array.codes, tuple(series.cat.categories))
        if series.dtype == "category"
        else Column.numeric(str(name), series.to_numpy())
        for name, series in frame.assign(label=labels).items()
    ]
    write_columns(folder / "table.csv", columns)
    return folder / "table.csv"


def prepare_table(path: Path) -> Prepared:
    return prepare([path], ReadSettings(target="label"), threads=THREADS)


def prepare_and_write(path: Path) -> None:
    """The work of the rule `prepare`, which always writes new files."""
    raw.write_table(Path(mkdtemp(dir=path.parent), "table.csv"), prepare_table(path))


def preparing() -> Iterator[Line]:
    for kind in ("category", "mixed", "float"):
        with TemporaryDirectory() as folder:
            path = write_table(Path(folder), MILLION, kind)
            theirs = timed(partial(pd.read_csv, path), least_runs=3)
            for name, work in (
                ("prepare", prepare_table),
                ("prepare and write", prepare_and_write),
            ):
                ours = timed(partial(work, path), least_runs=3)
                yield within(f"{name} 1M × 20, {kind} columns", ours, "`read_csv`", theirs)


def command_line() -> Iterator[Line]:
    fit = [
        "fit",
        "table.csv",
        "--target",
        "label",
        "--preset",
        "id3",
        "--no-cv",
        "-o",
        "model.json",
    ]
    for rows, kind, more in [
        (MILLION, "category", []),
        (MILLION, "mixed", ["--numeric", "threshold", "--criterion", "gini"]),
        (1000, "mixed", []),
    ]:
        with TemporaryDirectory() as name:
            folder, size = Path(name), "1M" if rows == MILLION else rows
            write_table(folder, rows, kind)
            for words, target in [
                ([*fit, *more], 3 if rows == MILLION else 2),
                (["predict", "model.json", "table.csv"], 2),
            ]:
                ours = timed(partial(run, [*ID3CORE, *words, "--threads", THREADS], folder), 2)
                theirs = timed(partial(run, [sys.executable, "-c", SCRIPT, words[0]], folder))
                work = f"`id3core {words[0]}`, {size} × 20, {kind} columns"
                yield faster(work, ours, "pandas and scikit-learn", theirs, target)
    seconds = timed(partial(run, [*ID3CORE, "--help"], Path()))
    yield Line("`id3core --help`", duration(seconds), "", "", "< 0.3 s", seconds < 0.3)


def _in_a_new_folder(
    command: list, snakefile: str | None = None, env: dict[str, str] | None = None
) -> float:
    with TemporaryDirectory() as name:
        if snakefile:
            Path(name, "Snakefile").write_text(snakefile)
        return once(lambda: run(command, Path(name), env))


def workflow() -> Iterator[Line]:
    one_job = best(lambda: _in_a_new_folder(SNAKEMAKE, ONE_JOB), least_runs=5)
    warm = best(lambda: _in_a_new_folder(WORKFLOW), least_runs=4)
    yield within("the default workflow, warm and offline", warm, "a one-job workflow", one_job, 7)
    learners = _in_a_new_folder([*WORKFLOW, "--configfile", BUNDLE / "config/learners.yaml"])
    yield within("`config/learners.yaml`", learners, "the default workflow", warm, 3)
    with TemporaryDirectory() as empty:
        caches = {"NUMBA_CACHE_DIR": f"{empty}/numba", "MPLCONFIGDIR": f"{empty}/matplotlib"}
        cold = _in_a_new_folder(WORKFLOW, env=os.environ | caches)
    more, beside = f"{duration(cold - warm)} more", f"warm {duration(warm)}"
    yield Line(
        "the default workflow's first run",
        duration(cold),
        beside,
        more,
        "≤ 25 s",
        cold - warm <= 25,
    )


def baselines() -> Iterator[Line]:
    """The slowest of our trees beside the slowest other learner, each as the only one to run."""
    config = yaml.safe_load((BUNDLE / "config/baselines.yaml").read_text())
    ours, others = dict[str, float](), dict[str, float]()
    for name, learner in config["learners"].items():
        command = [*WORKFLOW, f"compare=[{name}]", "--configfile", BUNDLE / "config/baselines.yaml"]
        (others if "estimator" in learner else ours)[name] = _in_a_new_folder(command)
    tree, other = (max(times, key=times.__getitem__) for times in (ours, others))
    work = f"`config/baselines.yaml` with only our slowest, `{tree}`"
    yield within(work, ours[tree], f"only `{other}`", others[other], 1)


def large_workflow() -> Iterator[Line]:
    with TemporaryDirectory() as name:
        shutil.move(write_table(Path(name), MILLION, "mixed"), Path(name, "large.csv"))
        dataset = "datasets={large: {source: large.csv, target: label}}"
        seconds = once(lambda: run([*WORKFLOW, dataset], Path(name)))
    work = "the workflow on 1M × 20, mixed columns: 1050 trees"
    yield Line(work, duration(seconds), "", "", "minutes", seconds < 600)
