# What the rules' inputs and parameters are made of.
import re
from pathlib import Path

from id3core.pipeline.digest import code_digest
from id3core.pipeline.edits import editable_name
from id3core.project.config import PUBLISHED
from id3core.provenance import installed_versions
from id3core.study.learners import trees_among
from id3core.study.outside.sources import sources_of

# The libraries that compute each kind of result. A job records them, and reruns if one changes.
TABLES = ("numpy", "pyarrow", "polars")
LIBRARIES = {
    "tables": TABLES,
    "reading": (*TABLES, "pandas", "beautifulsoup4", "python-calamine"),
    "growing": (*TABLES, "numba", "llvmlite"),
    "statistics": (*TABLES, "scipy", "scikit-learn"),
    "ranking": (*TABLES, "scipy"),
    "drawing": ("numpy", "matplotlib"),
    "page": ("numpy", "jinja2", "snakemake"),
}


def dataset_of(wildcards):
    return plan.config.datasets[DATASETS.index(wildcards.dataset)]


def learners_of(wildcards):
    """Those that a job learns with: a family, one learner, or else all."""
    if family := wildcards.get("family"):
        return plan.families[family]
    name = wildcards.get("learner")
    return (plan.learner(name),) if name else plan.config.learners


def priority_of_learners(wildcards):
    """Learners that suit only one task go first, so that a mismatch stops the run early.

    Tuned trees come next, or their long jobs would leave the other cores idle at the end.
    """
    learners = learners_of(wildcards)
    if any(each.refusals for each in plan.entries_of(learners)):
        return 2
    return int(any(tree.options.is_tuned for tree in trees_among(learners)))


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


def tracked_learning(script, settings):
    """The same for a job that learns. `settings` also takes its learners, whose code counts too."""

    def of(wildcards):
        learners = learners_of(wildcards)
        entries = plan.entries_of(learners)
        sources = sources_of(form for each in entries for form in each.forms.values())
        record = tracked(script, settings(dataset_of(wildcards), learners), "growing")(
            wildcards
        )
        record["versions"] |= installed_versions(sources.libraries)
        return record | {"own_code": sources.digest}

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
    """The table, these files, bins.csv if a tree uses its edges, and the check of any costs."""

    def of(wildcards):
        uses_bins = plan.uses_bins_file(dataset_of(wildcards), learners_of(wildcards))
        bins = ["bins"] if uses_bins else []
        inputs = checked("table", *bins, *stems)(wildcards)
        if dataset_of(wildcards).costs:
            inputs["costs_check"] = in_dataset(wildcards, ".checked-costs")
        return inputs

    return of


def all_parts(wildcards):
    parts = range(1, plan.n_parts(dataset_of(wildcards)) + 1)
    return [
        in_dataset(wildcards, f".parts/{family}.{part}.npz")
        for family in plan.families
        for part in parts
    ]


def final_model(wildcards):
    """An outside learner has no saved model, and so learns from the table."""
    if trees_among(learners_of(wildcards)):
        name = f"models/{wildcards.learner}/model.json"
        return {"model": in_dataset(wildcards, name)}
    return learned_from()(wildcards)


def all_test_scores(wildcards):
    learners = LEARNERS if dataset_of(wildcards).has_test_file else []
    return [
        in_dataset(wildcards, f"models/{name}/test_scores.json") for name in learners
    ]


def local_sources(wildcards):
    """A module's `prefix` is not for these, and Snakemake spares only absolute paths."""
    paths = [*plan.local_files(dataset_of(wildcards)), HISTORY]
    return [path if prefixed(path) == path else Path(path).absolute() for path in paths]


def in_results(names):
    return [f"{RESULTS}/{name}" for name in names]


def in_dataset(wildcards, name):
    return f"{RESULTS}/datasets/{wildcards.dataset}/{name}"
