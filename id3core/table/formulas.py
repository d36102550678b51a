"""Keep text from running as a formula in a spreadsheet, with an apostrophe that we take off."""

import re

# Signed numbers and bare signs are harmless. Text that already has apostrophes before a formula
# gets one more, so that reading takes off exactly what writing put on.
_FORMULA = re.compile(r"['\s]*(?:[=@]|[+-](?![+-]*\Z|[\d.,]+(?:[eE][+-]?\d+)?%?\Z))")


def escape_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text.strip()) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:].strip()) else text
