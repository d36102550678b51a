"""Recognise HTML, XML and JSON, which servers send in place of a table."""

import re

_DECLARED = re.compile(
    rb"""<(!doctype|\?xml|html) | \[?\s*\{\s*"[^"]*"\s*:""", re.IGNORECASE | re.VERBOSE
)
# A header such as <DATE>,<TIME> or [id],[name] starts likewise, but its table does not end so.
_ENCLOSED = re.compile(
    rb"<[^>]*>.*(</\w+>|/>) | \[\s*([-\d\[\"].*)?\] | \{\s*\}", re.DOTALL | re.VERBOSE
)


def is_markup(content: bytes) -> bool:
    ends = content if len(content) < 4000 else content[:2000] + content[-2000:]
    text = ends.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").strip()  # UTF-16 too
    return bool(_DECLARED.match(text) or _ENCLOSED.fullmatch(text))
