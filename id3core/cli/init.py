"""`id3core init`"""

import shlex
from argparse import Namespace

from id3core.cli import say
from id3core.errors import InputError
from id3core.files import write_text
from id3core.project.bundle import BUNDLE

SNAKEFILE = """from id3core.project.bundle import BUNDLE


include: str(BUNDLE / "workflow" / "Snakefile")


rule default:
    input:
        rules.all.input,
"""


def run(arguments: Namespace) -> None:
    files = {arguments.folder / "Snakefile": SNAKEFILE}
    for path in [*BUNDLE.glob("config/*.*"), *BUNDLE.glob("profiles/*/*.yaml")]:
        files[arguments.folder / path.relative_to(BUNDLE)] = path.read_text(encoding="utf-8")
    if taken := [path for path in files if path.exists()]:
        raise InputError(f"{taken[0]} exists already, so nothing was written.")
    for path, text in files.items():
        write_text(path, text)
    say(f"Next: cd {shlex.quote(str(arguments.folder))} && snakemake --cores 4")
