"""Recognise HTML, XML and JSON, which servers send in place of a table."""

import re

# A header such as <DATE>,<TIME> or [id],[name] is none of these.
_MARKUP = re.compile(
    rb"""(?:\xef\xbb\xbf)? \s* (?:
        <(?:!doctype|!--|\?xml|(?:html|head|body|meta|h1|div|error)\b)
        | \[? \s* \{ \s* (?:"[^"]*" \s* : | \}) | \[ \s* (?:\] \s* \Z | \[ | "[^"]*" \s* ,)
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def is_markup(content: bytes) -> bool:
    return bool(_MARKUP.match(content))
