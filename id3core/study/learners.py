"""What a config says of a learner: one of our trees, or an estimator from outside."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from id3core.errors import InputError
from id3core.model.option_values import Costs
from id3core.model.options import Options
from id3core.table.table import Task

# It names a folder, and an audit reads it from results that may come from anyone.
Name = Annotated[str, Meta(pattern=r"^\w[^/\\]*$")]


class TreeLearner(Struct, frozen=True, tag="tree"):
    name: Name
    options: Options

    @property
    def needs_validation_rows(self) -> bool:
        return self.options.needs_validation_rows


class OutsideLearner(Struct, frozen=True, tag="outside"):
    """A classifier or regressor with scikit-learn's interface."""

    name: Name
    estimator: str  # the dotted name of its class
    params: dict[str, Any] = {}
    scale: bool = False

    @property
    def needs_validation_rows(self) -> bool:
        return False

    @property
    def class_names(self) -> list[str]:
        """Its own, and those of the estimators among its params."""
        return [self.estimator, *_inner_classes(list(self.params.values()))]

    @property
    def is_from_scikit_learn(self) -> bool:
        return all(name.startswith("sklearn.") for name in self.class_names)


Learner = TreeLearner | OutsideLearner


class LearnerEntry(NamedTuple):
    """A learner as the config has it, before any dataset's task is known."""

    name: str
    forms: dict[Task, Learner]  # for the tasks that it suits, classification first
    refusals: dict[Task, str]  # why it does not suit the other

    @property
    def first_form(self) -> Learner:
        """For whatever does not depend on the task, such as its files and its bins."""
        return next(iter(self.forms.values()))

    def on(self, task: Task) -> Learner:
        if task in self.refusals:
            raise InputError(
                f"learners.{self.name}: {self.refusals[task]} Every learner in `compare` runs on "
                "every dataset in `run`."
            )
        return self.forms[task]


class Sweep(NamedTuple):
    """Learners that differ in one option."""

    name: str
    option: str
    values: dict[str, Any]  # by learner, in the config's order; None means no limit


def is_estimator_entry(value: Any) -> bool:
    """Whether a parameter is itself an estimator, written as a learner's is."""
    return (
        isinstance(value, Mapping)
        and isinstance(value.get("estimator"), str)
        and isinstance(value.get("params", {}), Mapping)
        and value.keys() <= {"estimator", "params"}
    )


def _inner_classes(value: Any) -> Iterator[str]:
    if is_estimator_entry(value):
        yield value["estimator"]
        yield from _inner_classes(list(value.get("params", {}).values()))
    elif isinstance(value, list):
        for item in value:
            yield from _inner_classes(item)


def trees_among(learners: Iterable[Learner]) -> list[TreeLearner]:
    return [learner for learner in learners if isinstance(learner, TreeLearner)]


def with_costs(learners: Iterable[Learner], costs: Costs | None) -> tuple[Learner, ...]:
    return tuple(
        TreeLearner(each.name, replace(each.options, costs=costs))
        if isinstance(each, TreeLearner)
        else each
        for each in learners
    )


def families(learners: Iterable[Learner]) -> dict[str, tuple[Learner, ...]]:
    """The learners that are scored together, by the name of the first.

    Trees that differ only in how they are pruned share one grown tree. Any other learner is
    alone, and so is a tree that is tuned, since tuning costs far more than growing.
    """
    found: dict[str, list[Learner]] = {}
    for learner in learners:
        key = learner.name
        if isinstance(learner, TreeLearner) and not learner.options.is_tuned:
            key = repr(learner.options.unpruned())
        found.setdefault(key, []).append(learner)
    return {family[0].name: tuple(family) for family in found.values()}
