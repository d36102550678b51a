"""Match column names whatever their case and spacing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from id3core.errors import InputError, did_you_mean
from id3core.wording import all_quoted, listed


def name_key(name: object) -> str:
    # Other readers may leave a byte-order mark or quotes in a name.
    return re.sub(r"[\s_\"'\ufeff-]+", "", unicodedata.normalize("NFKC", str(name)).casefold())


class Names:
    """The column names of one file."""

    def __init__(self, names: Sequence[str], file: str) -> None:
        self._names, self._file = names, file
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(names):
            self._positions[name_key(name)].append(position)

    def __contains__(self, name: object) -> bool:
        return name_key(name) in self._positions

    def position(self, name: object, who_asks: str, advice: str = "") -> int:
        """Where `name` is. `who_asks` leads up to the name in a message, as in "`target` is"."""
        near = self._positions.get(name_key(name), [])
        matches = [at for at in near if self._names[at] == str(name)] or near
        if len(matches) == 1:
            return matches[0]
        if matches:
            twins = all_quoted([self._names[at] for at in matches])
            raise InputError(
                f'{self._file}: {who_asks} "{name}", which could be any of the columns {twins}. '
                "Spell it exactly as one of them."
            )
        raise InputError(
            f'{self._file}: {who_asks} "{name}", but the columns are {listed(self._names, 25)}.'
            + (did_you_mean(name, self._names) or advice)
        )
