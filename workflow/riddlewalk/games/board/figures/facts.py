"""What the board's figures say in words: their settings and their findings."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from riddlewalk.games.board.answer import SureSpaces, ranking
from riddlewalk.games.board.game import BoardGame
from riddlewalk.games.board.glossary import WORDS
from riddlewalk.games.board.rules import Board
from riddlewalk.games.track.glossary import jumps_counted
from riddlewalk.runs import Result
from riddlewalk.wording import counted, digits_to_differ, listed, percent

SETTLED = 0.005  # a chance that is within this share of the long-run level looks level


def _game(result: Result) -> BoardGame:
    assert isinstance(result.run.game, BoardGame)
    return result.run.game


def board_of(result: Result) -> Board:
    return _game(result).board


def sure_spaces(result: Result) -> SureSpaces:
    return SureSpaces(board_of(result), result.tables["landing_probability"])


def is_tied(row: Any) -> bool:
    """The tables of the first release do not say."""
    return "tied" in row.dtype.names and bool(row.tied)


def setting(result: Result, with_coins: bool = False) -> str:
    board = board_of(result)
    track = counted(board.length, "space")
    if board.jumps:
        track += f" with {jumps_counted(board.jumps)}"
    if with_coins:
        track = f"{counted(board.coins, 'coin')} on {track}"
    facts = [f"{track}, die {WORDS.phrase('die', _game(result).die)}"]
    if with_coins and board.needed(board.coins) > 1:
        facts.append(f"the token must land on {board.need or 'all'} of the coins")
    if board.overshoot != "leave":
        facts.append(WORDS.phrase("overshoot", board.overshoot))
    if result.run.trials:
        facts.append(f"{counted(result.run.trials, 'game')} simulated")
    return "; ".join(facts)


def spaces_text(placement: Sequence[int], most: int = 12) -> str:
    """`4, 5 and 6`. Four or more in a row become `1 to 6`, and `most` parts are given."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(placement), lambda pair: pair[1] - pair[0]):
        row = [space for _, space in pairs]
        parts += row if len(row) < 4 else [f"{row[0]} to {row[-1]}"]
    return listed(parts, most)


def rankings_finding(result: Result) -> str:
    sure, gap = sure_spaces(result), board_of(result).min_gaps[0]
    best, worst = (ranking(result.tables["rankings"], goal, gap)[0] for goal in ("best", "worst"))
    if sure.decide(best.placement):
        return f"{sure.likeliest_sentence(2)} {sure.sentence()}".strip()
    coins, survive = ("a coin", "survives") if len(best.placement) == 1 else ("coins", "survive")
    first = f"{coins} on {spaces_text(best.placement)} {survive}"
    if round(best.exact - worst.exact, 12) > 0:
        digits = digits_to_differ(best.exact, worst.exact)
        last = ("a coin on " if len(worst.placement) == 1 else "") + spaces_text(worst.placement)
        text = (
            f"At best, {first} {_of_games(best.exact, digits)}. At worst,"
            f" {last} {survive} {percent(worst.exact, digits)}."
        )
    else:
        text = f"No placement is better than another: {first} {_of_games(best.exact)}."
    if gap > 1 and len(best.placement) > 1:
        text += f" The coins are at least {gap:,} apart."
    return f"{text} {sure.sentence()}".strip()


def landing_finding(result: Result) -> str:
    sure, summary = sure_spaces(result), result.summary
    likeliest = sure.likeliest_sentence(2)
    if sure.spaces:
        return f"{likeliest} {sure.where()}.".strip()
    if not likeliest:
        return "No game lands on any space: the first roll leaves the board."
    table, level = result.tables["landing_probability"], summary.long_run_level
    last = table.exact[summary.period - 1 :: summary.period][-10:]
    if not (abs(last - level) <= SETTLED * level).all():  # so too if there is no level
        return likeliest
    each = "each space" if summary.period == 1 else f"each multiple of {summary.period}"
    return f"{likeliest} Far along, {percent(level, 2)} land on {each}."


def _of_games(chance: float, digits: int = 2) -> str:
    if chance in (0, 1):
        return "every game" if chance else "no game"
    return f"{percent(chance, digits)} of games"
