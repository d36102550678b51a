"""Under `repeats_per_job`, each job leaves its part of an outcome for `gather` to join."""

import json
from collections.abc import Sequence

import numpy as np

from id3core.files import atomic
from id3core.study.scores import Outcome, join_outcomes


def save_part(path: str, outcome: Outcome, versions: dict[str, str]) -> None:
    with atomic(path) as file:
        np.savez(file, versions=json.dumps(versions), **outcome._asdict())


def join_parts(paths: Sequence[str]) -> tuple[Outcome, dict[str, str]]:
    """Also the versions that computed the parts, which on a cluster need not be the same."""
    outcomes, versions = [], []
    for path in paths:
        with np.load(path) as part:
            outcomes.append(Outcome(part["learners"].tolist(), part["scores"], part["predicted"]))
            versions.append(json.loads(part["versions"].item()))
    joined = {name: " and ".join(sorted({each[name] for each in versions})) for name in versions[0]}
    return join_outcomes(outcomes), joined
