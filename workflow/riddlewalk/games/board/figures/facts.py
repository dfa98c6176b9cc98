"""What the board's figures say in words: their settings and their findings."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from riddlewalk.games.board import answer
from riddlewalk.games.board.game import BoardGame
from riddlewalk.games.board.glossary import WORDS
from riddlewalk.games.board.rules import Board
from riddlewalk.games.track.glossary import jumps_counted
from riddlewalk.runs import Result
from riddlewalk.wording import counted, digits_to_differ, listed, percent

SETTLED = 0.005  # a chance that is within this share of the long-run level looks level


def board_of(result: Result) -> Board:
    """Return the rules of a result's game."""
    assert isinstance(result.run.game, BoardGame)
    return result.run.game.rules


def is_tied(row: Any) -> bool:
    """Tell whether a row of `rankings` shares its rank. A stored table may lack that column."""
    return "tied" in row.dtype.names and bool(row.tied)


def setting(result: Result, with_coins: bool = False) -> str:
    """Return the line of settings under a figure's title."""
    board = board_of(result)
    track = counted(board.length, "space")
    if board.jumps:
        track += f" with {jumps_counted(board.jumps)}"
    if with_coins:
        track = f"{counted(board.coins, 'coin')} on {track}"
    facts = [f"{track}, die {WORDS.phrase('die', result.run.game.readable()['die'])}"]
    if with_coins and board.needed(board.coins) > 1:
        facts.append(f"the token must land on {board.need or 'all'} of the coins")
    if board.overshoot != "leave":
        facts.append(WORDS.phrase("overshoot", board.overshoot))
    if result.run.trials:
        facts.append(f"{counted(result.run.trials, 'game')} simulated")
    return "; ".join(facts)


def spaces_text(placement: Sequence[int], most: int = 12) -> str:
    """Write a placement as `4, 5 and 6`, in up to `most` parts. A long run is one: `1 to 6`."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(placement), lambda pair: pair[1] - pair[0]):
        row = [space for _, space in pairs]
        parts += row if len(row) < 4 else [f"{row[0]} to {row[-1]}"]
    return listed(parts, most)


def rankings_finding(result: Result) -> str:
    """Give the best and the worst placement, or the likeliest space if the best is no news."""
    board, table = board_of(result), result.tables["rankings"]
    if answer.last_space_is_best(board):
        return landing_finding(result)
    best, worst = (answer.ranking(table, end, board.min_gaps[0])[0] for end in ("best", "worst"))
    digits = digits_to_differ(*(round(row.exact, answer.DECIMALS) for row in (best, worst)))
    high, low = (answer.survival_text(board, row, digits) for row in (best, worst))
    coins, survive = ("a coin", "survives") if board.coins == 1 else ("coins", "survive")
    text = (
        f"At best, {coins} on {spaces_text(best.placement)} {survive} {high} of games. At worst,"
        f" {'a coin on ' * (board.coins == 1)}{spaces_text(worst.placement)} {survive} {low}."
    )
    if board.min_gaps[0] > 1 and board.coins > 1:
        text += f" The coins are at least {board.min_gaps[0]:,} apart."
    return f"{text} {answer.last_space_sentence(board)}".strip()


def landing_finding(result: Result) -> str:
    """Give the likeliest space, and the long-run chance if the board is long enough to reach it."""
    board, table = board_of(result), result.tables["landing_probability"]
    text = f"{answer.last_space_sentence(board)} {answer.likeliest_sentence(board, table)}".strip()
    level, period = result.summary.long_run_level, result.summary.period
    last = table.exact[period - 1 :: period][-10:]
    if not (len(last) and level < 0.99 and (abs(last - level) <= SETTLED * level).all()):
        return text  # with jumps or an overshoot there is no level, and with one face it is no news
    each = "each space" if period == 1 else f"each multiple of {period}"
    return f"{text} Far along, {percent(level, 2)} land on {each}."
