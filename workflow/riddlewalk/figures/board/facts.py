"""What the board's figures say about their settings."""

from riddlewalk.games.board.game import BoardGame
from riddlewalk.games.board.rules.board import Board
from riddlewalk.runs import Result
from riddlewalk.wording import counted, shortened

OVERSHOOTS = {"stay": "a roll past the end stays put", "bounce": "a roll past the end bounces back"}


def _game(result: Result) -> BoardGame:
    assert isinstance(result.run.game, BoardGame)
    return result.run.game


def board_of(result: Result) -> Board:
    return _game(result).board


def setting(result: Result) -> str:
    board = board_of(result)
    facts = [counted(board.length, "space"), f"die {shortened(_game(result).die, 60)}"]
    facts += [counted(len(board.jumps), "jump")] if board.jumps else []
    facts += [OVERSHOOTS[board.overshoot]] if board.overshoot in OVERSHOOTS else []
    return ", ".join(facts) + (
        f"; {counted(result.run.trials, 'walk')}" if result.run.trials else ""
    )
