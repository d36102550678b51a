"""Read a config file and hold it to the schema.

YAML's own typing turns the class `no` into false and the code `007` into 7. So every scalar is
read as text, and becomes a number or a boolean only where the schema asks for one.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from id3core.errors import InputError, did_you_mean
from id3core.project.bundle import BUNDLE

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_READERS: dict[str, Callable[[str], Any]] = {
    "string": str,
    "integer": int,
    "number": lambda text: float(Fraction(text)),  # unlike float, this refuses nan and inf
    "boolean": lambda text: _BOOLEANS[text.lower()],
}
_CONSTANTS = {"true": True, "True": True, "false": False, "False": False, "None": None}
_WHOLE = re.compile(r"[-+]?(0|[1-9]\d*)")  # so the code 007 stays text
_FRACTIONAL = re.compile(r"[-+]?(\d+\.\d*|\.\d+|\d+(?=e))(e[-+]?\d+)?", re.IGNORECASE)
_TYPE_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a mapping",
    "string": "text",
}


class _Quoted(str):
    """Text that stood in quotes, which is text even where the schema does not say."""


class TextLoader(_Loader):
    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in _Loader.yaml_implicit_resolvers.items()
    }

    def construct_scalar(self, node: yaml.ScalarNode) -> str:
        text = super().construct_scalar(node)
        return _Quoted(text) if node.style else text

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value} is given twice", key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def parse_yaml(text: str | bytes, name: object) -> Any:
    try:
        return yaml.load(text, TextLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{name}, line {line}: {error.problem}.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{name}: this is not YAML in UTF-8.") from error


def dataset_value(key: str, text: str) -> Any:
    """The value of one dataset key, from its YAML."""
    entry = {"target": "", key: parse_yaml(text, key)}
    config = typed({"datasets": {"table": entry}}, schema())
    validate(config)
    return config["datasets"]["table"][key]


def read_config(path: Path) -> dict:
    content = parse_yaml(path.read_bytes(), path)
    if not isinstance(content, dict | None):
        raise InputError(f"{path}: a config must be a mapping of keys to values.")
    return content or {}


@cache
def schema() -> dict:
    folder = BUNDLE / "workflow" / "schemas"
    whole = yaml.load((folder / "config.schema.yaml").read_bytes(), _Loader)
    entries = whole["properties"]["datasets"]
    dataset = (folder / entries["additionalProperties"]["$ref"]).read_bytes()
    entries["additionalProperties"] = yaml.load(dataset, _Loader)
    return whole


def _types(rule: Mapping) -> list[str]:
    return [rule["type"]] if isinstance(rule.get("type"), str) else rule.get("type", [])


def typed(value: Any, rule: Any) -> Any:
    """Give each scalar the first of its schema's types that fits it."""
    rule = rule if isinstance(rule, Mapping) else {}
    if rule.get("format") == "parameter":
        return _parameter(value)
    if isinstance(value, Mapping):
        known, other = rule.get("properties", {}), rule.get("additionalProperties")
        return {str(key): typed(item, known.get(key, other)) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item, rule.get("items")) for item in value]
    for name in _types(rule):
        if value is None and name == "object" and "null" not in _types(rule):
            return {}
        if isinstance(value, str) and name in _READERS:
            with suppress(ValueError, KeyError, ArithmeticError):
                return _READERS[name](value)
    return str(value) if isinstance(value, str) else value


def _parameter(value: Any) -> Any:
    """An estimator's parameter has no schema, so it is what it looks like. `no` stays text."""
    if isinstance(value, Mapping):
        return {str(key): _parameter(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_parameter(item) for item in value]
    if not isinstance(value, str):
        return value
    if not isinstance(value, _Quoted):
        if value in _CONSTANTS:
            return _CONSTANTS[value]
        if _WHOLE.fullmatch(value):
            return int(value)
        if _FRACTIONAL.fullmatch(value) and math.isfinite(float(value)):
            return float(value)
    return str(value)


def defaults(rule: Mapping) -> dict:
    keys = rule["properties"].items()
    return {
        key: defaults(item) if "properties" in item else item["default"]
        for key, item in keys
        if "default" in item or "properties" in item
    }


def validate(config: Mapping) -> None:
    errors = list(Draft202012Validator(schema()).iter_errors(config))
    # A misspelt key also makes the right one missing, and is the more useful of the two to hear.
    unknown = [error for error in errors if error.validator == "additionalProperties"]
    if error := best_match(unknown or errors):
        raise InputError(f"config: {_explain(error)}")


def _explain(error: ValidationError) -> str:
    path, value = [str(part) for part in error.absolute_path], error.instance
    rule: Any = error.schema
    wanted: Any = error.validator_value
    where = ".".join(path)
    if error.validator == "additionalProperties" and isinstance(value, Mapping):
        key = next(key for key in value if key not in rule["properties"])
        dataset_keys = schema()["properties"]["datasets"]["additionalProperties"]["properties"]
        if path[:1] == ["learners"] and key in dataset_keys:
            return f"{where}.{key} is a key of a dataset, and not of a learner. Move it there."
        hint = (
            did_you_mean(key, rule["properties"])
            or f" The keys are {', '.join(rule['properties'])}."
        )
        return f"{'.'.join([*path, key])} is not a known key.{hint}"
    if "propertyNames" in error.schema_path:
        return f'{where} has the name "{value}". {rule["description"]}'
    if error.validator == "type":
        names = " or ".join(_TYPE_NAMES[name] for name in _types(rule))
        return f"{where} is {value!r}, but must be {names}."
    if error.validator == "enum":
        return (
            f"{where} is {value!r}, but must be {' or '.join(wanted)}.{did_you_mean(value, wanted)}"
        )
    if (
        error.validator in ("pattern", "anyOf", "minProperties", "maxProperties", "minItems")
        and "description" in rule
    ):
        return f"{where} cannot be {value!r}. {rule['description']}"
    return f"{where}: {error.message}."


@contextmanager
def errors_about(key: str) -> Iterator[None]:
    """Put the config's key before the message of any bad input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"config: {key}: {error}") from error
