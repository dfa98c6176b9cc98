"""Estimate the size of the race's work, for planning jobs and for limits. No result uses it."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate, pairwise
from math import log, log1p
from random import Random
from statistics import fmean, pstdev

from riddlewalk.game import Cost
from riddlewalk.games.race.rules import Race

# A chance that falls by a factor of e in each mean length is 1e-12 after 28 of them, which is how
# far a token is followed, and 1e-22 after 51, which is how far its repeated rolls are.
FOLLOWED, REPEATED = 28, 51
LANES = 64  # games that the kernel plays side by side
IDLE_LANES = 150  # lanes stand empty until a batch's longest game ends, which costs so many games
FEWEST_TOKENS, MOST_TOKENS = 4, 400  # that a pilot plays to the end


def of_games(race: Race) -> Cost:
    """Return the cost of simulating the race."""
    from riddlewalk.chance.dealing import BLOCK
    from riddlewalk.games.race.exact.means import means

    alone, (rounds, missed, longest) = means(race.alone), _rounds(race)
    turns = race.players * (rounds + longest * LANES / BLOCK)
    rolls = race.players * max(1, rounds - missed) * alone.rolls / min(alone.turns, alone.rolls)
    # The more faces, the more often a roll needs more bits than the kernel's table takes.
    unusual_roll = 1e-8 * chance_of_again(race) + 1e-11 * len(race.track.die.faces)
    by_the_rules = rolls * unusual_roll + race.players * missed * 3e-9
    tail = FOLLOWED / race.players**0.5 if race.track.has_chutes else 1
    return Cost(
        rows=max(len(race.track.jumps), min(15_000, int(200 + alone.most_turns * tail))),
        steps=rolls,
        seconds=2e-8 + turns * 1.4e-9 + by_the_rules,
        lead_in=IDLE_LANES * race.players * rounds * 1.4e-9,
        megabytes=race.track.length * junctions(race) // 50_000,
        drawing=0.8,
    )


def _rounds(race: Race) -> tuple[float, float, float]:
    """Estimate a game's rounds, the turns that a player misses, and a block's longest game."""
    from riddlewalk.chance.dealing import BLOCK
    from riddlewalk.games.race.exact.means import means

    if not (pilot := _pilot(race.alone)):  # tokens restart so often that times are exponential
        return max(1, means(race.alone).turns / race.players), 0, 0
    # The chance that the quickest of the players' tokens is each of the pilot's, or a later one.
    later = [(1 - rank / len(pilot)) ** race.players for rank in range(len(pilot) + 1)]
    chances = [this - following for this, following in pairwise(later)]
    turns, missed = zip(*pilot, strict=True)
    longest = sum(
        (b - a) * min(1, BLOCK * chance)
        for (a, b), chance in zip(pairwise([0, *turns]), later, strict=False)
    )
    rounds = means(race).turns if race.players == 1 else fmean(turns, chances)
    return rounds, fmean(missed, chances), longest


def _turns_followed(race: Race) -> float:
    """Estimate the turns until a token has only a chance of 1e-12 of being still on its way."""
    from riddlewalk.games.race.exact.means import means

    alone, pilot = means(race.alone), _pilot(race.alone)
    most = FOLLOWED * alone.most_turns
    can_return = race.track.has_chutes or race.track.overshoot == "bounce"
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
    track, die, draw = race.track, race.track.die.moving, Random(0).random
    rests, misses, ending = track.rests(), race.misses(), 1 - chance_of_again(race)
    # The chance that a roll moves the token by each face or a lower one. `die` lacks the face 0.
    up_to = [weight / track.die.total for weight in accumulate(w for f, w in track.die.pairs if f)]
    found, space, rolls, missed = [], race.start, 0.0, 0
    for _ in range(2000 + FEWEST_TOKENS * track.length):
        usable = bisect(die.faces, track.length - space) if track.overshoot == "stay" else 0
        moving = up_to[usable - 1]
        rolls += 1 + (log1p(-draw()) // log1p(-moving) if 0 < moving < 1 else 0)
        space = rests[space + die.faces[bisect(up_to, moving * draw(), hi=len(up_to) - 1)]]
        missed += misses[space]
        if space == track.length:
            found.append((max(1, rolls * ending) + missed, missed))
            space, rolls, missed = race.start, 0, 0
            if len(found) == MOST_TOKENS:
                break
    return sorted(found) if len(found) >= FEWEST_TOKENS else []


def of_following(race: Race) -> float:
    """Return the seconds that it takes to follow one token's chances to the end.

    They come from a count of steps and not from a clock, so every machine refuses the same races.
    """
    from riddlewalk.games.race.exact.means import means

    track, alone = race.track, means(race.alone)
    unusual = len(track.jumps) + len(race.miss_turns) + track.die.faces[-1]

    def roll(faces: int) -> float:
        return 30 + track.length * (0.5 + 0.15 * faces) + 5 * faces + 2 * unusual

    turn = roll(len(track.die.faces)) + 5 * len(race.miss_turns) + 20 + race.players**2
    if chance := chance_of_again(race):
        repeats = REPEATED * min(alone.most_rolls, -1 / log(min(chance, 1 - 1e-15)))
        turn += repeats * roll(len(race.roll_again))
    turns = _turns_followed(race) if chance < 1 or race.miss_turns else 1
    return 0.01 + 2e-5 * track.length + 1e-9 * turns * turn


def of_race(race: Race) -> float:
    """Return the seconds to follow a token with all jumps, and without each if that is quick."""
    whole = of_following(race)
    without = len(race.track.jumps) * (whole - 0.01) / race.players
    return whole + (without if race.players > 1 and without < 0.5 else 0)


def of_jumps(race: Race) -> float:
    """Return the seconds for a lone token's means, with every jump and without each."""
    count, track = junctions(race), race.track
    work_back = 1e-4 * track.length + 4e-9 * track.length * len(track.die.faces) * count
    return work_back + 3e-9 * count**3


def junctions(race: Race) -> int:
    """Return the most junctions that the race can have. exact/means.py says what those are."""
    track = race.track
    return len(track.jumps) + (track.die.faces[-1] if track.overshoot == "bounce" else 0)


def chance_of_again(race: Race) -> float:
    """Return the chance that a roll gives the player another."""
    die = race.track.die
    return sum(weight for face, weight in die.pairs if face in race.roll_again) / die.total
