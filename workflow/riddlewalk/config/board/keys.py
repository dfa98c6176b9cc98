"""The board's keys, and which of them go together."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import PlainValidator as Parse

from riddlewalk.config.keys import Asked, ChanceKeys
from riddlewalk.config.values import is_list, items, several, weights, whole
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.board.game import BoardGame
from riddlewalk.games.board.rules.board import Board, Placement
from riddlewalk.games.board.rules.die import Die
from riddlewalk.wording import as_typed

MOST_SPACES = 1_000_000
HIGHEST_FACE = 1000
MOST_DICE = 20
MOST_PLACED = 10_000  # coins, over all of a scenario's own placements

spaces = whole(1, MOST_SPACES)


def parse_die(value: Any) -> Die:
    face = whole(1, HIGHEST_FACE, "faces that are whole numbers")
    if isinstance(value, Mapping):
        return Die.of(weights("die", value, face))
    if named := re.fullmatch(r"(\d{0,9}) ?d(\d{1,9})", str(value).strip().lower()):
        dice, sides = int(named[1] or 1), int(named[2])
        if not (1 <= dice <= MOST_DICE and 1 <= dice * sides <= HIGHEST_FACE):
            raise ValueError(
                f"Use 1 to {MOST_DICE} dice whose highest total is 1 to {HIGHEST_FACE:,}"
            )
        return Die.sum_of(dice, sides)
    if not (is_list(value) or "," in str(value)) or not items(value):
        raise ValueError("Use d6, 2d6, faces such as [1, 1, 2, 5], or weights such as {1: 3, 6: 1}")
    faces = [face(item) for item in items(value)]
    return Die.of({each: faces.count(each) for each in set(faces)})


def parse_placements(value: Any) -> tuple[Placement, ...]:
    listed = items(value)
    if listed and not any(map(is_list, listed)):
        listed = [listed]
    space = whole(1, MOST_SPACES, "spaces that are whole numbers")
    found = [tuple(sorted(map(space, items(placement)))) for placement in listed]
    if any(not p or len(set(p)) < len(p) for p in found):
        raise ValueError("Put each placement's coins on different spaces: [[5, 6, 11], [10, 20]]")
    if sum(map(len, found)) > MOST_PLACED:
        raise ValueError(f"Use at most {MOST_PLACED:,} coins in all")
    return tuple(dict.fromkeys(found))


class BoardKeys(ChanceKeys):
    board_length: Annotated[int, Parse(spaces)] = 1000
    coins: Annotated[int, Parse(whole(1, 100))] = 3
    die: Annotated[Die, Parse(parse_die)] = Die.sum_of(1, 6)
    min_gaps: Annotated[tuple[int, ...], Parse(several(spaces, 1, 10))] = (1, 2)
    top: Annotated[int, Parse(whole(1, 1000))] = 20
    placements: Annotated[tuple[Placement, ...], Parse(parse_placements)] = ()

    def game(self, asked: Asked) -> BoardGame:
        return BoardGame(_board(self))


def _board(s: BoardKeys) -> Board:
    needed = 1 + (s.coins - 1) * max(s.min_gaps)
    if needed > s.board_length:
        raise RiddlewalkError(
            f"coins: {s.coins} coins with a gap of {max(s.min_gaps)} need {needed:,} spaces, and "
            f"board_length is {s.board_length:,}. Lower `coins` or `min_gaps`, or raise "
            "`board_length`."
        )
    for placement in s.placements:
        if placement[-1] > s.board_length:
            raise RiddlewalkError(
                f"placements: {as_typed(placement)} is off the board. Use spaces up to "
                f"{s.board_length:,}, or raise `board_length`."
            )
    return Board(s.board_length, s.coins, s.die, tuple(sorted(s.min_gaps)), s.top, s.placements)
