"""Import and construct the estimator that a learner names."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from id3core.errors import InputError, did_you_mean
from id3core.study.learners import OutsideLearner, is_estimator_entry
from id3core.table.table import Task

SEEDS = 2**32  # numpy's legacy generator takes no others
KINDS: dict[Task, str] = {"classification": "classifier", "regression": "regressor"}


def build(learner: OutsideLearner, seed: int) -> Any:
    """A new estimator that is seeded, unless its params give a seed, and runs on one thread."""
    estimator = _construct(learner.estimator, learner.params)
    for path, value in params_of(estimator).items():
        name = path.rpartition("__")[2]  # the path may lead into an inner estimator
        if name == "random_state" and value is None:
            set_param(estimator, path, seed % SEEDS)
        # To scikit-learn None means one thread; to other libraries it can mean all.
        elif name == "n_jobs" and (value is not None or not learner.is_from_scikit_learn):
            set_param(estimator, path, 1)
    return estimator


def params_of(estimator: Any) -> dict[str, Any]:
    """A class that does not inherit from scikit-learn's has only its attributes."""
    return estimator.get_params() if hasattr(estimator, "get_params") else dict(vars(estimator))


def set_param(estimator: Any, path: str, value: Any) -> None:
    if hasattr(estimator, "set_params"):
        estimator.set_params(**{path: value})
    else:
        setattr(estimator, path, value)


def check(learner: OutsideLearner, needs_probabilities: bool) -> tuple[Task, ...]:
    """Refuse all that can be known to be wrong without data, and give the tasks that it suits."""
    from sklearn.base import BaseEstimator  # slow to load
    from sklearn.utils import get_tags

    if not hasattr(_import_class(learner.estimator), "fit"):
        raise InputError(f"{learner.estimator} is no estimator, as it has no method fit.")
    estimator = build(learner, seed=0)
    kind = get_tags(estimator).estimator_type if isinstance(estimator, BaseEstimator) else None
    # Some estimators, such as a stack, show their methods only once they are fitted.
    shows_methods = hasattr(estimator, "predict")
    is_untagged = kind is None and shows_methods
    tasks = tuple(task for task, wanted in KINDS.items() if kind == wanted or is_untagged)
    if not tasks:
        raise InputError(
            f"{learner.estimator} does not predict classes or numbers. Name a classifier or a "
            "regressor."
        )
    _check_grid(estimator)
    lacks_probabilities = shows_methods and not hasattr(estimator, "predict_proba")
    if needs_probabilities and "classification" in tasks and lacks_probabilities:
        raise InputError(
            f"with these params {learner.estimator} has no predict_proba, which "
            "`protocol.metric` needs. CalibratedClassifierCV can give it one."
        )
    return tasks


def _check_grid(search: Any) -> None:
    """A search names the parameters of the estimator inside it."""
    grid = getattr(search, "param_grid", None) or getattr(search, "param_distributions", None)
    if isinstance(grid, Mapping) and hasattr(search, "estimator"):
        known = params_of(search.estimator)
        for name in (name for name in grid if name not in known):
            hint = did_you_mean(name, known)
            raise InputError(f'the estimator that is searched has no parameter "{name}".{hint}')


def described(error: BaseException) -> str:
    """An error in code that is not ours, with its line if that is in the user's own folder."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_users_file(Path(frame.filename))]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())}{where}"


def is_users_file(path: Path) -> bool:
    """A source file that is neither Python's, nor an installed library's, nor id3core's."""
    others = (Path(inspect.__file__).parent, Path(__file__).parents[2])
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return path.is_file() and not is_installed and not any(map(path.is_relative_to, others))


def _construct(name: str, params: Mapping[str, Any]) -> Any:
    estimator_class = _import_class(name)
    arguments = {key: _argument(value) for key, value in params.items()}
    own = {key: value for key, value in arguments.items() if "__" not in key}
    known = inspect.signature(estimator_class).parameters
    if not any(each.kind is each.VAR_KEYWORD for each in known.values()):
        for given in (given for given in own if given not in known):
            hint = did_you_mean(given, known) or f" It takes {', '.join(known) or 'none'}."
            raise InputError(f'{name} has no parameter "{given}".{hint}')
    try:
        estimator = estimator_class(**own)
        for path in sorted(arguments.keys() - own.keys()):  # of the estimators inside it
            estimator.set_params(**{path: arguments[path]})
        if hasattr(estimator, "_parameter_constraints"):
            estimator._validate_params()  # the only public way to it is to fit
    except Exception as error:
        raise InputError(f"{name} refused its params. {described(error)}") from error
    return estimator


def _argument(value: Any) -> Any:
    if is_estimator_entry(value):
        return _construct(value["estimator"], value.get("params", {}))
    return [_argument(item) for item in value] if isinstance(value, list) else value


def _import_class(name: str) -> type:
    module_name, _, class_name = name.rpartition(".")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)  # last, so that no file there can stand in for a library
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        is_absent = isinstance(error, ModuleNotFoundError) and name.startswith(f"{error.name}.")
        raise InputError(
            f'there is no module "{module_name}". It must be installed, or in the folder that the '
            "workflow runs in."
            if is_absent
            else f'importing "{module_name}" failed. {described(error)}'
        ) from error
    found = getattr(module, class_name, None)
    if not inspect.isclass(found):
        classes = [each for each, value in vars(module).items() if inspect.isclass(value)]
        raise InputError(
            f'{module_name} has no class "{class_name}".{did_you_mean(class_name, classes)}'
        )
    return found
