"""Add a dataset to a config's text. The text is only added to, so comments and spellings stay."""

import re
from contextlib import suppress
from textwrap import indent

import yaml

from id3core.errors import InputError
from id3core.project.schema import TextLoader, parse_yaml


def with_dataset(text: str, name: str, entry: dict) -> str:
    """If the config lists the datasets to `run`, the new one joins them."""
    mark = "\ufeff" if text.startswith("\ufeff") else ""  # the parser's positions leave it out
    edited = _with_item(text.removeprefix(mark), "datasets", {name: entry})
    expected = parse_yaml(text, "config") or {}
    expected["datasets"] = (expected.get("datasets") or {}) | parse_yaml(
        _dumped({name: entry}), name
    )
    if (run := expected.get("run")) is not None:
        expected["run"] = [*([run] if isinstance(run, str) else run), name]
        edited = _with_item(edited, "run", [name])
    with suppress(InputError):
        if parse_yaml(edited, "config") == expected:
            return mark + edited
    raise InputError(
        "the config is written in a way that cannot be added to, so it is unchanged. Put this "
        f"under `datasets` yourself:\n{_dumped({name: entry})}"
    )


def _dumped(item: dict | list, in_brackets: bool = False) -> str:
    return yaml.safe_dump(item, sort_keys=False, allow_unicode=True, default_flow_style=in_brackets)


def _with_item(text: str, key: str, item: dict | list) -> str:
    """Append to the mapping or list that a top-level key holds."""
    root = yaml.compose(text, TextLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    node = next((value for name, value in pairs if name.value == key), None)
    if node is None:
        return (
            _appended(text, root, {key: item})
            if pairs
            else _with_lines(text, len(text), _dumped({key: item}))
        )
    if isinstance(node, yaml.ScalarNode):  # no value, or a lone name
        old = [node.value] if node.tag.endswith(":str") else []
        new = _dumped([*old, *item] if old else item, in_brackets=True).strip()
        return f"{text[: node.start_mark.index].rstrip(' ')} {new}{text[node.end_mark.index :]}"
    return _appended(text, node, item)


def _appended(text: str, node: yaml.CollectionNode, item: dict | list) -> str:
    end = node.end_mark.index
    if node.flow_style:
        has_last_item = node.value and not re.search(r",\s*(#.*\s*)*.\Z", text[:end])
        new = _dumped(item, in_brackets=True).strip()[1:-1]
        return text[: end - 1] + (", " if has_last_item else "") + new + text[end - 1 :]
    # A block runs on to the next key, and the comments above that key belong to it.
    trailing = re.search(r"(?m)(^(#.*|[ \t\r]*)(\n|\Z))*\Z", text[:end])
    lines = indent(_dumped(item), " " * node.start_mark.column)
    return _with_lines(text, trailing.start() if trailing else end, lines)


def _with_lines(text: str, at: int, lines: str) -> str:
    lines = lines if at == 0 or text[at - 1] == "\n" else f"\n{lines}"
    return text[:at] + lines.replace("\n", "\r\n" if "\r\n" in text else "\n") + text[at:]
