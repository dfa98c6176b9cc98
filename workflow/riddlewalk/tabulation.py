"""A run's tables, and a scenario's: those of its points, one below the other."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from riddlewalk.board.game import Board, Ranked
from riddlewalk.hot_potato.game import HotPotato
from riddlewalk.runs import Point, Run

Tables = dict[str, pd.DataFrame]


def run_tables(run: Run, ranked: Sequence[Ranked], counts: dict[str, np.ndarray] | None) -> Tables:
    """Without counts, only the exact columns. A job imports just the game that it needs."""
    game = run.game
    if isinstance(game, HotPotato):
        from riddlewalk.hot_potato import tables as potato

        return potato.tables(game, run.seed, counts) if counts else potato.exact_tables(game)
    if isinstance(game, Board):
        from riddlewalk.board import tables as board

        return board.tables(game, ranked, counts) if counts else board.exact_tables(game, ranked)
    from riddlewalk.coin_flips import tables as coins

    return coins.tables(game)


def stack(points: Sequence[Point], tables: Sequence[Tables]) -> Tables:
    """Each swept key becomes a leading column."""
    stacked = {}
    for name in tables[0]:
        parts = [each[name].assign(**p.labels) for p, each in zip(points, tables, strict=True)]
        table = pd.concat(parts, ignore_index=True)
        stacked[name] = table[list(dict.fromkeys([*points[0].labels, *table.columns]))]
    return stacked
