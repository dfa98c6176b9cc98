"""Play any range of a run's games, a batch at a time, and add up the counts."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from riddlewalk.board import simulate as board
from riddlewalk.board.game import Board, Ranked
from riddlewalk.hot_potato import simulate as hot_potato
from riddlewalk.hot_potato.game import HotPotato
from riddlewalk.runs import Run
from riddlewalk.seeds import batches

BATCH_SECONDS = 5


def play(
    run: Run,
    ranked: Sequence[Ranked],
    games: range,
    progress: Callable[[int], None] = lambda played: None,
) -> dict[str, np.ndarray]:
    if isinstance(run.game, Board):
        count = partial(board.count, run.game, run.game.scored(ranked), run.seed)
    else:
        assert isinstance(run.game, HotPotato)
        count = partial(hot_potato.count, run.game, run.seed)
    # Once it has freed a block this large, glibc keeps each batch's memory for the next. Otherwise
    # it may hand it back every time, and page faults add a third to a shard.
    np.empty(16_000_000, np.uint8)
    total: dict[str, np.ndarray] = {}
    for first, stop in batches(games.start, games.stop, 1 + int(BATCH_SECONDS / run.game.seconds)):
        total = {name: total.get(name, 0) + counts for name, counts in count(first, stop).items()}
        progress(stop - games.start)
    return total
