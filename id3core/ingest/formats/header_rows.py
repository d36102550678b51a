"""Tell header rows from rows of values, by whether they fit the columns below them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from string import ascii_lowercase

import pyarrow as pa

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells, Request, as_text, equals
from id3core.ingest.names import name_key

MOST_SUBHEADERS = 4
SAMPLE = 200
# A real row may well hold one or two values that no other row has.
FEWEST_STRANGE_WORDS = 3
FEW_VALUES = 10
# A number or a date, with at most two words such as a unit or a month.
_NUMBER = re.compile(r"[^\w\[]*\d[\W\d]*([^\W\d]++[\W\d]*){0,2}")
_SAYS_NOTHING = re.compile(r"[\W_]*|n/?a|nan|null|none|#.*[!?a]", re.IGNORECASE)


class Fit(Enum):
    FITS = auto()  # a number above numbers, or a text that recurs
    WORD_ABOVE_NUMBERS = auto()
    STRANGE_WORD = auto()  # a text that never recurs, above texts that do
    UNKNOWN = auto()  # no value, or a text above texts that are mostly distinct


def row_of(cells: Cells, row: int) -> tuple[str, ...]:
    return tuple(column[row].as_py().strip() for column in cells.columns)


def count_subheaders(cells: Cells, request: Request) -> int:
    """How many rows below the names belong to the header, such as one of units."""
    if (given := request.settings.header_rows) is not None:
        return min(max(given - 1, 0), len(cells))
    count = 0
    while count < min(MOST_SUBHEADERS, len(cells)) and _is_subheader(cells, count, request):
        count += 1
    return count


def _is_subheader(cells: Cells, row: int, request: Request) -> bool:
    texts = row_of(cells, row)
    words = [text for text in texts if text]
    if request.training is not None:  # a row of unseen values must not be lost
        known = request.training.subheaders
        return row < len(known) and _shares_most(words, known[row])
    if len(texts) == 1:
        return False
    if set("".join(texts)) == {"-"} and any("---" in text for text in texts):
        return True  # a rule under the names
    fits = []
    for name, text, column in zip(cells.names, texts, cells.columns, strict=True):
        is_marker = text in request.settings.spec_for(name).missing
        fits.append(Fit.UNKNOWN if is_marker else _fit(text, column[row + 1 :], str.casefold))
        if fits[-1] is Fit.FITS:
            return False
    n_strange = fits.count(Fit.STRANGE_WORD)
    is_one_word_repeated = n_strange > 1 and len(set(words)) == 1
    is_sparse_below_subheader = n_strange > 0 and row > 0 and len(words) < len(texts)
    has_units = Fit.WORD_ABOVE_NUMBERS in fits
    return (
        has_units
        or n_strange >= FEWEST_STRANGE_WORDS
        or is_one_word_repeated
        or is_sparse_below_subheader
    )


def _shares_most(words: Sequence[str], known: Sequence[str]) -> bool:
    """A later file may have a column more or less than the training file."""
    n_shared = sum(word in known for word in words)
    return n_shared > max(len(words), sum(map(bool, known))) / 2


def refuse_values_as_header(cells: Cells, request: Request) -> None:
    """A file with no header may have the target's name among its values, as in `no`."""
    settings = request.settings
    if settings.header or settings.columns or request.training is not None:
        return
    if _is_a_run(cells.names):
        return
    columns = dict(zip(cells.names, cells.columns, strict=True))
    target = next((name for name in columns if name_key(name) == name_key(settings.target)), None)
    if target is None or _fit(target, columns[target]) is not Fit.FITS:
        return
    fits = [_fit(name, column) for name, column in zip(cells.names, cells.columns, strict=True)]
    if fits.count(Fit.FITS) > len(fits) / 2:
        raise InputError(
            f"{cells.files[0]}, line {cells.layout.header_line}: this looks like a row of values, "
            "so the file may have no header. Name its columns with `columns`, and one of them as "
            "`target`; or, if this is the header, set `header: true`."
        )


def _is_a_run(names: Sequence[str]) -> bool:
    """Such as x, y or 0, 1, 2, which name columns whatever those hold."""
    are_letters_in_order = "".join(names).lower() in ascii_lowercase
    return are_letters_in_order or list(names) == [str(at) for at in range(len(names))]


def _fit(text: str, below: pa.ChunkedArray, key: Callable[[str], str] = str) -> Fit:
    sample = [each.strip() for each in as_text(below[:SAMPLE]).to_pylist()]
    values = [each for each in sample if not _SAYS_NOTHING.fullmatch(each)]
    if _SAYS_NOTHING.fullmatch(text) or not values:
        return Fit.UNKNOWN
    are_numbers = sum(bool(_NUMBER.fullmatch(each)) for each in values) > 0.75 * len(values)
    if are_numbers and _NUMBER.fullmatch(text):
        return Fit.FITS
    if key(text) in map(key, values) or equals(below, text).any():
        return Fit.FITS
    n_distinct = len(set(values))
    mostly_recur = n_distinct <= 0.6 * len(values)
    are_grades = mostly_recur and n_distinct <= FEW_VALUES and all(map(str.isdecimal, values))
    if are_numbers and len(values) > 2 and not are_grades:  # grades may go 2, 3, 4, more
        return Fit.WORD_ABOVE_NUMBERS
    n_single = list(Counter(values).values()).count(1)
    return Fit.STRANGE_WORD if n_single <= len(values) / 10 + 1 and mostly_recur else Fit.UNKNOWN
