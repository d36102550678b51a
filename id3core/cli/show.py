"""`id3core show`"""

import sys
from argparse import Namespace

from id3core.cli.arguments import refuse_overwriting
from id3core.errors import InputError
from id3core.export import export
from id3core.export.picture import png_bytes
from id3core.files import write_bytes
from id3core.model.file import load_model

FORMAT_OF_SUFFIX = {".svg": "svg", ".png": "png", ".dot": "dot", ".sql": "sql", ".py": "python"}


def run(arguments: Namespace) -> None:
    output = arguments.output
    refuse_overwriting([output], [arguments.model])
    model = load_model(arguments.model)
    usual = "sql" if arguments.dialect else "text"
    format = arguments.format or FORMAT_OF_SUFFIX.get(output and output.suffix.lower(), usual)
    if format != "png":
        content = export(
            model, format, max_depth=arguments.max_depth, dialect=arguments.dialect
        ).encode()
    elif output or not sys.stdout.isatty():
        content = png_bytes(model, arguments.max_depth)
    else:
        raise InputError("a PNG cannot be shown in a terminal. Give -o tree.png.")
    if output:
        write_bytes(output, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
