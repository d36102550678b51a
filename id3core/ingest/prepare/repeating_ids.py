"""Recognise an id that many rows share, such as a customer's, and choose the one to group by.

A tree could learn such an id by heart, and would then be tested on the customers that it knows.
Only the name tells it from a product code, which new rows do share.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.errors import setting
from id3core.ingest.prepare.identifiers import MOST_PLAIN_VALUES, name_words
from id3core.table.groups import LARGEST_GROUP_SHARE
from id3core.table.table import MISSING, Column
from id3core.wording import counted, quoted

LEAST_REPEATS = 0.1  # the share of the rows that repeat an earlier row's id

# These name an id even when they stand alone.
_ENTITIES = (
    "customer|cust|client|patient|user|subject|participant|respondent|person|individual|member"
    "|employee|student|subscriber|borrower|donor|visitor|player|speaker|household|account|acct"
    "|email|e mail|email address|phone|telephone|msisdn"
)
_RECORDS = "loan|policy|contract|card|order|invoice|case|claim|session|visit|device|serial|family"
_LABELS = "id|uid|uuid|guid|identifier|number|num|nbr|no|nr|key|code|ref|name"
_ENTITY_NAME = re.compile(rf"^({_ENTITIES})$|\b({_ENTITIES}) ?({_LABELS})$|^id ({_ENTITIES})$")
_OTHER_ID_NAME = re.compile(
    rf"\b(id|uid|uuid|guid|identifier)$|^id\b|\b({_RECORDS}) ?(id|key|ref)$"
)
# With few values, such a column more likely counts a person's visits or orders than names them.
_NUMBERED_NAME = re.compile(rf"\b({_RECORDS}) ?(number|num|nbr|no|nr)$")
MOST_COUNTED = 100
# The id of one of these is a category, which new rows will have too.
_CATEGORY_NAME = re.compile(
    r"\b(product|item|sku|article|brand|model|category|type|class|status|level|segment|channel"
    r"|zip|zipcode|postcode|postal|city|district|county|region|state|country)\b"
)


class Grouping(NamedTuple):
    column: Column | None
    notes: list[str]


def is_named_like_an_id(name: str) -> bool:
    words = name_words(name)
    is_other_id = _OTHER_ID_NAME.search(words) or _NUMBERED_NAME.search(words)
    return bool(_ENTITY_NAME.search(words) or (is_other_id and not _CATEGORY_NAME.search(words)))


def has_many_repeating_values(name: str, present: int, distinct: int) -> bool:
    few = MOST_COUNTED if _NUMBERED_NAME.search(name_words(name)) else MOST_PLAIN_VALUES
    return distinct > few and present - distinct >= LEAST_REPEATS * present


def choose_group(ids: Sequence[Column]) -> Grouping:
    """A person or an account goes first, and then the id with the fewest values.

    If one id lies within another, as customers in households do, that one keeps both together.
    """

    def preference(column: Column) -> tuple[bool, int]:
        return not _ENTITY_NAME.search(name_words(column.name)), len(column.values)

    notes = []
    for column in sorted(ids, key=preference):
        sizes, name = np.bincount(column.data[column.data != MISSING]), column.name
        if sizes.max() <= LARGEST_GROUP_SHARE * len(column.data):
            notes.append(
                f'Took "{name}" as the group, so the scores are for ids that the tree has not '
                f"seen. Set {setting('drop', [name])} not to group by it, or name another `group`."
            )
            return Grouping(column, notes)
        notes.append(
            f'"{name}" is not the group, as {quoted(column.values[sizes.argmax()])} alone has '
            f"{counted(int(sizes.max()), 'row')}. If that means no value, list it under `missing`; "
            f"or set {setting('group', name)}."
        )
    return Grouping(None, notes)
