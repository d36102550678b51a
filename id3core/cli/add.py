"""`id3core add`"""

import re
import shlex
from argparse import Namespace
from pathlib import Path

from id3core.cli import say
from id3core.cli.advice import with_flags
from id3core.cli.flags import dataset_entry
from id3core.errors import InputError
from id3core.files import write_text
from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.prepare.profile import describe
from id3core.ingest.settings import ReadSettings
from id3core.project.bundle import CONFIG
from id3core.project.editing import with_dataset
from id3core.project.schema import read_config, validate


def run(arguments: Namespace) -> None:
    path: Path = arguments.configfile or CONFIG
    if not arguments.configfile and not path.exists():
        raise InputError(f"there is no {path} here. Run `id3core init .`, or give --configfile.")
    stem = arguments.file.name.partition(".")[0]
    name = arguments.name or re.sub(r"[^\w+-]+", "_", stem).strip("_+-")[:64] or "table"
    existing = (read_config(path).get("datasets") or {}) if path.exists() else {}
    if name.casefold() in (str(other).casefold() for other in existing):
        raise InputError(f'{path} has a dataset "{name}" already. Give another with --name.')
    entry = {"source": arguments.file.as_posix()} | dataset_entry(arguments)
    validate({"datasets": {name: entry}})
    prepared = prepare([arguments.file], ReadSettings.of(entry), threads=arguments.threads)
    say(with_flags(describe(prepared.profile)))

    text = with_dataset(path.read_bytes().decode() if path.exists() else "", name, entry)
    write_text(path, text)
    layer = "" if path == CONFIG else f" --configfile {shlex.quote(str(path))}"
    say(f'\nAdded "{name}" to {path}. Next: snakemake --cores 4{layer}')
