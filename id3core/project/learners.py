"""From the config's learner entries to learners. A sweep stands for several."""

import re
from collections.abc import Mapping
from typing import Any

from id3core.errors import InputError, did_you_mean
from id3core.model.options import OPTIONS, resolve_options
from id3core.project.schema import schema
from id3core.study.learners import Learner, OutsideLearner, Sweep, TreeLearner

OUTSIDE_KEYS = ("estimator", "params", "scale")


def sweep_of(name: str, entry: Mapping[str, Any]) -> Sweep | None:
    if "sweep" not in entry:
        return None
    ((option, values),) = entry["sweep"].items()
    is_outside = "estimator" in entry
    if not is_outside and option not in OPTIONS:
        raise InputError(f'there is no option "{option}" to sweep.{did_you_mean(option, OPTIONS)}')
    if option in (entry.get("params", {}) if is_outside else entry):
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
        if "estimator" in shared:
            return shared | {"params": shared.get("params", {}) | {sweep.option: value}}
        return shared | {sweep.option: value}

    return {learner: with_value(value) for learner, value in sweep.values.items()}


def learner_of(name: str, entry: Mapping[str, Any]) -> Learner:
    options = [key for key in entry if key not in OUTSIDE_KEYS]
    if "estimator" not in entry:
        if stray := [key for key in entry if key in OUTSIDE_KEYS]:
            raise InputError(f"`{stray[0]}` goes with `estimator`, which is not given.")
        return TreeLearner(name, resolve_options(entry))
    if options:
        raise InputError(
            f"`{options[0]}` is an option of id3core's trees. An estimator's go under `params`."
        )
    return OutsideLearner(name, **entry)
