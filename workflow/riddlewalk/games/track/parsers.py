"""Parse a die and jumps. A ValueError says what is allowed."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from riddlewalk.config.values import is_list, items, weights, whole
from riddlewalk.errors import note
from riddlewalk.games.track import notation
from riddlewalk.games.track.die import Die
from riddlewalk.games.track.rules import Jumps
from riddlewalk.wording import as_typed

MOST_SPACES = 1_000_000
MOST_JUMPS = 10_000  # no game that allows jumps has room for more


class Written(NamedTuple):
    die: Die
    text: str | None = None  # where the die cannot say for itself how it was written

    def __str__(self) -> str:
        return self.text or str(self.die)


def die(value: Any) -> Written:
    face = whole(0, notation.HIGHEST_FACE, "faces that are whole numbers")
    if isinstance(value, Mapping):
        found = Written(Die.of(weights("die", value, face)))
    elif is_list(value) or (isinstance(value, str) and "," in value):
        if not (faces := Counter(map(face, items(value)))):
            raise ValueError(notation.EXAMPLES)
        found = Written(Die.of(faces))
    else:
        text = as_typed(value, 200)
        found = Written(
            notation.parse(text), None if re.fullmatch(r"\d* ?d\d+", text.lower()) else text
        )
        if re.search(r"[dw] ?66(?!\d)", text.lower()):
            note(
                "die: d66 is one die with 66 sides here. It is not two dice read as digits, 11"
                " to 66."
            )
    if found.die.faces == (0,):
        raise ValueError("It always totals 0, so the token would never move")
    return found


def jumps(value: Any) -> Jumps:
    if value is None:
        return ()
    if not isinstance(value, Mapping):
        raise ValueError("Use the end of each jump by its start, such as {4: 14, 16: 6}")
    if len(value) > MOST_JUMPS:
        raise ValueError(f"No board has room for {len(value):,} jumps. Use fewer")
    start, end = whole(1, MOST_SPACES, "starts"), whole(0, MOST_SPACES, "ends")
    found = {start(first): end(last) for first, last in value.items()}
    if len(found) < len(value):
        raise ValueError("Two jumps start on the same space. Remove one")
    for first, last in found.items():
        if first == last:
            raise ValueError(f"The jump from {first} goes nowhere. Remove it")
        if last in found:
            raise ValueError(
                f"The jump from {first} ends on {last}, where another starts. Send it straight to "
                "where the token should end up"
            )
    return tuple(sorted(found.items()))
