"""Hot potato's keys, and which of them go together."""

import re
import sys
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainValidator as Parse

from riddlewalk.config.keys import Asked, ChanceKeys
from riddlewalk.config.values import chance, is_list, items, weights, whole
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.game import HotPotato
from riddlewalk.games.hot_potato.rules.room import Pairs, Room, coin_passes, grid_shape
from riddlewalk.wording import as_typed

MOST_STUDENTS = 10_000
MOST_LINKS = 100_000
WIDEST_ODDS = 10**6  # between two passes; rarer ones can make a game all but endless
LONGEST_GAME = 2e9  # passes


def parse_passes(value: Any) -> Pairs | None:
    if value is None or str(value).lower() == "none":
        return None
    if not isinstance(value, Mapping):
        raise ValueError("Use weights by offset, such as {-2: 1, -1: 1, 1: 1, 2: 1}")
    found = weights("passes", value, whole(-MOST_STUDENTS, MOST_STUDENTS, "offsets"))
    is_coin = found.keys() <= {-1, 1}
    if not is_coin and max(found.values()) > WIDEST_ODDS * min(found.values()):
        raise ValueError(f"Keep the largest weight within {WIDEST_ODDS:,} times the smallest")
    return tuple(found.items())


def parse_seating(value: Any) -> str | Pairs:
    if is_list(value):
        seat = whole(0, MOST_STUDENTS, "seats")
        pairs = [sorted(map(seat, items(pair))) for pair in value]
        if not 1 <= len(pairs) <= MOST_LINKS or any(len(p) != 2 or p[0] == p[1] for p in pairs):
            raise ValueError(f"Use 1 to {MOST_LINKS:,} pairs of different seats: [[0, 1], [1, 2]]")
        return tuple(sorted({(a, b) for a, b in pairs}))
    text = str(value).strip().lower()
    if grid := re.fullmatch(r"grid\s*(\d{1,9})\s*[x×]\s*(\d{1,9})", text):
        rows, columns = int(grid[1]), int(grid[2])
        if not 2 <= rows * columns <= MOST_STUDENTS + 1:
            raise ValueError(f"Use a grid of 2 to {MOST_STUDENTS + 1:,} seats")
        return f"grid {rows}x{columns}"
    if text not in ("circle", "line", "complete"):
        raise ValueError("Use circle, line, complete, grid 5x6, or pairs such as [[0, 1], [1, 2]]")
    return text


class HotPotatoKeys(ChanceKeys):
    students: Annotated[int, Parse(whole(1, MOST_STUDENTS))] = 30
    heads: Annotated[Fraction, Parse(chance)] = Fraction(1, 2)
    passes: Annotated[Pairs | None, Parse(parse_passes)] = None
    seating: Annotated[str | Pairs, Parse(parse_seating)] = "circle"

    def game(self, asked: Asked) -> HotPotato:
        return HotPotato(_hot_potato(self, asked))

    @classmethod
    def left_behind(cls, own: set[str]) -> set[str]:
        if "seating" in own:
            return set(cls.model_fields)
        return {"heads", "passes"} if own & {"heads", "passes"} else set()

    def label(self, key: str) -> int | float | str:
        if key == "heads":
            return float(self.heads)
        if key == "passes" and self.passes:
            return as_typed(dict(self.passes), sys.maxsize)
        return super().label(key)


def _hot_potato(s: HotPotatoKeys, stated: Asked) -> Room:
    game = _circle(s, stated) if s.seating == "circle" else _room(s, stated)
    key, value = ("passes", dict(game.passes)) if game.passes else ("seating", s.seating)
    if not isinstance(game.seating, str) and game.seating[0][0] > 0:
        raise RiddlewalkError(
            f"seating: {as_typed(value)} leaves out the teacher, who has seat 0. Number the seats "
            "from 0."
        )
    if stranded := game.unreachable():
        seats = ", ".join(map(str, stranded[:20])) + (", …" if len(stranded) > 20 else "")
        fix = (
            "Add an offset of 1 or -1" if game.passes else "Link every seat to the teacher's group"
        )
        raise RiddlewalkError(
            f"{key}: with {as_typed(value)} and {game.students:,} students, the potato can never "
            f"reach seat{'s' * (len(stranded) > 1)} {seats}. {fix}."
        )
    if (steps := HotPotato(game).cost.steps) > LONGEST_GAME:
        raise RiddlewalkError(
            f"{key}: with {as_typed(value)} one game takes about {steps:.0e} passes, and the "
            f"limit is {LONGEST_GAME:.0e}. Use fewer `students`, or keep the potato less often."
        )
    return game


def _circle(s: HotPotatoKeys, stated: Asked) -> Room:
    coin = coin_passes(s.heads)
    if s.passes is None or ("heads" in stated and "passes" not in stated):
        return Room(s.students, "circle", coin)
    if "heads" in stated and s.passes != coin:
        raise RiddlewalkError(
            f"heads: {s.heads} contradicts passes: {as_typed(dict(s.passes))}. Remove one of them."
        )
    return Room(s.students, "circle", s.passes)


def _room(s: HotPotatoKeys, stated: Asked) -> Room:
    for key, value in (("heads", s.heads), ("passes", s.passes and dict(s.passes))):
        if key in stated and value is not None:
            raise RiddlewalkError(
                f"{key}: {as_typed(value)} contradicts seating: {as_typed(s.seating)}, where the "
                f"holder chooses a neighbour evenly. Remove `{key}`, or use `seating: circle`."
            )
    students = s.students
    if shape := grid_shape(s.seating):
        students = shape[0] * shape[1] - 1
    elif not isinstance(s.seating, str):
        students = max(map(max, s.seating))
    if "students" in stated and students != s.students:
        raise RiddlewalkError(
            f"students: {s.students} contradicts seating: {as_typed(s.seating)}, which seats the "
            f"teacher and {students:,} students. Remove `students`."
        )
    return Room(students, s.seating)
