"""From the config's learner entries to learners. A sweep stands for several."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from id3core.errors import InputError, did_you_mean
from id3core.model.options import OPTIONS, SQUARED_ERROR, resolve_options
from id3core.project.schema import schema
from id3core.study.learners import Learner, LearnerEntry, OutsideLearner, Sweep, TreeLearner
from id3core.study.outside.building import KINDS, check
from id3core.table.table import Task

OUTSIDE_KEYS = ("estimator", "params", "scale", "regression")
TASKS: tuple[Task, ...] = get_args(Task)
_UNSUITED: dict[Task, str] = {
    "classification": "{} is a regressor, but the target has classes. If its numbers are "
    "measurements, give the dataset `task: regression`.",
    "regression": "{} is a classifier, but the target is a number. Give the learner a regressor "
    "too, as `regression: {{estimator: ...}}`.",
}


def sweep_of(name: str, entry: Mapping[str, Any]) -> Sweep | None:
    if "sweep" not in entry:
        return None
    ((option, values),) = entry["sweep"].items()
    is_outside = "estimator" in entry
    if not is_outside and option not in OPTIONS:
        raise InputError(f'there is no option "{option}" to sweep.{did_you_mean(option, OPTIONS)}')
    params = entry.get("params", {}) | entry.get("regression", {}).get("params", {})
    if option in (params if is_outside else entry):
        raise InputError(f"{option} is both set and swept. Keep one of the two.")
    named = {f"{name}-{_spelled(value)}": value for value in values}
    if len(named) < len(values):
        raise InputError(f"the sweep lists a value of {option} twice.")
    rule = schema()["properties"]["learners"]["propertyNames"]
    for learner in named:
        if not re.match(rule["pattern"], learner):
            raise InputError(f'the sweep would make the learner "{learner}". {rule["description"]}')
    return Sweep(name, option, named)


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return "-".join(map(_spelled, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def entries_of(sweep: Sweep, entry: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """By learner, the entry that would have made it without the sweep."""
    shared = {key: value for key, value in entry.items() if key != "sweep"}

    def with_value(value: Any) -> dict[str, Any]:
        if "estimator" not in shared:
            return shared | {sweep.option: value}
        swept = _with_param(shared, sweep.option, value)
        if "params" in shared.get("regression", {}):
            swept["regression"] = _with_param(shared["regression"], sweep.option, value)
        return swept

    return {learner: with_value(value) for learner, value in sweep.values.items()}


def _with_param(entry: dict[str, Any], name: str, value: Any) -> dict[str, Any]:
    return entry | {"params": entry.get("params", {}) | {name: value}}


def learner_entry(name: str, entry: Mapping[str, Any]) -> LearnerEntry:
    """It is an error only if it suits neither task."""
    found = LearnerEntry(name, {}, {})
    for task in TASKS:
        try:
            found.forms[task] = learner_of(name, entry, task)
        except InputError as error:
            found.refusals[task] = str(error)
    if not found.forms:
        is_for_numbers = entry.get("criterion") == SQUARED_ERROR
        raise InputError(found.refusals["regression" if is_for_numbers else "classification"])
    return found


def learner_of(name: str, entry: Mapping[str, Any], task: Task = "classification") -> Learner:
    options = [key for key in entry if key not in OUTSIDE_KEYS]
    if "estimator" not in entry:
        if stray := [key for key in entry if key in OUTSIDE_KEYS]:
            raise InputError(f"`{stray[0]}` goes with `estimator`, which is not given.")
        return TreeLearner(name, resolve_options(entry, task=task))
    if options:
        raise InputError(
            f"`{options[0]}` is an option of id3core's trees. An estimator's go under `params`."
        )
    keys = dict(entry)
    for_regression = keys.pop("regression", {})
    return OutsideLearner(name, **(keys | for_regression if task == "regression" else keys))


def with_estimators_checked(entry: LearnerEntry, needs_probabilities: bool) -> LearnerEntry:
    """An estimator's task is known only once its code is imported."""
    checked = LearnerEntry(entry.name, {}, dict(entry.refusals))
    has_two_estimators = entry.forms.get("regression") != entry.forms.get("classification")
    for task, form in entry.forms.items():
        is_for_classes = task == "classification"
        must_rank = needs_probabilities and is_for_classes
        if isinstance(form, TreeLearner) or task in check(form, must_rank):
            checked.forms[task] = form
        elif has_two_estimators:
            key = "estimator" if is_for_classes else "regression.estimator"
            raise InputError(f"`{key}` must be a {KINDS[task]}, and {form.estimator} is not.")
        else:
            checked.refusals[task] = _UNSUITED[task].format(form.estimator)
    return checked
