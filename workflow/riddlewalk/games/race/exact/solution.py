"""Who wins the race, and when.

Tokens never meet. So with f(t) the chance that one finishes in turn t, and S(t) that it needs more,
player i of n wins in round t with chance f(t) S(t)^(i − 1) S(t − 1)^(n − i).
"""

from dataclasses import replace
from math import fsum, isfinite, prod, sqrt
from typing import Any, NamedTuple

import numpy as np

from riddlewalk.chance.bins import EDGES, bin_of
from riddlewalk.games.race.exact.following import LEFT, stretches
from riddlewalk.games.race.exact.means import jump_effects, means
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.rules import STAYS

TIE = 1e-12  # a share this near to a half, or to 95%, has reached it
# The budget for following the game without each of its jumps in turn. It counts steps and not
# seconds, so every machine leaves out the same values.
MOST_STEPS = 4 * 10**9


class Outcome(NamedTuple):
    """Who wins a race, and the distribution of its length in rounds."""

    chances: list[float]  # by player
    lengths: list[float]  # by bin, up to the last that matters
    longer: float  # the chance of all later bins
    mean: float
    median: int
    rounds_95: int
    fewest: int
    sd: float
    likeliest: int


class Token(NamedTuple):
    """A token that plays alone. A mean is None if it might never finish."""

    turns: float
    most_turns: float
    turns_left: list[float | None]  # by space
    jumps: list[tuple[float, float | None]]  # the chance of taking each, and the mean without it


class Followed(NamedTuple):
    """A game's mean rounds and a lone token's mean turns, as far as a token was followed."""

    rounds: float
    turns: float
    left: float  # the chance that the token needs more


def solve(problem: dict[str, Any], part: int, parts: int) -> Any:
    """Return one of the two pieces: the whole race, or the means of its lone token."""
    if "race" in problem:
        race = Race.from_settings(problem["race"])
        return outcome(race), without_each_jump(race)
    race = Race.from_settings(problem["token"])
    alone, jumps = means(race), jump_effects(race) if race.jumps else []
    left = [turns if isfinite(turns) else None for turns in alone.turns_left.tolist()]
    return Token(alone.turns, alone.most_turns, left, jumps)


def outcome(race: Race) -> Outcome:
    """Follow one token to the end, and combine its chances for all the players."""
    wins, lengths = np.zeros(race.players), np.zeros(len(EDGES))
    # A quantile is 1 more than the number of rounds after which too many games are still going.
    levels, quantiles = np.array([0.5 + TIE, 0.05 + TIE, LEFT]), np.ones(3, np.int64)
    mean, played, left = 1.0, 0, 1.0
    likeliest, highest, spreads = 0, 0.0, []
    for finishing, more in stretches(race):
        before = np.append(left, more[:-1])
        rounds = played + 1 + np.arange(len(more))
        bins, ending = bin_of(rounds), np.zeros(len(more))
        for player in range(race.players):
            # Products, since the last digit of a power varies between processors.
            winning = prod([finishing, *[more] * player, *[before] * (race.players - player - 1)])
            wins[player] += np.sum(winning)
            lengths += np.bincount(bins, winning, len(EDGES))
            ending += winning
        going = np.asarray(prod([more] * race.players))
        mean += going.sum()
        quantiles += (going > levels[:, None]).sum(axis=1)
        played, left = rounds[-1], more[-1]
        if (peak := ending.max()) > highest * (1 + TIE):
            likeliest, highest = int(rounds[np.argmax(ending >= peak * (1 - TIE))]), peak
        if share := ending.sum():
            middle = rounds[0] + (ending * (rounds - rounds[0])).sum() / share
            spreads.append((share, middle, (ending * np.square(rounds - middle)).sum()))
    # Each stretch's spread about its own mean, and that of those means: no digits cancel.
    spreads.append((going[-1], played + 1, 0))
    sd = sqrt(fsum(own + share * np.square(middle - mean) for share, middle, own in spreads))
    median, rounds_95, last = quantiles.tolist()
    stop = bin_of(last) + 1
    # Each list is scaled to add up to 1, which it misses only by rounding and by what was left.
    total = fsum([*lengths, going[-1]])
    chances, shown = (wins / fsum(wins)).tolist(), (lengths[:stop] / total).tolist()
    longer, fewest = fsum([*lengths[stop:], going[-1]]) / total, _fewest_turns(race)
    return Outcome(chances, shown, longer, float(mean), median, rounds_95, fewest, sd, likeliest)


def without_each_jump(race: Race) -> list[Followed]:
    """Follow a token on the board without each jump in turn, for an equal share of MOST_STEPS.

    If the board with all its jumps needs over half of such a share, none of them is tried.
    """
    if race.players == 1 or not race.jumps:
        return []
    rolls = MOST_STEPS // (len(race.jumps) * (race.length + 100) * (len(race.die.faces) + 4))
    if not _has_ended(race, _followed(race, rolls // 2).left):
        return []
    boards = (tuple(other for other in race.jumps if other != jump) for jump in race.jumps)
    return [_followed(replace(race, jumps=each), rolls) for each in boards]


def _followed(race: Race, rolls: int) -> Followed:
    """Follow a token until the game is all but sure to be over, or for at most so many rolls."""
    rounds, turns, left = 1.0, 1.0, 1.0
    for _, more in stretches(race, rolls):
        rounds += float(np.sum(prod([more] * race.players)))
        turns, left = turns + float(more.sum()), float(more[-1])
        if _has_ended(race, left):
            break
    return Followed(rounds, turns, left)


def _has_ended(race: Race, left: float) -> bool:
    return prod([left] * race.players) < 1e-19


def mean_rounds(followed: Followed, lone_mean: float | None, players: int) -> float | None:
    """Return the mean rounds, or None if the rounds that were not followed might matter.

    Those add up to the sum of S(t)^n, which is at most S^(n − 1) times the lone token's turns left.
    """
    if lone_mean is None:
        return None
    unfollowed = prod([followed.left] * (players - 1)) * abs(lone_mean - followed.turns)
    return followed.rounds if unfollowed < 1e-11 * followed.rounds else None


def _fewest_turns(race: Race) -> int:
    """Find the shortest game by Dijkstra's method, since its chance can be too small to store."""
    faces = np.array([face for face in race.die.faces if face])
    rests, misses, halts = np.array(race.rests()), np.array(race.misses()), np.array(race.halts())
    ends_turn = ~np.isin(faces, race.roll_again)
    turns, settled = np.full(race.length + 1, np.inf), np.zeros(race.length + 1, bool)
    turns[race.start] = 0
    while (space := int(turns.argmin())) != race.length:
        rest = rests[space + faces]
        cost = turns[space] + (ends_turn | halts[rest]) + misses[rest]
        turns[space], settled[space] = np.inf, True
        useful = (rest != STAYS) & ~settled[rest]
        np.minimum.at(turns, rest[useful], cost[useful])
    return int(turns[space])
