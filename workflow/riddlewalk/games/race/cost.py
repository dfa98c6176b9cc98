"""Rough sizes of the race's work. No result depends on them."""

from math import log

from riddlewalk.game import Cost
from riddlewalk.games.race.rules import Race

# A chance that falls by a factor of e in each mean length is 1e-12 after 28, and 1e-22 after 51.
FOLLOWED, REPEATED = 28, 51
# The kernel ends each batch with its lanes running empty, which costs about so many games.
IDLE_LANES = 150


def of_games(race: Race) -> Cost:
    from riddlewalk.games.race.exact.means import means

    # No game outlasts its first token. With chutes lengths vary widely, and the best of many tokens
    # is much quicker than one.
    alone, share = means(race.alone), race.players**-0.5 if race.track.has_chutes else 1
    rolls, turns = share * race.players * alone.rolls, share * race.players * alone.turns
    by_the_rules = rolls * 1e-8 * chance_of_again(race) + (turns * 5e-9 if race.miss_turns else 0)
    seconds = 2e-8 + turns * 1.4e-9 + by_the_rules
    lengths = 200 + alone.most_turns * (FOLLOWED * share if race.track.has_chutes else 1)
    return Cost(
        rows=max(len(race.track.jumps), min(15_000, int(lengths))),
        steps=rolls,
        seconds=seconds,
        lead_in=IDLE_LANES * turns * 1.4e-9,
        megabytes=race.track.length * junctions(race) // 50_000,
        drawing=0.8,
    )


def of_following(race: Race) -> float:
    """Seconds to follow one token to the end. They are counted, so all machines refuse alike."""
    from riddlewalk.games.race.exact.means import means

    track, alone = race.track, means(race.alone)
    unusual = len(track.jumps) + len(race.miss_turns) + track.die.faces[-1]

    def roll(faces: int) -> float:
        return 30 + track.length * (0.5 + 0.15 * faces) + 5 * faces + 2 * unusual

    turn = roll(len(track.die.faces)) + 5 * len(race.miss_turns) + 20 + race.players**2
    if chance := chance_of_again(race):
        repeats = REPEATED * min(alone.most_rolls, -1 / log(min(chance, 1 - 1e-15)))
        turn += repeats * roll(len(race.roll_again))
    turns = FOLLOWED * alone.most_turns if chance < 1 or race.miss_turns else 1
    return 0.01 + 2e-5 * track.length + 1e-9 * turns * turn


def of_jumps(race: Race) -> float:
    """Seconds for a lone token's means, with every jump and without each."""
    count, track = junctions(race), race.track
    return (
        1e-4 * track.length + 4e-9 * track.length * len(track.die.faces) * count + 3e-9 * count**3
    )


def junctions(race: Race) -> int:
    track = race.track
    return len(track.jumps) + (track.die.faces[-1] if track.overshoot == "bounce" else 0)


def chance_of_again(race: Race) -> float:
    die = race.track.die
    return sum(weight for face, weight in die.pairs if face in race.roll_again) / die.total
