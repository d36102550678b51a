# What the rules' inputs, parameters and resources are made of.
import re
from pathlib import Path

from id3core.pipeline.digest import code_digest
from id3core.pipeline.edits import editable_name
from id3core.pipeline.resources import (
    memory_to_request,
    minutes_to_request,
    threads_to_request,
)
from id3core.project.config import PUBLISHED
from id3core.provenance import installed_versions

# The libraries that compute each kind of result. A job records them, and reruns if one changes.
TABLES = ("numpy", "pyarrow", "polars")
LIBRARIES = {
    "tables": TABLES,
    "reading": (*TABLES, "pandas", "beautifulsoup4", "python-calamine"),
    "growing": (*TABLES, "numba", "llvmlite"),
    "statistics": (*TABLES, "scipy", "numba"),
    "drawing": ("numpy", "matplotlib"),
    "page": ("numpy", "jinja2", "snakemake"),
}


def dataset_of(wildcards):
    return plan.config.datasets[DATASETS.index(wildcards.dataset)]


def tracked(script, settings=None, libraries=None):
    """All that a script depends on besides its input files: code, versions and settings.

    `settings` is a record, or a function from the job's dataset to one. It goes in a dict, since
    Snakemake compares only parameters of built-in types, by their repr.
    """

    def of(wildcards):
        return {
            "code": code_digest(WORKFLOW / "scripts" / f"{script}.py"),
            "versions": installed_versions(LIBRARIES[libraries] if libraries else ()),
            "settings": (
                settings(dataset_of(wildcards)) if callable(settings) else settings
            ),
        }

    return of


def unless_edited(stem):
    """The datasets for which a rule makes this file. An edited one is nobody's output."""
    names = [re.escape(name) for name in DATASETS if stem not in EDITS[name]]
    return "|".join(names) or "(?!)"


def check_of(stem):
    return lambda dataset: plan.check(dataset, stem, EDITS[dataset.name][stem])


def checked(*stems):
    """The inputs for some of table, bins and splits. An edited file comes with its check."""

    def of(wildcards):
        inputs = {stem: editable_name(stem, ROWS) for stem in stems}
        inputs["table_spec"] = "table.json"
        edited = [stem for stem in stems if stem in EDITS[wildcards.dataset]]
        inputs |= {f"{stem}_check": f".checked-{stem}" for stem in edited}
        return {key: in_dataset(wildcards, name) for key, name in inputs.items()}

    return of


def learned_from(*stems):
    """The table, these files, and bins.csv if any tree uses its edges."""

    def of(wildcards):
        bins = ["bins"] if plan.uses_bins_file(dataset_of(wildcards)) else []
        return checked("table", *bins, *stems)(wildcards)

    return of


def test_file_and_models(wildcards):
    if not dataset_of(wildcards).has_test_file:
        return {}
    return {
        "test": in_dataset(wildcards, f"test.{ROWS}"),
        "test_spec": in_dataset(wildcards, "test.json"),
        "models": [
            in_dataset(wildcards, f"models/{name}/model.json") for name in LEARNERS
        ],
        "kernels": f"{RESULTS}/.kernels",
    }


def local_sources(wildcards):
    """A module's `prefix` is not for these, and Snakemake spares only absolute paths."""
    paths = [*plan.local_files(dataset_of(wildcards)), HISTORY]
    return [path if prefixed(path) == path else Path(path).absolute() for path in paths]


def in_results(names):
    return [f"{RESULTS}/{name}" for name in names]


def in_dataset(wildcards, name):
    return f"{RESULTS}/datasets/{wildcards.dataset}/{name}"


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
