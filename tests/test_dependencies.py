"""What the package imports is declared, and pinned."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.runs import ROOT


def imported_modules():
    for path in [*ROOT.glob("id3core/**/*.py"), *ROOT.glob("workflow/scripts/*.py")]:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


REQUIRED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
DECLARED = names(REQUIRED)


def test_the_declared_dependencies_are_those_that_are_imported():
    outside = set(imported_modules()) - {"id3core", *sys.stdlib_module_names}
    distributions = packages_distributions()
    imported = names(distributions[module][0] for module in outside)
    assert imported == DECLARED - {"pygments"}  # which is there for Snakemake


def test_each_is_pinned():
    assert names((ROOT / "requirements.txt").read_text().splitlines()) >= DECLARED


def test_the_conda_environment_has_the_same():
    environment = yaml.safe_load((ROOT / "workflow/envs/id3core.yaml").read_text())
    assert environment["dependencies"][-1]["pip"] == REQUIRED
