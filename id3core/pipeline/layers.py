"""The config's layers, whether this workflow runs alone, by `include:` or as a `module`.

Snakemake merges configs deeply, so that nothing can be dropped, and takes the class `no` for
false. So whatever came from a file is read from that file again.
"""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from snakemake.common.configfile import load_configfile
from snakemake.utils import update_config

from id3core.project.bundle import BUNDLE, CONFIG
from id3core.project.config import Config, merge_layers
from id3core.project.merging import CHOSEN_BY
from id3core.project.schema import read_config, schema

# An unknown key that is this like one of ours is misspelt, and is not another workflow's.
MISSPELT = 0.85


def read_layers(workflow: Any, config: Mapping[str, Any]) -> Config:
    """`config` is the one that Snakemake has handed to this workflow."""
    command_line = workflow.config_settings
    # Snakemake lists the command line's files first, though they go on top.
    declared = [Path(path) for path in workflow.configfiles[len(command_line.configfiles) :]]
    files = [*declared, *command_line.configfiles]
    layers = [*map(read_config, files), dict(command_line.config)]
    is_composed = bool(declared or (config and config != command_line.overwrite_config))
    if is_composed:
        layers = _layers_behind(config, files, layers)
    return merge_layers([read_config(_base_file(Path(workflow.basedir), declared)), *layers])


def _base_file(basedir: Path, declared: list[Path]) -> Path:
    """The project's own; but if its Snakefile declares that one, it is a layer over ours."""
    candidates = (home / CONFIG for home in (Path.cwd(), basedir))
    own = next(filter(Path.is_file, candidates), None)
    return own if own and not any(map(own.samefile, declared)) else BUNDLE / CONFIG


def _layers_behind(config: Mapping[str, Any], files: list[Path], layers: list[dict]) -> list[dict]:
    """What `config` has from the layers, and on top of that what the Snakefile itself has set."""
    merged: dict[str, Any] = {}
    for layer in [*map(load_configfile, files), layers[-1]]:
        update_config(merged, layer)
    known = list(schema()["properties"])
    ours = [key for key in config if get_close_matches(str(key), known, cutoff=MISSPELT)]
    from_layers = [key for key in ours if key in merged and merged[key] == config[key]]
    top = {key: config[key] for key in ours if key not in from_layers}
    for section, chooser in CHOSEN_BY.items():
        if section in top and chooser in config:
            top[chooser] = config[chooser]
    return [*({key: layer[key] for key in from_layers if key in layer} for layer in layers), top]
