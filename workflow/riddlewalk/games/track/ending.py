"""Where a token can get to, and whether it is sure to finish."""

from collections.abc import Sequence

import numpy as np

from riddlewalk.games.track.rules import STAYS, Track


def reached(track: Track, start: int = 0) -> np.ndarray:
    """Tell, for each space, whether the token can ever land on it."""
    return _spread(_leads(track), start)


def stuck(track: Track, start: int = 0) -> int | None:
    """Return the furthest space where the token can rest and then never finish, if there is one."""
    leads = _leads(track)
    traps = _spread(leads, start) & ~_spread(_turned_round(leads), track.length)
    return max(set(np.flatnonzero(traps).tolist()) - dict(track.jumps).keys(), default=None)


def _leads(track: Track) -> np.ndarray:
    """Return the next landing, by space and face. The start of a jump leads only to its end."""
    spaces = np.arange(track.length + 1, dtype=np.int16)[:, None]
    landings = np.array([*track.landings(), STAYS], np.int16)
    leads = landings[spaces + np.array(track.die.faces, np.int16)]
    leads = np.where(leads == STAYS, spaces, leads)
    for start, end in (*track.jumps, (track.length, track.length)):
        leads[start] = end
    return leads


def _turned_round(leads: np.ndarray) -> list[np.ndarray]:
    """Return, for each space, the spaces that lead to it."""
    sources = np.argsort(leads, axis=None, kind="stable") // leads.shape[1]
    return np.split(sources, np.bincount(leads.ravel()).cumsum()[:-1])


def _spread(leads: np.ndarray | Sequence[np.ndarray], start: int) -> np.ndarray:
    """Tell which spaces can be reached from `start`, given those that each space leads to."""
    seen, unexplored = np.arange(len(leads)) == start, [start]
    while unexplored:
        following = leads[unexplored.pop()]
        fresh = following[~seen[following]]
        seen[fresh] = True
        unexplored += set(fresh.tolist())
    return seen
