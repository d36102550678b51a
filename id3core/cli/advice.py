"""Messages give their advice as dataset keys, in backticks. At the command line it is flags."""

import csv
import io
import re
import shlex

from id3core.cli.flags import flag_of
from id3core.ingest.settings import KEYS

_ADVICE = re.compile(rf"`({'|'.join([*KEYS, 'target'])})(?:: ([^`]+))?`")


def with_flags(message: str) -> str:
    return _ADVICE.sub(lambda advice: f"`{_flag(*advice.groups())}`", message)


def _flag(key: str, text: str | None) -> str:
    import yaml  # most commands give no advice, and start sooner without it

    flag = flag_of(key)
    if text is None or key not in KEYS:
        return flag
    if KEYS[key].kind is bool:
        return flag if text == "true" else f"--no-{key}"
    value = text if KEYS[key].kind is dict else yaml.load(text, yaml.BaseLoader)
    if isinstance(value, list):
        csv.writer(line := io.StringIO()).writerow(value)
        value = line.getvalue().removesuffix("\r\n")
    return f"{flag}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
