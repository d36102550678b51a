"""A digest of the library code behind a script, since Snakemake watches only the script."""

import hashlib
import re
from functools import cache
from pathlib import Path

from id3core.project.bundle import PACKAGE

# Parsing every module would slow each start of Snakemake; the package imports itself in this form.
_IMPORT = re.compile(r"^\s*from id3core([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _content(path: Path) -> bytes:
    return path.read_bytes()


@cache
def _used_by(path: Path) -> set[Path]:
    """The modules that a file imports, at its top or later, and the templates beside it."""
    if path.suffix != ".py" or path == PACKAGE / "__init__.py":  # its imports are only offers
        return set()
    found, text = set(path.parent.glob("templates/*")), _content(path).decode()
    if "import_module(" in text:  # it chooses among its neighbours as it runs
        found.update(path.parent.glob("*.py"))
    for module, names in _IMPORT.findall(text):
        base = PACKAGE.joinpath(*module.split("."))
        candidates = [base.with_suffix(".py"), base / "__init__.py"]
        if base.is_dir():
            candidates += [base / f"{name}.py" for name in re.findall(r"\w+", names)]
        found.update(filter(Path.is_file, candidates))
    return found


def code_behind(script: Path) -> set[Path]:
    found, new = set(), {script}
    while new:
        found |= new
        new = {used for path in new for used in _used_by(path)} - found
    return found


@cache
def code_digest(script: Path) -> str:
    contents = sorted(map(_content, code_behind(script)))
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]
