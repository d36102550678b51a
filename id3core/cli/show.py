"""`id3core show`"""

import sys
from argparse import Namespace

from id3core.cli.outputs import refuse_overwriting
from id3core.errors import InputError
from id3core.export import check_settings, export
from id3core.export.picture import png_bytes
from id3core.files import write_bytes
from id3core.model.file import load_model

FORMAT_OF_SUFFIX = {".svg": "svg", ".png": "png", ".dot": "dot", ".sql": "sql", ".py": "python"}
SETTINGS = ("dialect", "probability", "probabilities")


def run(arguments: Namespace) -> None:
    output = arguments.output
    refuse_overwriting([output], [arguments.model])
    model = load_model(arguments.model)
    settings = {name: getattr(arguments, name) for name in SETTINGS}
    format = arguments.format or _implied_format(arguments)
    check_settings(model, format, **settings)
    if format != "png":
        content = export(model, format, max_depth=arguments.max_depth, **settings).encode()
    elif output or not sys.stdout.isatty():
        content = png_bytes(model, arguments.max_depth)
    else:
        raise InputError("a PNG cannot be shown in a terminal. Give -o tree.png.")
    if output:
        write_bytes(output, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def _implied_format(arguments: Namespace) -> str:
    if arguments.output and (suffix := arguments.output.suffix.lower()) in FORMAT_OF_SUFFIX:
        return FORMAT_OF_SUFFIX[suffix]
    if arguments.dialect or arguments.probability is not None:
        return "sql"
    return "rules" if arguments.probabilities else "text"
