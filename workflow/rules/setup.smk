# Before any job: read the config, name the files, find the edited ones, and set up the terminal.
import re
import sys
from contextlib import contextmanager
from pathlib import Path

from id3core.errors import InputError, message_of
from id3core.pipeline.addresses import hide_secrets
from id3core.pipeline.edits import find_edits
from id3core.pipeline.environment import history_mark, prepare_environment
from id3core.pipeline.layers import read_layers
from id3core.pipeline.layout import Layout
from id3core.pipeline.ownership import refuse_foreign_files
from id3core.pipeline.plan import Plan
from id3core.pipeline.stale import find_stale, restore_retired
from id3core.pipeline.terminal import script_of, take_over_terminal
from id3core.project.config import check_estimators
from id3core.report.summary import run_summary

WORKFLOW = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent
RULES = [script.stem for script in WORKFLOW.glob("scripts/*.py")]


@contextmanager
def ending_on_bad_input():
    try:
        yield
    except InputError as error:
        sys.exit(f"ERROR: {message_of(error)}")


with ending_on_bad_input():
    plan = Plan(check_estimators(hide_secrets(read_layers(workflow, config))))
config = config | plan.config.as_written
prepare_environment()

DATASETS = [dataset.name for dataset in plan.config.datasets]
LEARNERS = [learner.name for learner in plan.config.learners]
RESULTS, LOGS, ROWS = plan.results, plan.logs, plan.config.audit_format
DATASET = f"{RESULTS}/datasets/{{dataset}}"
MODEL = f"{DATASET}/models/{{learner}}"

# Snakemake adds a module's `prefix` to the rules' paths, but not to those that we look at here.
prefixed = workflow.modifier.path_modifier.replace_prefix
HOME = Path(prefixed(RESULTS))
HISTORY = history_mark(HOME.as_posix())

with ending_on_bad_input():
    if workflow.is_main_process and not workflow.output_settings.dryrun:
        restore_retired(HOME, DATASETS)
    EDITS = {name: find_edits(HOME / "datasets" / name, ROWS) for name in DATASETS}
    STALE = find_stale(HOME, plan.config)
    layout = Layout(plan.config, EDITS)
    if workflow.is_main_process:  # a job would see the half-made files of others
        refuse_foreign_files(HOME, layout.made_files(), Path(prefixed(LOGS)), RULES)


def result_of_run():
    has_page = any(script_of(job.rule) == "report" for job in workflow.dag.jobs)
    return run_summary(HOME, DATASETS) if has_page else ""


if workflow.is_main_process:
    take_over_terminal(workflow, RULES, result_of_run)


wildcard_constraints:
    dataset="|".join(map(re.escape, DATASETS)),
    learner="|".join(map(re.escape, LEARNERS)),
    family="|".join(map(re.escape, plan.families)),
    part=r"\d+",
