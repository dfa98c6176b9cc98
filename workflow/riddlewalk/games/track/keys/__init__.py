"""The track's keys, how each is parsed, and the tracks on which no game can be played."""

import re
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import PlainValidator as Parse

from riddlewalk.config.keys import ChanceKeys
from riddlewalk.config.origins import Origins
from riddlewalk.config.spreadsheets.files import File, remembered
from riddlewalk.config.values import is_list, items, line, one_of, optional, weights, whole
from riddlewalk.errors import RiddlewalkError, note, refused_in
from riddlewalk.games.track import notation
from riddlewalk.games.track.glossary import jumps_counted
from riddlewalk.games.track.keys.board_file import read_jumps
from riddlewalk.games.track.keys.jumps import MOST_SPACES, check_jump_fits, parse_jumps
from riddlewalk.games.track.rules import OVERSHOOTS, Die, Jumps, Track
from riddlewalk.wording import as_typed, counted

NO_LENGTH = "board_length: give the number of this board's last space, as in board_length=100."

spaces = whole(1, MOST_SPACES)


class Written(NamedTuple):
    """A die, with the notation in which it was typed."""

    die: Die
    text: str | None = None  # None if the die prints as it was typed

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
        is_plain = re.fullmatch(r"\d* ?d\d+", text.lower())
        found = Written(notation.parse(text), None if is_plain else text)
        if re.search(r"[dw] ?66(?!\d)", text.lower()):
            note("die: d66 is one die with 66 sides here, and not two dice read as digits.")
    if found.die.faces == (0,):
        raise ValueError("It always totals 0, so the token would never move")
    return found


class TrackKeys(ChanceKeys):
    hints: ClassVar[Mapping[str, str]] = {
        "(snake|ladder|chute|slide)s?": "Write jumps: {ladders: {3: 22}, snakes: {17: 4}}.",
        r"\d+": "If this is a board, write jumps: {3: 22, 17: 4} or --config jumps=board.csv.",
    }

    board_length: Annotated[int, Parse(spaces)] = 1000
    die: Annotated[Any, Parse(parse_die)] = Written(Die.sum_of(1, 6))
    jumps: Annotated[Jumps | Path, Parse(parse_jumps)] = ()
    sheet: Annotated[str | None, Parse(optional(line(60)))] = None
    overshoot: Annotated[str, Parse(one_of(*OVERSHOOTS))] = "leave"

    def jumps_read(self, origins: Origins) -> Jumps:
        """Return the jumps that were typed, or read them from the file that was named."""
        if isinstance(jumps := self.jumps, Path):
            file = File.at(origins.find("jumps", jumps), self.sheet, usual_sheet="Jumps")
            jumps = remembered(read_jumps, file, self.board_length)
            note(f"{file.path.name}: read {jumps_counted(jumps)}.", warning=False)
            origins.read["jumps"] = dict(jumps)
            if self.sheet and file.is_workbook:
                origins.read["sheet"] = None
        if "sheet" not in origins.read:
            origins.overruled.add("sheet")
        return jumps

    def has_own_length(self, origins: Origins) -> bool:
        """Whether the user gave `board_length`. A recipe writes down the default too."""
        length = origins["board_length"]
        return length.is_chosen and not (length.is_recipe and length.shows_default)

    def label(self, key: str) -> int | float | str:
        if key == "die":
            return str(self.die)
        if key == "jumps" and not isinstance(self.jumps, Path):
            return as_typed(dict(self.jumps), sys.maxsize)
        return super().label(key)


def check_fit(track: Track) -> None:
    with refused_in("jumps"):
        for start, end in track.jumps:
            check_jump_fits(start, end, track.length)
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
