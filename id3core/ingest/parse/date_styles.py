"""The styles of date that are recognised without a `date_format`."""

import re
from itertools import product

from id3core.ingest.parse.values import TIME, fold

# No date in one of these could be taken for another date in a second form.
UNMISTAKABLE = (
    *(f"%Y{mark}%m{mark}%d" for mark in "-/."),
    *("%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"),
    *("%Y-%m", "%b-%Y", "%b %Y", "%m/%Y"),
)
_MISTAKABLE = (
    *(
        mark.join([*order, year])
        for mark, order, year in product("/-", (("%d", "%m"), ("%m", "%d")), ("%Y", "%y"))
    ),
    "%d-%b-%y",
)
# A date in one of these may have a time after it.
STYLES = (*UNMISTAKABLE, *_MISTAKABLE)
_TIMES = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
_MONTH = "(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*"
_YEAR = r"(19|20)\d\d"
_SHAPE = re.compile(
    rf"(\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?[ -]{_MONTH}[ -]\d+|{_MONTH} \d\d?,? \d{{4}})"
    rf"($|[ t]\d)|({_YEAR}-(0[1-9]|1[0-2])|({_MONTH}[ -]|(0?[1-9]|1[0-2])/){_YEAR})$",
    re.IGNORECASE,
)


def looks_like_date(text: str) -> bool:
    return bool(_SHAPE.match(text.strip()))


def looks_like_time(text: str) -> bool:
    return ":" in text and bool(re.fullmatch(TIME, fold(text)))


def formats_of(style: str) -> list[str]:
    """The strptime formats that a style stands for. A month's name may be short or whole."""
    if style not in STYLES:
        return [style]
    dates = dict.fromkeys([style, style.replace("%b", "%B"), style.replace("%B", "%b")])
    return [date + time for date in dates for time in _TIMES]
