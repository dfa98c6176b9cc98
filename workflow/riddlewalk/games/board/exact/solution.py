"""Every ranking that a board's settings ask for, by whichever method proves it."""

from dataclasses import replace
from typing import Any

from riddlewalk.games.board.exact import scoring, search
from riddlewalk.games.board.rules import Board, Ranked


def solve(problem: dict[str, Any], part: int, parts: int) -> list[Ranked]:
    """Return the game's one piece, which is all its rankings."""
    return rankings(Board.from_settings(problem))


def rankings(board: Board) -> list[Ranked]:
    """Return up to `board.listed` rows of each list. Equal values share the rank of the first."""
    if board.has_bounds:
        moving = replace(board, die=board.die.moving, top=board.listed)
        found = {gap: search.leaders(moving, gap) for gap in board.min_gaps}
    else:
        found = {gap: scoring.leaders(board, gap) for gap in board.min_gaps}
    rows = []
    for objective in ("best", "worst"):
        for gap in board.min_gaps:
            ranks: dict[int, int] = {}
            for row, (score, placement) in enumerate(found[gap][objective], 1):
                rows.append(Ranked(objective, gap, ranks.setdefault(score, row), placement))
    return rows
