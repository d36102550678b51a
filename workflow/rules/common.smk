# The config, the names of files, and the settings that each rule depends on.
import re
import sys
from contextlib import contextmanager
from pathlib import Path

from id3core.errors import InputError, message_of
from id3core.project.bundle import CONFIG
from id3core.project.config import PUBLISHED, load_config
from id3core.pipeline.addresses import hide_secrets
from id3core.pipeline.digest import code_digest
from id3core.pipeline.environment import prepare_environment
from id3core.pipeline.ownership import refuse_foreign_files
from id3core.pipeline.plan import Plan
from id3core.pipeline.resources import (
    memory_to_request,
    minutes_to_request,
    threads_to_request,
)

WORKFLOW = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent


def read_layers():
    """Snakemake's own merge is deep and could drop nothing, so the files are layered here."""
    homes = [Path.cwd(), Path(workflow.basedir), WORKFLOW.parent]
    base = next(home / CONFIG for home in homes if (home / CONFIG).is_file())
    given = workflow.config_settings
    return load_config([base, *given.configfiles], dict(given.config))


@contextmanager
def ending_on_bad_input():
    try:
        yield
    except InputError as error:
        sys.exit(f"ERROR: {message_of(error)}")


with ending_on_bad_input():
    plan = Plan(hide_secrets(read_layers()))
config = plan.config.as_written
prepare_environment()

DATASETS = [dataset.name for dataset in plan.config.datasets]
LEARNERS = [learner.name for learner in plan.config.learners]
RESULTS, LOGS, ROWS = plan.results, plan.logs, plan.config.audit_format
DATASET = f"{RESULTS}/datasets/{{dataset}}"
# Binary copies, so that no stage parses text that an earlier one has parsed.
WORK = f"{DATASET}/work"
MODEL = f"{DATASET}/models/{{learner}}"

DATASET_FILES = [
    f"{DATASET}/{name}"
    for name in (
        "raw",
        "source.json",
        f"table.{ROWS}",
        "profile.json",
        f"discretised.{ROWS}",
        "bins.csv",
        f"splits.{ROWS}",
        "settings.json",
        "scores.csv",
        f"predictions.{ROWS}",
        "classes.csv",
        "confusion.csv",
        "findings.json",
        "trace.txt",
        "learning_curve.png",
        "learning_curve.svg",
        "difference.svg",
    )
]
PAGE_FILES = [
    f"{DATASET}/{name}"
    for name in (
        "source.json",
        "profile.json",
        "findings.json",
        "learning_curve.svg",
        "difference.svg",
    )
]
MODEL_FILES = [f"{MODEL}/{name}" for name in ("model.json", "rules.txt", "tree.svg")]
RUN_FILES = [
    f"{RESULTS}/{name}"
    for name in (
        "summary.csv",
        "comparison.csv",
        "metrics.csv",
        "claims.csv",
        "learning_curves.png",
        "learning_curves.svg",
        "tree_sizes.png",
        "tree_sizes.svg",
        "report.html",
    )
]
PUBLISHED_FILES = {
    name: f"{RESULTS}/{name}"
    for name in (
        "summary.csv",
        "comparison.csv",
        "metrics.csv",
        "claims.csv",
        "learning_curves.png",
        "tree_sizes.png",
    )
} | {
    f"{name}.png": f"{RESULTS}/datasets/{name}/learning_curve.png" for name in DATASETS
}

if workflow.is_main_process:  # a job would see the half-made files of others
    with ending_on_bad_input():
        refuse_foreign_files(
            Path(RESULTS),
            expand(
                [*DATASET_FILES, *MODEL_FILES, *RUN_FILES],
                dataset=DATASETS,
                learner=LEARNERS,
            ),
            Path(LOGS),
            rules=[script.stem for script in WORKFLOW.glob("scripts/*.py")],
        )


wildcard_constraints:
    dataset="|".join(map(re.escape, DATASETS)),
    first=r"\d+",
    last=r"\d+",


def dataset_of(wildcards):
    return plan.config.datasets[DATASETS.index(wildcards.dataset)]


def tracked(script, settings=None):
    """All that a script depends on besides its input files: code, and its part of the config.

    `settings` is a record, or a function from the job's dataset to one. It goes in a dict, since
    Snakemake compares only parameters of built-in types, by their repr.
    """

    def of(wildcards):
        return {
            "code": code_digest(WORKFLOW / "scripts" / f"{script}.py"),
            "settings": (
                settings(dataset_of(wildcards)) if callable(settings) else settings
            ),
        }

    return of


def for_each_learner(name):
    return expand(f"{MODEL}/{name}", learner=LEARNERS, allow_missing=True)


def threads_by_size(wildcards, input):
    return threads_to_request(input)


def memory(per_mb, per_mb_and_thread=0):
    def of(wildcards, input, threads, attempt):
        return attempt * memory_to_request(input, per_mb + per_mb_and_thread * threads)

    return of


def minutes(per_mb):
    return lambda wildcards, input, attempt: attempt * minutes_to_request(input, per_mb)
