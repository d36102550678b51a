"""How the time of each further feature grows with ten times the rows, through each interface."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.speed.commands import ID3CORE, WORKFLOW, write_table
from benchmarks.speed.fitting import MILLION
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import THREADS, Line, once, run, timed, within
from id3core import TreeClassifier, TreeRegressor

MOST = 13
Times = Iterator[tuple[str, float]]

STUDY = """
datasets: {mine: {source: table.csv, target: label, costs: {0: {1: 5}}}}
protocol: {repeats: 1, sizes: log, steps: 4, metric: auc}
learners:
  depth: {preset: cart, pruning: none, sweep: {max_depth: [4, 8]}}
  ranker: {preset: accurate, tune_for: log_loss}
  bayes: {estimator: sklearn.naive_bayes.GaussianNB}
"""


def _in_python(rows: int, folder: Path) -> Times:
    frame, labels = generate(rows, "mixed", seed=3)
    classifier = partial(TreeClassifier, n_jobs=THREADS)
    ordered = frame.assign(**{name: frame[name].cat.as_ordered() for name in list(frame)[::2]})
    ranker = classifier(tune_for="log_loss")
    yield "`tune_for: log_loss`", timed(partial(ranker.fit, frame, labels))
    yield "smoothed `predict_proba`", timed(partial(ranker.predict_proba, frame))
    yield "`costs`", timed(partial(classifier(costs={0: {1: 5}}).fit, frame, labels))
    yield "`groups`", timed(partial(classifier().fit, frame, labels, groups=np.arange(rows) // 8))
    yield "ordered categories", timed(partial(classifier().fit, ordered, labels))
    numbers = generate(rows, "mixed", classes=0, seed=3)
    yield "`TreeRegressor`", timed(partial(TreeRegressor(n_jobs=THREADS).fit, *numbers))

    # Its leaves grow with the rows.
    tree = classifier(preset="cart", pruning="none", min_samples_leaf=100).fit(frame, labels)
    for form in ("rules", "sql", "python"):
        yield f"export as `{form}`", timed(partial(tree.export, form))
    yield "`save`", timed(partial(tree.save, folder / "saved.json"))
    yield "`load`", timed(partial(TreeClassifier.load, folder / "saved.json"))


def _at_the_command_line(rows: int, folder: Path) -> Times:
    write_table(folder, rows, "mixed")
    fit = ["fit", "table.csv", "--target", "label", "-o", "model.json"]
    for name, words in {
        "`id3core fit --time`": [*fit, "--time", "a19"],
        "`id3core fit`, with its folds and sizes": fit,
        "`id3core predict --probabilities --rule`": [
            *("predict", "model.json", "table.csv", "--probabilities", "--rule")
        ],
    }.items():
        yield name, once(partial(run, [*ID3CORE, *words, "--threads", THREADS], folder))


def _in_the_workflow(rows: int, folder: Path) -> Times:
    write_table(folder, rows, "mixed")
    (folder / "study.yaml").write_text(STUDY)
    study = [*WORKFLOW, "--configfile", "study.yaml"]
    yield "a study with a sweep, an outside learner and costs", once(partial(run, study, folder))
    yield "`id3core audit` of it", once(partial(run, [*ID3CORE, "audit"], folder))
    yield "its `paper`", once(partial(run, [*study, "--", "paper"], folder))


def features() -> Iterator[Line]:
    for times_of in (_in_python, _at_the_command_line, _in_the_workflow):
        with TemporaryDirectory() as small, TemporaryDirectory() as large:
            tenth = dict(times_of(MILLION // 10, Path(small)))
            for name, seconds in times_of(MILLION, Path(large)):
                yield within(f"{name}, 1M × 20", seconds, "100k rows", tenth[name], MOST)
