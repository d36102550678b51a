"""The tables of the accuracy benchmark.

`scores` is indexed by dataset and learner, and has a column for each field of a Score.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.markdown import markdown_table

FLOOR = 0.001
ACCURATE = "`accurate`"
RANKER = "`accurate` for log loss"
C50 = "C5.0"

TITLES = {
    "accuracy": "accuracy in %",
    "leaves": "leaves",
    "auc": "AUC",
    "log_loss": "log loss",
    "floored_log_loss": f"log loss floored at {FLOOR}",
}
LOSSES = ("log_loss", "floored_log_loss")


class Target(NamedTuple):
    claim: str
    is_met: bool
    figures: str


def summarise(scores: pd.DataFrame) -> pd.DataFrame:
    """A row a learner: the mean over datasets, which for leaves is geometric."""
    by_learner = scores.groupby(level=1, sort=False)
    leaves = by_learner["leaves"].agg(lambda each: np.exp(np.log(each).mean()))
    return by_learner.mean().assign(leaves=leaves)


def summary_table(scores: pd.DataFrame) -> str:
    digits = {"accuracy": 2, "leaves": 1}
    rows = [
        [learner, *(f"{means[metric]:.{digits.get(metric, 3)}f}" for metric in TITLES)]
        for learner, means in summarise(scores).iterrows()
    ]
    return markdown_table(["learner", *TITLES.values()], rows)


def _beats(means: pd.DataFrame, ours: str, metric: str, peers: Sequence[str]) -> Target:
    lower_is_better = metric in LOSSES
    best = means.loc[peers, metric].sort_values(ascending=lower_is_better).index[0]
    our_mean, their_mean = means.at[ours, metric], means.at[best, metric]
    rivals = "every peer" if len(peers) > 1 else best
    return Target(
        f"{ours} beats {rivals} in {TITLES[metric]}",
        our_mean < their_mean if lower_is_better else our_mean > their_mean,
        f"{our_mean:.3f} against {their_mean:.3f} for {best}",
    )


def targets(scores: pd.DataFrame, peers: Sequence[str]) -> list[Target]:
    means, accuracy = summarise(scores), scores["accuracy"].unstack()
    gaps = accuracy[ACCURATE] - accuracy[C50]
    leaf_ratio = means.at[ACCURATE, "leaves"] / means.at[C50, "leaves"]
    return [
        Target(
            f"{ACCURATE} is at least as accurate as {C50}",
            gaps.mean() >= 0,
            f"{gaps.mean():+.2f} points, with a standard error of {gaps.sem():.2f}",
        ),
        Target(
            f"{ACCURATE} has at most half the leaves of {C50}",
            leaf_ratio <= 0.5,
            f"{leaf_ratio:.3f} times as many",
        ),
        *(_beats(means, ACCURATE, metric, [C50]) for metric in LOSSES),
        *(_beats(means, RANKER, metric, peers) for metric in ("auc", *LOSSES)),
    ]


def target_table(all_targets: Sequence[Target]) -> str:
    rows = [
        [target.claim, "met" if target.is_met else "**missed**", target.figures]
        for target in all_targets
    ]
    return markdown_table(["target", "result", "figures"], rows)


def dataset_tables(scores: pd.DataFrame) -> str:
    cells = {
        "Accuracy in % (leaves)": "{accuracy:.1f} ({leaves:.0f})",
        "AUC": "{auc:.3f}",
        f"Log loss (floored at {FLOOR})": "{log_loss:.2f} ({floored_log_loss:.2f})",
    }
    header = ["dataset", *scores.index.unique(level=1)]
    tables = []
    for title, cell in cells.items():
        rows = [
            [name, *(cell.format_map(score) for score in learners.to_dict("records"))]
            for name, learners in scores.groupby(level=0, sort=False)
        ]
        tables.append(f"{title}:\n\n{markdown_table(header, rows)}")
    return "\n\n".join(tables)


def report(scores: pd.DataFrame, peers: Sequence[str]) -> str:
    verdicts = target_table(targets(scores, peers))
    return "\n\n".join([summary_table(scores), verdicts, dataset_tables(scores)])
