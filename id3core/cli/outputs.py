"""Keep a command from writing over its own inputs or outputs."""

from pathlib import Path

from id3core.errors import InputError


def refuse_overwriting(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    written = [output.resolve() for output in outputs if output]
    if len(set(written)) < len(written):
        raise InputError(f"{outputs[0]} is named for two outputs. Give each a file of its own.")
    for output in filter(None, outputs):
        if output.is_file() and any(p and p.exists() and output.samefile(p) for p in inputs):
            raise InputError(f"{output} is an input of this command. Write to another file.")
