"""Every ranking that a board's settings ask for, by whichever method proves it."""

from typing import Any

from riddlewalk.games.board.exact import scoring, search
from riddlewalk.games.board.rules import Board, Ranked


def solve(problem: dict[str, Any], part: int, parts: int) -> list[Ranked]:
    """Return the game's one piece, which is up to `board.listed` rows of each ranking.

    Equal values share the rank of the first.
    """
    board = Board.from_settings(problem)
    method = search if board.has_bounds else scoring
    found, rows = {gap: method.leaders(board, gap) for gap in board.min_gaps}, []
    for objective in ("best", "worst"):
        for gap in board.min_gaps:
            ranks: dict[int, int] = {}
            for row, (score, placement) in enumerate(found[gap][objective], 1):
                rows.append(Ranked(objective, gap, ranks.setdefault(score, row), placement))
    return rows
