"""A table's profile as text for people."""

from collections.abc import Mapping
from typing import Any

from id3core.wording import counted, listed

MOST_COLUMNS_SHOWN = 60


def describe(profile: Mapping[str, Any]) -> str:
    columns = profile["columns"]
    attributes = sum(column["used"] for column in columns) - 1
    classes = [f"{label} ({count:,})" for label, count in profile["classes"].items()]
    lines = [_describe_file(file) for file in profile["files"]]
    lines.append(f"{counted(profile['rows'], 'row')} and {counted(attributes, 'attribute')}.")
    lines.append(f"Classes of {profile['target']}: {listed(classes, 30)}.")
    shown = columns[:MOST_COLUMNS_SHOWN]
    width = max(len("column"), *(len(column["name"]) for column in shown))
    lines += ["", f"{'column':<{width}}  {'kind':<11}  {'missing':>9}  {'distinct':>9}  use"]
    for column in shown:
        use = "attribute" if column["used"] else "left out"
        lines.append(
            f"{column['name']:<{width}}  {column['kind']:<11}  {column['missing']:>9,}  "
            f"{column['distinct']:>9,}  {'target' if column is columns[0] else use}"
        )
    if len(columns) > len(shown):
        lines.append(f"and {counted(len(columns) - len(shown), 'more column')}")
    return "\n".join([*lines, "", *profile["notes"]])


def _describe_file(file: Mapping[str, Any]) -> str:
    facts = [file["format"]]
    facts += [f"{key} {file[key]}" for key in ("encoding", "delimiter", "sheet") if file.get(key)]
    if "header_line" in file:
        facts.append(
            f"header on line {file['header_line']}" if file["header_line"] else "no header"
        )
    return f"Read {counted(file['rows'], 'row')} from the {file['role']} file ({', '.join(facts)})."
