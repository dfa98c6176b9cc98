"""Make one run from settings that are each valid, refusing those that do not go together."""

from collections.abc import Collection
from fractions import Fraction

from riddlewalk.board.game import Board
from riddlewalk.coin_flips.game import CoinFlips
from riddlewalk.config.settings import Settings
from riddlewalk.errors import RiddlewalkError
from riddlewalk.hot_potato.game import HotPotato, coin_passes, grid_shape
from riddlewalk.runs import Run
from riddlewalk.wording import as_typed

LONGEST_GAME = 2e9  # passes


def make_run(game: str, settings: Settings, stated: Collection[str]) -> Run:
    """`stated` names the keys that were asked for. Others give way where they do not apply."""
    if game == "coin_flips":
        return Run(CoinFlips(settings.row_length), seed=0, trials=0)
    rules = _board(settings) if game == "board" else _hot_potato(settings, stated)
    return Run(rules, settings.seed, settings.trials)


def stated_at_top(settings: Settings, changed: Collection[str]) -> set[str]:
    """A bias or a list of passes was asked for, even if it is written among the defaults."""
    unusual = {"heads": settings.heads != Fraction(1, 2), "passes": settings.passes is not None}
    return {*changed, *(key for key in unusual if unusual[key])}


def _board(s: Settings) -> Board:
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


def _hot_potato(s: Settings, stated: Collection[str]) -> HotPotato:
    game = _circle(s, stated) if s.seating == "circle" else _room(s, stated)
    key, value = ("passes", dict(game.passes)) if game.passes else ("seating", s.seating)
    if stranded := game.unreachable():
        seats = ", ".join(map(str, stranded[:20])) + (", …" if len(stranded) > 20 else "")
        fix = (
            "Add an offset of 1 or -1" if game.passes else "Link every seat to the teacher's group"
        )
        raise RiddlewalkError(
            f"{key}: with {as_typed(value)} and {game.students:,} students, the potato can never "
            f"reach seat{'s' * (len(stranded) > 1)} {seats}. {fix}."
        )
    if game.steps > LONGEST_GAME:
        raise RiddlewalkError(
            f"{key}: with {as_typed(value)} one game takes about {game.steps:.0e} passes, and the "
            f"limit is {LONGEST_GAME:.0e}. Use fewer `students`, or keep the potato less often."
        )
    return game


def _circle(s: Settings, stated: Collection[str]) -> HotPotato:
    coin = coin_passes(s.heads)
    if s.passes is None or ("heads" in stated and "passes" not in stated):
        return HotPotato(s.students, "circle", coin)
    if "heads" in stated and s.passes != coin:
        raise RiddlewalkError(
            f"heads: {s.heads} contradicts passes: {as_typed(dict(s.passes))}. Remove one of them."
        )
    return HotPotato(s.students, "circle", s.passes)


def _room(s: Settings, stated: Collection[str]) -> HotPotato:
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
    return HotPotato(students, s.seating)
