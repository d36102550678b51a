"""Run the workflow as a user does."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
# Empty files that only put the jobs in order.
MARKS = [
    ".kernels",
    ".parts",  # not empty, but only on the way to scores.csv and predictions.csv
    ".retired",
    ".fetched",
    ".prepared",
    ".checked-table",
    ".checked-bins",
    ".checked-splits",
    ".checked-costs",
]


def command(*arguments, root=ROOT, cores=4):
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", root / "Snakefile"]
    return [*map(str, [*snakemake, "--cores", cores, *arguments])]


def snakemake(folder, *arguments, root=ROOT, cores=4, check=True, env=None, **options):
    """Offline, unless the arguments have a --config of their own."""
    offline = [] if "--config" in arguments else ["--config", "offline=true"]
    result = subprocess.run(
        command(*offline, *arguments, root=root, cores=cores),
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(root)} | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )
    assert not check or result.returncode == 0, result.stdout
    return result


def planned(folder, *arguments, **options):
    """The jobs that would run, as "rule" or "rule dataset"."""
    output = snakemake(folder, "--dry-run", *arguments, **options).stdout
    jobs = set()
    for rule, details in re.findall(r"rule (\w+):\n((?:    .*\n)*)", output):
        dataset = re.search(r"wildcards: dataset=([^,\n]+)", details)
        jobs.add(f"{rule} {dataset[1]}" if dataset else rule)
    return jobs - {"default"}


def configure(folder, config, name="mine.yaml"):
    (folder / name).write_text(yaml.safe_dump(config, sort_keys=False))
    return "--configfile", folder / name


def contents(results, without=()):
    """Every file for people under a results folder. Leftovers of a crash count too."""
    skipped = {*MARKS, *without}
    return {
        path.relative_to(results).as_posix(): path.read_bytes()
        for path in results.rglob("*")
        if path.is_file() and not skipped & set(path.relative_to(results).parts)
    }


def differing(one, other):
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))
