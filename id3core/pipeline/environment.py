"""Set up the process environment that the workflow's jobs inherit."""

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
