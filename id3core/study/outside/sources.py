"""The code behind an outside learner, so that a change to it runs the learner again."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from id3core.study.learners import Learner, OutsideLearner
from id3core.study.outside.building import is_users_file

ESTIMATOR = Path(__file__).parents[2] / "estimator"


class Sources(NamedTuple):
    digest: str  # of the user's own files
    libraries: list[str]  # the installed ones that the learners or those files name


def sources_of(learners: Iterable[Learner]) -> Sources:
    """A package counts whole, along with whatever its files import."""
    outside = [learner for learner in learners if isinstance(learner, OutsideLearner)]
    packages = {name.partition(".")[0] for learner in outside for name in learner.class_names}
    return _sources_from(frozenset(packages)) if packages else Sources("", [])


@cache
def _sources_from(packages: frozenset[str]) -> Sources:
    waiting = set(packages)
    seen: set[str] = set()
    contents = []
    while waiting:
        seen.add(package := min(waiting))
        for file in _own_files(package):
            contents.append(file.read_bytes())
            waiting |= _imported_by(contents[-1])
        waiting -= seen
    if "id3core" in seen:  # a learner may build on our estimator, which no script imports
        contents += map(Path.read_bytes, sorted(ESTIMATOR.glob("*.py")))
    libraries = {library for name in seen for library in _distributions().get(name, [])}
    digest = hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]
    return Sources(digest, sorted({"scikit-learn", "scipy", *libraries} - {"id3core"}))


_distributions = cache(packages_distributions)


def _own_files(package: str) -> list[Path]:
    if package == "__main__" or not (spec := find_spec(package)):
        return []
    if folders := spec.submodule_search_locations:
        if spec.origin and not is_users_file(Path(spec.origin)):
            return []
        files = sorted(file for folder in folders for file in Path(folder).rglob("*.py"))
    else:
        files = [Path(spec.origin or "")]
    return list(filter(is_users_file, files))


def _imported_by(source: bytes) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):  # if the learner needed this file, importing would say so
        return set()
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [
        node.module
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module and not node.level
    ]
    return {name.partition(".")[0] for name in names}
