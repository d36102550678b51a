"""`id3core add`"""

import io
import re
import shlex
from argparse import Namespace
from pathlib import Path
from shutil import copymode

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from id3core.cli import say
from id3core.cli.arguments import reading_settings
from id3core.errors import InputError
from id3core.files import atomic
from id3core.ingest.prepare.dataset import describe, prepare
from id3core.project.bundle import CONFIG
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
    settings = reading_settings(arguments)
    entry = {"source": arguments.file.as_posix()} | settings
    validate({"datasets": {name: entry}})
    say(describe(prepare([arguments.file], settings, threads=arguments.threads).profile))

    text = _with_dataset(path.read_text(encoding="utf-8") if path.exists() else "", name, entry)
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")
        if path.exists():
            copymode(path, partial)
    layer = "" if path == CONFIG else f" --configfile {shlex.quote(str(path))}"
    say(f'\nAdded "{name}" to {path}. Next: snakemake --cores 4{layer}')


def _with_dataset(text: str, name: str, entry: dict) -> str:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 100
    yaml.indent(mapping=2, sequence=4, offset=2)
    config, written = yaml.load(text), io.StringIO()
    if config is None:  # nothing but comments, which the parser would drop
        config = CommentedMap()
        written.write(text.rstrip("\n") + "\n" if text else "")
    if not config.get("datasets"):
        config["datasets"] = CommentedMap()
    config["datasets"][name] = entry
    if isinstance(config.get("run"), str):
        config["run"] = [config["run"]]
    if config.get("run") is not None:
        config["run"].append(name)
    yaml.dump(config, written)
    return written.getvalue()
