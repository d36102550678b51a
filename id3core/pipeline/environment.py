"""Set up the process environment that the workflow's jobs inherit."""

import hashlib
import os
import shlex
import sys
from pathlib import Path

from id3core.project.bundle import PACKAGE

CACHE = Path(".cache")


def prepare_environment() -> None:
    os.environ["ID3CORE_PACKAGE"] = str(PACKAGE)  # for workflow/envs/id3core.post-deploy.sh
    if not os.access(PACKAGE, os.W_OK):
        os.environ.setdefault("NUMBA_CACHE_DIR", str(CACHE.resolve() / "numba"))
    python = Path(sys.executable)
    if shlex.quote(sys.executable) != sys.executable:
        # Snakemake does not quote this path in its commands, so have the shell find it by name.
        os.environ["PATH"] = os.pathsep.join([str(python.parent), os.environ["PATH"]])
        sys.executable = python.name


def history_mark(results: str) -> str:
    """A file that is as old as what Snakemake remembers of a results folder.

    Without .snakemake/ it would take the results for current, whatever the config now says. This
    file is then newer than they are, so they are made again.
    """
    mark = Path(".snakemake", "id3core", hashlib.sha256(results.encode()).hexdigest()[:16])
    if not mark.exists():
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return mark.as_posix()
