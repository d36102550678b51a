"""Each `evaluate` job leaves its part of a dataset's outcome for `gather` to join.

The parts are kept, so that a new learner costs no work for the others, nor one that returns.
"""

import json
from collections.abc import Sequence

import numpy as np

from id3core.files import atomic
from id3core.study.scores import Outcome, in_order


def save_part(path: str, outcome: Outcome, versions: dict[str, str]) -> None:
    with atomic(path) as file:
        np.savez(file, versions=json.dumps(versions), **outcome._asdict())


def join_parts(paths: Sequence[str], into: Outcome) -> tuple[Outcome, dict[str, str]]:
    """Also the versions that computed the parts, which on a cluster need not be the same."""
    scores = []
    versions: dict[str, set[str]] = {}
    for path in paths:
        with np.load(path) as part:
            own = part["scores"]
            learners = np.array([into.learners.index(name) for name in part["learners"]])
            own["learner"] = learners[own["learner"]]
            where = np.ix_(learners, np.unique(own["repeat"]) - 1)
            into.predicted[where] = part["predicted"]
            into.probabilities[where] = part["probabilities"]
            scores.append(own)
            for name, version in json.loads(part["versions"].item()).items():
                versions.setdefault(name, set()).add(version)
    joined = {name: " and ".join(sorted(found)) for name, found in versions.items()}
    return into._replace(scores=in_order(np.concatenate(scores))), joined
