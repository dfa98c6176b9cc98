"""Play a range of races, and count their winners and lengths."""

from functools import lru_cache

import numpy as np

from riddlewalk.chance.batches import Counts
from riddlewalk.chance.bins import EDGES, SINGLE, bin_of
from riddlewalk.chance.dealing import cut_points
from riddlewalk.chance.sfc64 import deal
from riddlewalk.games.race.rules import Race
from riddlewalk.games.race.simulate import TOP_BITS, Rules, play
from riddlewalk.games.track.rules import STAYS


def count(race: Race, seed: int, games: range) -> Counts:
    """Wins by player, games by length, and the rounds of all games together."""
    wins, rounds = np.zeros(race.players, np.int64), np.empty(len(games), np.int64)
    dealt = deal(seed, race.settings(), games.start, games.stop)
    play(dealt, _rules(race), wins, rounds)
    bins = rounds if rounds.max() < SINGLE else bin_of(rounds)
    lengths = np.bincount(bins, minlength=len(EDGES))
    return {"wins": wins, "lengths": lengths, "rounds": np.array([rounds.sum()])}


@lru_cache(maxsize=1)
def _rules(race: Race) -> Rules:
    track, last = race.track, race.track.length
    faces, cuts = np.array(track.die.faces), np.array(cut_points(track.die.weights), np.uint64)
    again, rests, stride = np.isin(faces, race.roll_again), np.array(track.rests()), len(faces) + 1

    # The top bits settle a roll if the lowest and the highest word that have them agree.
    lowest = np.arange(2**TOP_BITS, dtype=np.uint64) << np.uint64(64 - TOP_BITS)
    highest = lowest + np.uint64(2 ** (64 - TOP_BITS) - 1)
    low, high = (np.searchsorted(cuts, words, side="right") for words in (lowest, highest))
    outcomes = np.where(low == high, low, len(faces)).astype(np.int16)

    moves = np.repeat(~np.arange(last + 2, dtype=np.int32)[:, None], stride, axis=1)
    moves[last] = last * stride
    spaces, halts = np.arange(last), np.array(race.halts())
    for outcome in np.flatnonzero(~again):
        rest = rests[spaces + faces[outcome]]
        moved = np.where(halts[rest], ~spaces, rest * stride)
        stays = (rest == STAYS) | (faces[outcome] == 0)
        moves[:last, outcome] = np.where(stays, spaces * stride, moved)
    misses = np.array(race.misses())
    return Rules(faces, cuts, again, rests, misses, race.start, stride, outcomes, moves.ravel())
