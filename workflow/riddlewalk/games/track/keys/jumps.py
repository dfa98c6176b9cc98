"""Ladders and chutes as designers keep them: as a map, as pairs, or listed by kind."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.config.spreadsheets.files import OTHER_SUFFIXES, SUFFIXES
from riddlewalk.config.values import is_list, items, whole, word
from riddlewalk.games.track.rules import Jumps

MOST_SPACES = 1_000_000
MOST_JUMPS = 10_000  # no game that allows jumps has room for more

KINDS = ("ladder", "chute", "snake", "slide")
FORMS = (
    "Use the end of each jump by its start, such as {4: 14, 16: 6}; pairs, such as [[4, 14],"
    " [16, 6]]; {ladders: {4: 14}, chutes: {16: 6}}; or a .csv or .xlsx file"
)


class Jump(NamedTuple):
    """A jump as it was typed."""

    start: Any
    end: Any
    kind: str = ""  # one of KINDS, if it was said


def parse_jumps(value: Any) -> Jumps | Path:
    if isinstance(value, str) and word(value).endswith(SUFFIXES + OTHER_SUFFIXES):
        return Path(value.strip())
    if isinstance(value, PathLike):
        return Path(value)
    if isinstance(value, Mapping) and value and all(map(kind_of, value)):
        typed = [Jump(a, b, kind_of(key)) for key, each in value.items() for a, b in _pairs(each)]
    else:
        typed = [Jump(*pair) for pair in _pairs(value)]
    return checked_jumps(typed, MOST_SPACES, lambda problem, _: ValueError(problem))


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


def checked_jumps(
    typed: Sequence[Jump], last: int, error: Callable[[str, int], Exception]
) -> Jumps:
    """Return the jumps, sorted. `error` makes the exception for a problem at an index."""
    if len(typed) > MOST_JUMPS:
        raise error(f"No board has room for {len(typed):,} jumps. Use fewer", MOST_JUMPS)
    found: dict[int, int] = {}
    for index, jump in enumerate(typed):
        try:
            start, end = spaces_of(jump, last)
        except ValueError as problem:
            raise error(str(problem), index) from None
        if start in found:
            raise error(f"Two jumps start on the same space, {start}. Remove one", index)
        found[start] = end
    for index, (start, end) in enumerate(found.items()):
        if end in found:
            raise error(
                f"The jump from {start} ends on {end}, where another starts. Send it straight to "
                "where the token should end up",
                index,
            )
    return tuple(sorted(found.items()))


def spaces_of(jump: Jump, last: int) -> tuple[int, int]:
    """Return a jump's start and end, or raise a ValueError that says what is wrong."""
    if isinstance(jump.end, Mapping):
        raise ValueError(FORMS)
    start = whole(1, MOST_SPACES, "starts that are whole numbers")(jump.start)
    end = whole(0, MOST_SPACES, "ends that are whole numbers")(jump.end)
    if start == end:
        raise ValueError(f"The jump from {start} goes nowhere. Remove it")
    if jump.kind and (jump.kind == "ladder") != (end > start):
        raise ValueError(
            f"The {jump.kind} from {start} to {end} goes {'up' if end > start else 'down'}. Put "
            "first the space on which a token gets on"
        )
    check_jump_fits(start, end, last)
    return start, end


def check_jump_fits(start: int, end: int, last: int) -> None:
    if start >= last or end > last:
        raise ValueError(
            f"The jump from {start} to {end} does not fit a board that ends on space {last:,}. "
            "Start it before that space and end it on the board, or raise `board_length`"
        )
