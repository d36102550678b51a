"""Add a dataset to a config's text. The text is only added to, so comments and spellings stay."""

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
    if not isinstance(root, yaml.MappingNode):  # nothing but comments
        return _with_lines(text, len(text), _dumped({key: item}))
    node = next((value for name, value in root.value if name.value == key), None)
    if node is None:
        return _appended(text, root, {key: item})
    if not isinstance(node, yaml.ScalarNode):
        return _appended(text, node, item)
    start, end = node.start_mark.index, node.end_mark.index
    if start == end and not root.flow_style:  # the key has no value yet
        return _with_lines(text, end, indent(_dumped(item), " " * (root.start_mark.column + 2)))
    whole = [node.value, *item] if node.tag.endswith(":str") else item
    return text[:start] + _dumped(whole, in_brackets=True).strip() + text[end:]


def _appended(text: str, node: yaml.CollectionNode, item: dict | list) -> str:
    # A block's end lies beyond the comments that follow it, so look for its last token.
    end = node.end_mark.index - (1 if node.flow_style else 0)
    written = (
        each for each in yaml.scan(text, TextLoader) if each.start_mark.index < each.end_mark.index
    )
    *_, last = (token for token in written if token.end_mark.index <= end)
    at = last.end_mark.index
    if node.flow_style:
        needs_comma = node.value and not isinstance(last, yaml.FlowEntryToken)
        new = _dumped(item, in_brackets=True).strip()[1:-1]
        return text[:at] + (", " if needs_comma else "") + new + text[at:]
    first = node.value[0][0] if isinstance(node, yaml.MappingNode) else node
    return _with_lines(text, at, indent(_dumped(item), " " * first.start_mark.column))


def _with_lines(text: str, after: int, lines: str) -> str:
    """Insert lines below the one that holds the character before `after`."""
    at = text.find("\n", after - 1) + 1 or len(text)
    lines = lines if at == 0 or text[at - 1] == "\n" else f"\n{lines}"
    return text[:at] + lines.replace("\n", "\r\n" if "\r\n" in text else "\n") + text[at:]
