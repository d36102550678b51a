"""The options that need classes, and so are refused in regression."""

from collections.abc import Callable, Mapping
from typing import Any

from id3core.tree.criteria import CRITERIA, VARIANCE

OPTIONS_FOR_CLASSES = ("confidence", "class_weight", "costs", "tune_for")
VALUES_FOR_CLASSES = {
    "preset": ("c45",),
    "criterion": tuple(name for name, each in CRITERIA.items() if each.impurity != VARIANCE),
    "numeric": ("mdl",),
    "pruning": ("pessimistic",),
}


def first_for_classes(given: Mapping[str, Any], spell: Callable[[str], str] = str) -> str | None:
    """The first option that needs classes: its name, and its value if others would do."""
    for name, value in given.items():
        if name in OPTIONS_FOR_CLASSES:
            return spell(name)
        if value in VALUES_FOR_CLASSES.get(name, ()):
            return f"{spell(name)} {value}"
    return None
