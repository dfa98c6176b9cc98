"""Estimate the size of the board game's work, for planning and for limits. No result uses it."""

from riddlewalk.game import Cost
from riddlewalk.games.board.rules import Board


def cost(board: Board) -> Cost:
    """Return the cost of simulating and drawing this board."""
    die, listed = board.die, 2 * len(board.min_gaps) * board.top
    ranked = min(board.length, board.coins * max(*board.min_gaps, die.faces[-1]))
    steps = 1 + max(board.horizon, ranked, *(p[-1] for p in board.placements)) / die.mean
    per_roll = 1e-9 if board.is_straight and die.faces[0] else 3e-9
    if not board.is_straight:
        from riddlewalk.games.board.exact.chain import chain

        steps = chain(board).mean_rolls()
    scoring = listed * board.coins + sum(map(len, board.placements))
    return Cost(
        rows=max(board.length, listed),
        steps=steps,
        seconds=3e-8 + steps * (per_roll + 1e-10 * min(len(die.faces), 300)) + scoring * 2e-11,
        megabytes=board.length // 50_000 + (0 if board.has_bounds else 300),
        drawing=0.3 + 5e-7 * board.length,
    )


def search_seconds(board: Board) -> float:
    """Return the rough time that it takes to find the rankings."""
    if not board.has_bounds:
        from riddlewalk.games.board.exact.scoring import counted_seconds

        return counted_seconds(board)
    return min(10, 0.02 * 3 ** max(0, board.coins - 3) * max(1, board.die.faces[-1] / 6))
