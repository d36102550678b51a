"""The model file: versioned JSON, laid out in docs/model-file.md."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from id3core.errors import InputError
from id3core.files import StrPath, atomic
from id3core.model import file_format_1
from id3core.model.costs import cost_matrix
from id3core.model.encoder import Attribute
from id3core.model.file_columns import require
from id3core.model.file_pruning import StoredPruning, pruning_from_json, pruning_to_json
from id3core.model.file_steps import steps_to_tables, with_steps
from id3core.model.file_tree import StoredTree, tree_from_tables, tree_to_tables
from id3core.model.model import Model
from id3core.model.options import AUTO, Options, checked_option, resolve_options
from id3core.table.intervals import EPOCH
from id3core.table.spec import FileSpec, Value
from id3core.tree.nodes import ANY_NUMBER, Tree

FILE_TYPE = "id3core model"
FORMAT = 2

# Each section has a line, and so has each of its columns, options or attributes.
LEVELS_ON_OWN_LINES = 2

# JSON readers turn larger whole numbers into the nearest float.
LARGEST_EXACT_INTEGER = 2**53


class _StoredModel(StoredTree):
    options: dict[str, Any]
    target: str
    classes: list
    attributes: list[dict[str, Any]]
    file: FileSpec | None
    steps: dict[str, Any]
    class_weights: list[float] | None = None
    branches: dict[str, Any] | None = None
    pruning: StoredPruning | None = None


def save_model(model: Model, path: StrPath) -> None:
    """Write the whole file or none of it. Equal models give equal bytes."""
    content = {
        "type": FILE_TYPE,
        "format": FORMAT,
        "options": _options_to_json(model.options),
        "target": model.target,
        "classes": [_value_to_json(label) for label in model.classes],
        "attributes": [_attribute_to_json(attribute) for attribute in model.attributes],
        "file": model.file and _without_defaults(model.file),
        **tree_to_tables(model.tree),
        **steps_to_tables(model.tree),
    }
    if model.class_weights is not None:
        content["class_weights"] = model.class_weights.tolist()
    if model.pruning_steps:
        content["pruning"] = pruning_to_json(model.pruning_steps)
    try:
        pieces = [*_json_pieces(content, LEVELS_ON_OWN_LINES), b"\n"]
    except (TypeError, UnicodeError) as error:
        raise InputError(f"{path}: the model cannot be written as JSON: {error}.") from error
    with atomic(path) as file:
        file.writelines(pieces)


def load_model(path: StrPath) -> Model:
    """Read a model, or raise InputError if the file is not one, is damaged or is too new."""
    try:
        content = msgspec.json.decode(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read the model file: {error.strerror}.") from error
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(
            f"{path}: not a model file, or a damaged one: it is not valid JSON ({error})."
        ) from error
    if not isinstance(content, dict) or content.get("type") != FILE_TYPE:
        raise InputError(f"{path}: not a model file. `id3core fit` writes one.")
    version = content.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{path}: the model file has format {version}, but this version of id3core reads "
            f"formats up to {FORMAT}. Upgrade id3core."
        )
    try:
        require(type(version) is int and version >= 1, "format is not a version number")
        if version == 1:
            content = file_format_1.upgraded(content)
        return _model_from_json(msgspec.convert(content, _StoredModel))
    except (InputError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: the model file is damaged: {error}") from error


def _plain(value: object) -> object:
    """Options, class labels and column names may be numpy's scalars."""
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"it holds {value!r}")


def _json_pieces(content: Any, levels: int, margin: bytes = b"\n") -> Iterator[bytes]:
    """JSON in pieces, with only the outer `levels` indented."""
    if not (levels and isinstance(content, dict | list) and content):
        yield msgspec.json.encode(content, enc_hook=_plain)
        return
    named = isinstance(content, dict)
    yield b"{" if named else b"["
    for position, item in enumerate(content):
        yield (b"," if position else b"") + margin + b"  "
        if named:
            yield msgspec.json.encode(str(item)) + b": "
        yield from _json_pieces(content[item] if named else item, levels - 1, margin + b"  ")
    yield margin + (b"}" if named else b"]")


def _model_from_json(stored: _StoredModel) -> Model:
    classes = _values_from_json(stored.classes, "classes")
    attributes = tuple(map(_attribute_from_json, stored.attributes))
    names = {attribute.name for attribute in attributes}
    require(len(names) == len(attributes), "two attributes have the same name")
    tree = tree_from_tables(stored, attributes, len(classes))
    tree = with_steps(tree, stored.steps, stored.branches, attributes)
    _check_dates(attributes, tree)
    options = _options_from_json(stored.options)
    require(options.is_regression != bool(classes), "its criterion does not suit its classes")
    if options.is_regression:
        resolve_options(options.as_given(), task="regression")  # which refuses those for classes
    if not (options.smoothing or options.costs is not None):  # these can favour an absent class
        of_majority = tree.counts.of_class(tree.nodes["majority"])
        require(of_majority.all(), "a node has no rows of its majority")
    if options.costs is not None:
        cost_matrix(options.costs, classes)  # which refuses costs that do not fit the classes
    pruning = None
    if stored.pruning is not None:
        pruning = pruning_from_json(stored.pruning, tree, attributes, options)
        _check_dates(attributes, pruning.top)
    weights = _class_weights_from_json(stored.class_weights, tree)
    return Model(options, stored.target, classes, attributes, tree, stored.file, weights, pruning)


def _class_weights_from_json(stored: list[float] | None, tree: Tree) -> np.ndarray | None:
    if stored is None:
        return None
    fits_tree = tree.weights is not None and len(stored) == tree.weights.n_classes
    require(fits_tree and min(stored) > 0, "class_weights is not a weight above 0 for each class")
    with np.errstate(over="ignore"):
        require(np.isfinite(tree.mass[0] / stored).all(), "one of class_weights is too small")
    return np.array(stored)


def _check_dates(attributes: tuple[Attribute, ...], tree: Tree) -> None:
    """Exports must be able to write every cut of a date as one."""
    first, last = ((moment - EPOCH).total_seconds() for moment in (datetime.min, datetime.max))
    for index, attribute in enumerate(attributes):
        if attribute.kind in ("date", "time"):
            tested = tree.nodes["threshold"][tree.nodes["attribute"] == index]
            tried = [steps["threshold"][index] for steps in tree.steps.values()]
            cuts = np.concatenate([attribute.edges or (), tested, tried])
            outside = (cuts < first) | ((cuts >= last) & (cuts != ANY_NUMBER))
            require(not outside.any(), f'a cut of "{attribute.name}" is not in the years 1 to 9999')


def _value_to_json(value: Value) -> object:
    if isinstance(value, int) and abs(value) > LARGEST_EXACT_INTEGER:
        return {"integer": str(value)}
    if isinstance(value, float) and math.isinf(value):
        return {"float": str(value)}
    return value


def _value_from_json(stored: object) -> Value:
    match stored:
        case str() | int() | float():
            return stored
        case {"integer": str(digits)} if digits.removeprefix("-").isdecimal():
            return int(digits)
        case {"float": "inf" | "-inf" as infinity}:
            return float(infinity)
    raise InputError(f"{stored!r:.40} cannot be a class or a category.")


def _values_from_json(stored: list, name: str) -> tuple[Value, ...]:
    values = tuple(map(_value_from_json, stored))
    require(len(set(values)) == len(values), f'"{name}" holds a value twice')
    return values


def _without_defaults(record: Attribute | FileSpec) -> dict[str, Any]:
    held = ((field, getattr(record, field.name)) for field in fields(record))
    return {field.name: value for field, value in held if value != field.default}


def _attribute_to_json(attribute: Attribute) -> dict[str, object]:
    stored = _without_defaults(attribute)
    if attribute.kind == "categorical":
        stored["values"] = [_value_to_json(value) for value in attribute.values]
    return stored


def _attribute_from_json(stored: dict[str, Any]) -> Attribute:
    attribute = msgspec.convert(stored | {"values": ()}, Attribute)
    name, values = attribute.name, stored.get("values")
    require(attribute.decimal in (None, ".", ","), f'the decimal mark of "{name}" is not . or ,')
    if attribute.kind == "categorical":
        require(isinstance(values, list), f'"{name}" has no values')
        return replace(attribute, values=_values_from_json(values or [], name), edges=None)
    rising = all(low < high for low, high in pairwise(attribute.edges or ()))
    require(rising, f'the edges of "{name}" are not rising numbers')
    return attribute


def _options_to_json(options: Options) -> dict[str, Any]:
    stored = options.as_dict()
    if isinstance(options.class_weight, Mapping):  # as pairs, since a JSON key can only be text
        pairs = options.class_weight.items()
        stored["class_weight"] = [[_value_to_json(label), weight] for label, weight in pairs]
    if options.costs is not None:
        stored["costs"] = [
            [_value_to_json(actual), _value_to_json(predicted), cost]
            for actual, by_prediction in options.costs.items()
            for predicted, cost in by_prediction.items()
        ]
    return stored


def _costs_from_json(stored: list) -> dict[Value, dict[Value, Any]]:
    costs: dict[Value, dict[Value, Any]] = {}
    for mistake in stored:
        require(isinstance(mistake, list) and len(mistake) == 3, "a cost lacks its two classes")
        actual, predicted, cost = mistake
        costs.setdefault(_value_from_json(actual), {})[_value_from_json(predicted)] = cost
    return costs


def _options_from_json(stored: dict[str, Any]) -> Options:
    """An option that a file lacks has its default, so that later versions can add options."""
    for name in stored:
        require(name in Options().as_dict(), f'there is no option "{name}"')
    if isinstance(pairs := stored.get("class_weight"), list):
        require(
            all(isinstance(pair, list) and len(pair) == 2 for pair in pairs),
            "class_weight does not pair classes with weights",
        )
        stored["class_weight"] = {_value_from_json(label): weight for label, weight in pairs}
    if isinstance(stored.get("costs"), list):
        stored["costs"] = _costs_from_json(stored["costs"])
    for name in ("criterion", "min_samples_leaf", "smoothing"):
        require(stored.get(name) != AUTO, f"its {name} was never chosen")
    given = {name: value for name, value in stored.items() if value is not None}
    return Options(**{name: checked_option(name, value) for name, value in given.items()})
