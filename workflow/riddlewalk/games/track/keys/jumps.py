"""Ladders and chutes as designers keep them: as a map, as pairs, or listed by kind."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from riddlewalk.config.spreadsheets.files import named_file
from riddlewalk.config.values import is_list, items, whole, word
from riddlewalk.games.track.rules import Jumps

MOST_SPACES = 1_000_000
MOST_JUMPS = 10_000  # no game that allows jumps has room for more

KINDS = ("ladder", "chute", "snake", "slide")
FORMS = (
    "Use the end of each jump by its start, such as {4: 14, 16: 6}; pairs, such as [[4, 14],"
    " [16, 6]]; {ladders: {4: 14}, chutes: {16: 6}}; or a .csv or .xlsx file"
)


class JumpList:
    """The jumps of a board that ends on space `last`. Each is checked as it is added."""

    def __init__(self, last: int) -> None:
        self.last = last
        self.ends: dict[int, int] = {}  # by start, in the order in which they were added
        self.starts: dict[int, int] = {}  # by end

    def add(self, typed_start: Any, typed_end: Any, kind: str = "") -> None:
        """Add a jump, of one of the KINDS if that was said. A ValueError says what is wrong."""
        if isinstance(typed_end, Mapping):
            raise ValueError(FORMS)
        if len(self.ends) == MOST_JUMPS:
            raise ValueError(f"No board has room for over {MOST_JUMPS:,} jumps. Use fewer")
        start = whole(1, MOST_SPACES, "starts that are whole numbers")(typed_start)
        end = whole(0, MOST_SPACES, "ends that are whole numbers")(typed_end)
        if start == end:
            raise ValueError(f"The jump from {start} goes nowhere. Remove it")
        if kind and (kind == "ladder") != (end > start):
            way = "up" if end > start else "down"
            raise ValueError(f"The {kind} from {start} to {end} goes {way}. Give its start first")
        check_jump_fits(start, end, self.last)
        if start in self.ends:
            raise ValueError(f"Two jumps start on the same space, {start}. Remove one")
        if end in self.ends or start in self.starts:
            first, middle = (start, end) if end in self.ends else (self.starts[start], start)
            fix = "Send it straight to where the token should end up"
            raise ValueError(f"The jump from {first} ends on {middle}, where another starts. {fix}")
        self.ends[start], self.starts[end] = end, start

    def sorted(self) -> Jumps:
        return tuple(sorted(self.ends.items()))


def parse_jumps(value: Any) -> Jumps | Path:
    if path := named_file(value):
        return path
    is_by_kind = isinstance(value, Mapping) and all(map(kind_of, value))
    jumps = JumpList(MOST_SPACES)
    for kind, group in value.items() if is_by_kind else [("", value)]:
        for start, end in _pairs(group):
            jumps.add(start, end, kind_of(kind))
    return jumps.sorted()


def kind_of(text: Any) -> str:
    """Return `ladder` for `Ladders:` and so on, or nothing for any other text."""
    kind = word(text).removesuffix(":").removesuffix("s")
    return kind if kind in KINDS else ""


def _pairs(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.items())
    if value is None or word(value) == "none":
        return []
    pairs = [items(pair) if is_list(pair) else [] for pair in items(value)]
    if any(len(pair) != 2 for pair in pairs):
        raise ValueError(FORMS)
    return pairs


def check_jump_fits(start: int, end: int, last: int) -> None:
    if start >= last or end > last:
        raise ValueError(
            f"The jump from {start} to {end} does not fit a board that ends on space {last:,}. "
            "Start it before that space and end it on the board, or raise `board_length`"
        )
