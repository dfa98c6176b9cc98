"""When one token finishes: the chance of each turn, until next to nothing is left."""

from collections.abc import Iterator

import numpy as np

from riddlewalk.games.race.exact.following_kernel import Rolls, follow
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.rules import STAYS

LEFT = 1e-12
MOST_TURNS = 65_536  # in one stretch, so that memory stays the same however long a game is


def stretches(race: Race) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each stretch of turns: the chance of finishing in each, and that of needing more."""
    rests, halts = np.array(race.track.rests()), np.array(race.halts())
    unusual = np.flatnonzero((rests != np.arange(len(rests))) | halts[rests])
    again, final = _rolls(race, again=True), _rolls(race, again=False)
    spaces, turns = np.array(race.miss_turns, np.int64).reshape(-1, 2).T
    delays = np.column_stack([spaces, turns, turns.cumsum() - turns])
    standing, waiting = np.zeros(race.track.length), np.zeros(turns.sum())
    standing[race.start], played = 1, 0
    moves = unusual, rests[unusual], halts
    while True:
        finishing = np.empty(min(MOST_TURNS, 128 + played // 8))
        follow(again, final, moves, delays, standing, waiting, played, finishing)
        played += len(finishing)
        # Summed from the far end, so that small chances keep their digits.
        more = np.cumsum(np.append(standing.sum() + waiting.sum(), finishing[:0:-1]))[::-1]
        if more[-1] < LEFT:
            stop = np.argmax(more < LEFT) + 1
            yield finishing[:stop], more[:stop]
            return
        yield finishing, more


def _rolls(race: Race, again: bool) -> Rolls:
    die, spaces = race.track.die, race.track.length
    too_high = np.array(race.track.landings()) == STAYS
    chances = {
        face: weight / die.total for face, weight in die.pairs if (face in race.roll_again) == again
    }
    stays = np.full(spaces, chances.pop(0, 0.0))
    for face, chance in chances.items():
        stays += chance * too_high[face : face + spaces]
    return np.array(list(chances), np.int64), np.array(list(chances.values()), float), stays
