"""A digest of the library code behind a script, since Snakemake watches only the script.

The unit is the package: a script depends on every file of the packages that it imports from, and
on the packages that those import from.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from id3core.project.bundle import PACKAGE

_IMPORT = re.compile(r"^\s*from id3core\.([\w.]+) import", re.MULTILINE)
# Every job imports these, and they import from all stages in order to describe their settings.
_SHARED = {PACKAGE, PACKAGE / "pipeline", PACKAGE / "project"}


@cache
def _packages_imported_by(file: Path) -> set[Path]:
    modules = (
        PACKAGE.joinpath(*name.split(".")) for name in _IMPORT.findall(file.read_text("utf-8"))
    )
    packages = {module if module.is_dir() else module.parent for module in modules}
    if PACKAGE / "export" in packages:  # it imports its writers by name
        packages |= {init.parent for init in PACKAGE.glob("export/**/__init__.py")}
    return packages


def packages_behind(script: Path) -> set[Path]:
    found: set[Path] = set()
    files = [script]
    while files:
        for package in _packages_imported_by(files.pop()) - found - _SHARED:
            found.add(package)
            files += package.glob("*.py")
    return found | _SHARED


@cache
def code_digest(script: Path) -> str:
    digest = hashlib.sha256()
    for package in sorted(packages_behind(script)):
        for file in sorted([*package.glob("*.py"), *package.glob("templates/*")]):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
