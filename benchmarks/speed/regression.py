"""Fitting regression trees through the estimator, and predicting with them."""

from collections.abc import Iterator
from functools import partial

from sklearn.tree import DecisionTreeRegressor

from benchmarks.datasets import load_numbers
from benchmarks.peers.scikit_learn import TunedRegressor, encode
from benchmarks.speed.fitting import MILLION, THRESHOLDS
from benchmarks.speed.tables import generate
from benchmarks.speed.timing import GOAL, THREADS, Line, faster, timed
from id3core import TreeRegressor

LARGE_GOAL = 5


def regression() -> Iterator[Line]:
    for name, load, goal in [
        ("1M × 20 floats", partial(generate, MILLION, "float", classes=0), LARGE_GOAL),
        ("1M × 20 categories", partial(generate, MILLION, "category", classes=0), LARGE_GOAL),
        ("abalone", partial(load_numbers, "abalone"), GOAL),
    ]:
        frame, numbers = load()
        coded = encode(frame, one_hot=False)
        ours = TreeRegressor(n_jobs=THREADS, **THRESHOLDS)
        theirs = DecisionTreeRegressor(random_state=0)
        our_fit = timed(partial(ours.fit, frame, numbers), least_runs=2)
        their_fit = timed(partial(theirs.fit, coded, numbers))
        yield faster(f"regression, unpruned, {name}", our_fit, "scikit-learn", their_fit, goal)
        our_time = timed(partial(ours.predict, frame))
        their_time = timed(partial(theirs.predict, coded))
        yield faster(f"`predict`, regression, {name}", our_time, "scikit-learn", their_time, GOAL)

    frame, numbers = load_numbers("abalone")
    our_fit = timed(partial(TreeRegressor(n_jobs=THREADS).fit, frame, numbers))
    their_fit = timed(partial(TunedRegressor().fit, encode(frame, one_hot=True), numbers))
    peer = "scikit-learn's grid search"
    yield faster("regression, `accurate`, abalone", our_fit, peer, their_fit, GOAL)
