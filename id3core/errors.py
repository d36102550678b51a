"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something is wrong with the user's file, config or options; the message says what."""


def did_you_mean(word: object, known: Iterable[object]) -> str:
    """A sentence that offers the nearest known word, with a leading space, or nothing."""
    spellings = {str(name).casefold(): name for name in known}
    nearest = get_close_matches(str(word).casefold(), spellings, n=1)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


# These get a message and no traceback: the cause is in the input or the machine, not in the code.
EXPECTED_ERRORS = (InputError, OSError, MemoryError)


def message_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"Out of memory. {error}" if isinstance(error, MemoryError) else str(error)
