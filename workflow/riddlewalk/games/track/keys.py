"""The track's keys, how each is parsed, and the tracks on which no game can be played."""

import re
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator as Parse

from riddlewalk.config.keys import ChanceKeys
from riddlewalk.config.values import is_list, items, one_of, weights, whole
from riddlewalk.errors import RiddlewalkError, note
from riddlewalk.games.track import notation
from riddlewalk.games.track.rules import OVERSHOOTS, Die, Jumps, Track
from riddlewalk.wording import as_typed, counted

MOST_SPACES = 1_000_000
MOST_JUMPS = 10_000  # no game that allows jumps has room for more

spaces = whole(1, MOST_SPACES)


class Written(NamedTuple):
    die: Die
    text: str | None = None  # where the die cannot say for itself how it was written

    def __str__(self) -> str:
        return self.text or str(self.die)


def parse_die(value: Any) -> Written:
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


def parse_jumps(value: Any) -> Jumps:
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


class TrackKeys(ChanceKeys):
    board_length: Annotated[int, Parse(spaces)] = 1000
    die: Annotated[Any, Parse(parse_die)] = Written(Die.sum_of(1, 6))
    jumps: Annotated[Jumps, Parse(parse_jumps)] = ()
    overshoot: Annotated[str, Parse(one_of(*OVERSHOOTS))] = "leave"

    def label(self, key: str) -> int | float | str:
        if key == "die":
            return str(self.die)
        return as_typed(dict(self.jumps), sys.maxsize) if key == "jumps" else super().label(key)


def check_fit(track: Track) -> None:
    for start, end in track.jumps:
        if start >= track.length or end > track.length:
            raise RiddlewalkError(
                f"jumps: {start}: {end} does not fit a board that ends on space {track.length:,}. "
                "Start it before that space and end it on the board, or raise `board_length`."
            )
    if track.overshoot == "bounce" and track.die.faces[-1] > track.length + 1:
        raise RiddlewalkError(
            f"overshoot: a roll of {track.die.faces[-1]} could bounce back past the start of "
            f"{counted(track.length, 'space')}. Use a smaller `die`, a longer board, or `stay`."
        )


def check_ending(track: Track, start: int = 0) -> None:
    from riddlewalk.games.track.ending import stuck  # the default run is planned without numpy

    if (space := stuck(track, start)) is not None:
        raise RiddlewalkError(
            f"{'jumps' if track.jumps else 'overshoot'}: a game might never end. With the die "
            f"{as_typed(track.die)}, a token on space {space} can never finish. Change `jumps`, "
            "`overshoot`, `die` or `board_length`."
        )
