"""The track's keys, and the tracks on which no game can be played."""

import sys
from typing import Annotated, Any

from pydantic import PlainValidator as Parse

from riddlewalk.config.keys import ChanceKeys
from riddlewalk.config.values import one_of, whole
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.track import parsers
from riddlewalk.games.track.die import Die
from riddlewalk.games.track.rules import OVERSHOOTS, Jumps, Track
from riddlewalk.wording import as_typed, counted

spaces = whole(1, parsers.MOST_SPACES)


class TrackKeys(ChanceKeys):
    board_length: Annotated[int, Parse(spaces)] = 1000
    die: Annotated[Any, Parse(parsers.die)] = parsers.Written(Die.sum_of(1, 6))
    jumps: Annotated[Jumps, Parse(parsers.jumps)] = ()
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
