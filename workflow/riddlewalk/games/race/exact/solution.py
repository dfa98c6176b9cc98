"""Who wins the race, and when.

Tokens never meet. So with f(t) the chance that one finishes in turn t, and S(t) that it needs more,
player i of n wins in round t with chance f(t) S(t)^(i − 1) S(t − 1)^(n − i).
"""

from math import fsum, prod
from typing import Any, NamedTuple

import numpy as np

from riddlewalk.chance.bins import EDGES, bin_of
from riddlewalk.games.race.exact.following import LEFT, stretches
from riddlewalk.games.race.exact.means import jump_effects, means
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.rules import STAYS

TIE = 1e-12  # a share this near to a half, or to 95%, has reached it


class Outcome(NamedTuple):
    chances: list[float]  # by player
    lengths: list[float]  # by bin, up to the last that matters
    longer: float  # the chance of all later bins
    mean: float
    median: int
    rounds_95: int
    fewest: int


def solve(problem: dict[str, Any], part: int, parts: int) -> Any:
    """The problem is the whole race, or its lone token."""
    if "race" in problem:
        return outcome(Race.from_settings(problem["race"]))
    race = Race.from_settings(problem["token"])
    return means(race), jump_effects(race) if race.track.jumps else []


def outcome(race: Race) -> Outcome:
    wins, lengths = np.zeros(race.players), np.zeros(len(EDGES))
    # A quantile is 1 more than the number of rounds after which too many games are still going.
    levels, quantiles = np.array([0.5 + TIE, 0.05 + TIE, LEFT]), np.ones(3, np.int64)
    mean, played, left = 1.0, 0, 1.0
    for finishing, more in stretches(race):
        before = np.append(left, more[:-1])
        rounds = played + 1 + np.arange(len(more))
        bins = bin_of(rounds)
        for player in range(race.players):
            # Products, since the last digit of a power varies between processors.
            winning = prod([finishing, *[more] * player, *[before] * (race.players - player - 1)])
            wins[player] += np.sum(winning)
            lengths += np.bincount(bins, winning, len(EDGES))
        going = np.asarray(prod([more] * race.players))
        mean += going.sum()
        quantiles += (going > levels[:, None]).sum(axis=1)
        played, left = rounds[-1], more[-1]
    median, rounds_95, last = quantiles.tolist()
    stop = bin_of(last) + 1
    # Each list is scaled to add up to 1, which it misses only by rounding and by what was left.
    total = fsum([*lengths, going[-1]])
    chances, shown = (wins / fsum(wins)).tolist(), (lengths[:stop] / total).tolist()
    longer = fsum([*lengths[stop:], going[-1]]) / total
    return Outcome(chances, shown, longer, float(mean), median, rounds_95, _fewest_turns(race))


def _fewest_turns(race: Race) -> int:
    """By Dijkstra's method, since the chance of the shortest game can be too small for a float."""
    track = race.track
    faces = np.array([face for face in track.die.faces if face])
    rests, misses, halts = np.array(track.rests()), np.array(race.misses()), np.array(race.halts())
    ends_turn = ~np.isin(faces, race.roll_again)
    turns, settled = np.full(track.length + 1, np.inf), np.zeros(track.length + 1, bool)
    turns[race.start] = 0
    while (space := int(turns.argmin())) != track.length:
        rest = rests[space + faces]
        cost = turns[space] + (ends_turn | halts[rest]) + misses[rest]
        turns[space], settled[space] = np.inf, True
        useful = (rest != STAYS) & ~settled[rest]
        np.minimum.at(turns, rest[useful], cost[useful])
    return int(turns[space])
