"""Estimate the size of the race's work, for planning jobs and for limits. No result uses it."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from math import fsum, log, log1p
from random import Random
from statistics import fmean, pstdev

import numpy as np

from riddlewalk.chance.dealing import BLOCK
from riddlewalk.game import Cost
from riddlewalk.games.race.exact.means import means
from riddlewalk.games.race.rules import Race

# A chance that falls by a factor of e in each mean length is 1e-12 after 28 of them, which is how
# far a token is followed, and 1e-22 after 51, which is how far its repeated rolls are.
FOLLOWED, REPEATED = 28, 51
LANES = 64  # games that the kernel plays side by side
IDLE_LANES = 150  # lanes stand empty until a batch's longest game ends, which costs so many games
FEWEST_TOKENS, MOST_TOKENS = 4, 400  # that a pilot plays to the end


def of_games(race: Race) -> Cost:
    """Return the cost of simulating the race."""
    alone, (rounds, missed, longest) = means(race.alone), _rounds(race)
    turns = race.players * (rounds + longest * LANES / BLOCK)
    rolls = race.players * max(1, rounds - missed) * alone.rolls / min(alone.turns, alone.rolls)
    # The more faces, the more often a roll needs more bits than the kernel's table takes.
    unusual_roll = 1e-8 * chance_of_again(race) + 1e-11 * len(race.die.faces)
    by_the_rules = rolls * unusual_roll + race.players * missed * 3e-9
    tail = FOLLOWED / race.players**0.5 if race.has_chutes else 1
    return Cost(
        rows=max(len(race.jumps), min(15_000, int(200 + alone.most_turns * tail))),
        steps=rolls,
        seconds=2e-8 + turns * 1.4e-9 + by_the_rules,
        lead_in=IDLE_LANES * race.players * rounds * 1.4e-9,
        megabytes=race.length * race.junctions // 50_000,
        drawing=0.8,
    )


def _rounds(race: Race) -> tuple[float, float, float]:
    """Estimate a game's rounds, the turns that a player misses, and a block's longest game."""
    if not (pilot := _pilot(race.alone)):  # tokens restart so often that times are exponential
        return max(1, means(race.alone).turns / race.players), 0, 0
    # The chance that the quickest of the players' tokens is each of the pilot's, or a later one.
    later = np.linspace(1, 0, len(pilot) + 1) ** race.players
    turns, missed = np.transpose(pilot)
    longest = fsum(np.diff(turns, prepend=0) * np.minimum(1, BLOCK * later[:-1]))
    rounds = means(race).turns if race.players == 1 else fmean(turns, -np.diff(later))
    return rounds, fmean(missed, -np.diff(later)), longest


def _turns_followed(race: Race) -> float:
    """Estimate the turns until a token has only a chance of 1e-12 of being still on its way."""
    alone, pilot = means(race.alone), _pilot(race.alone)
    most = FOLLOWED * alone.most_turns
    can_return = race.has_chutes or race.overshoot == "bounce"
    if not pilot or (can_return and alone.most_turns > 2 * alone.turns):
        return most
    lengths = [turns if can_return else turns - missed for turns, missed in pilot]
    mean, spread = fmean(lengths), pstdev(lengths)
    far = mean + 7 * spread + 20 * spread**2 / mean  # as for a gamma distribution
    return min(most, far + sum(turns for _, turns in race.miss_turns))


@lru_cache(maxsize=512)
def _pilot(race: Race) -> list[tuple[float, int]]:
    """Play some lone tokens, and return the turns that each took and missed, quickest first.

    A mean does not say how much quicker the best of several tokens is. The pilot has a fixed seed
    and a fixed number of moves, and is empty if too few tokens finish in them.
    """
    die, draw = race.die.moving, Random(0).random
    rests, misses, ending = race.rests(), race.misses(), 1 - chance_of_again(race)
    # The chance that a roll moves the token by each face or a lower one. `die` lacks the face 0.
    up_to = [weight / race.die.total for weight in accumulate(w for f, w in race.die.pairs if f)]
    found, space, rolls, missed = [], race.start, 0.0, 0
    for _ in range(2000 + FEWEST_TOKENS * race.length):
        usable = bisect(die.faces, race.length - space) if race.overshoot == "stay" else 0
        moving = up_to[usable - 1]
        rolls += 1 + (log1p(-draw()) // log1p(-moving) if 0 < moving < 1 else 0)
        space = rests[space + die.faces[bisect(up_to, moving * draw(), hi=len(up_to) - 1)]]
        missed += misses[space]
        if space == race.length:
            found.append((max(1, rolls * ending) + missed, missed))
            space, rolls, missed = race.start, 0, 0
            if len(found) == MOST_TOKENS:
                break
    return sorted(found) if len(found) >= FEWEST_TOKENS else []


def of_following(race: Race) -> float:
    """Return the seconds that it takes to follow one token's chances to the end.

    They come from a count of steps and not from a clock, so every machine refuses the same races.
    """
    alone = means(race.alone)
    unusual = len(race.jumps) + len(race.miss_turns) + race.die.faces[-1]

    def roll(faces: int) -> float:
        return 30 + race.length * (0.5 + 0.15 * faces) + 5 * faces + 2 * unusual

    turn = roll(len(race.die.faces)) + 5 * len(race.miss_turns) + 20 + race.players**2
    if chance := chance_of_again(race):
        repeats = REPEATED * min(alone.most_rolls, -1 / log(min(chance, 1 - 1e-15)))
        turn += repeats * roll(len(race.roll_again))
    turns = _turns_followed(race) if chance < 1 or race.miss_turns else 1
    return 0.01 + 2e-5 * race.length + 1e-9 * turns * turn


def of_race(race: Race) -> float:
    """Return the seconds to follow a token with all jumps, and without each if that is quick."""
    whole = of_following(race)
    without = len(race.jumps) * (whole - 0.01) / race.players
    return whole + (without if race.players > 1 and without < 0.5 else 0)


def of_jumps(race: Race) -> float:
    """Return the seconds for a lone token's means, with every jump and without each."""
    work_back = 1e-4 * race.length + 4e-9 * race.length * len(race.die.faces) * race.junctions
    return work_back + 3e-9 * race.junctions**3


def chance_of_again(race: Race) -> float:
    """Return the chance that a roll gives the player another."""
    die = race.die
    return sum(weight for face, weight in die.pairs if face in race.roll_again) / die.total
