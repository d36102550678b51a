"""The one error that users are meant to see."""

import json
import re
from collections.abc import Iterable
from difflib import get_close_matches

_LOGIN = r"""^(\w+:/+) (?:
    [^/?\#]* @              # me:password@ or token@
  | [^/?\#@\[:]* :          # or me:pass/word@, which is known by a colon
    (?! \d*(?:/|$) | \d+[?\#] )  # that no port number follows
    .*? @ (?:[^/?\#]*@)?
)"""


class InputError(ValueError):
    """Something is wrong with the user's file, config or options; the message says what."""


def did_you_mean(word: object, known: Iterable[object]) -> str:
    """A sentence that offers the nearest known word, with a leading space, or nothing."""
    spellings = {str(name).casefold(): name for name in known}
    nearest = get_close_matches(str(word).casefold(), spellings, n=1)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


def setting(key: str, value: object) -> str:
    """A dataset key and its value, as advice gives them. The command line turns them into flags."""
    text = json.dumps(value, ensure_ascii=False).replace("`", "\\u0060")
    return f"`{key}: {text}`"


def without_secrets(url: str) -> str:
    """A URL without its login, query and fragment."""
    url = re.sub(_LOGIN, r"\1", url.strip(), flags=re.DOTALL | re.VERBOSE)
    return re.sub(r"[?#].*", "", url, flags=re.DOTALL)


# These get a message and no traceback: the cause is in the input or the machine, not in the code.
EXPECTED_ERRORS = (InputError, OSError, MemoryError)


def message_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    else:
        text = f"Out of memory. {error}" if isinstance(error, MemoryError) else str(error)
    return re.sub(r"""\b\w{2,}:/\S*[^\s"'`:,.\]}]""", lambda url: without_secrets(url[0]), text)
