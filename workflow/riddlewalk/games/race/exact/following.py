"""Follow one token's chances turn by turn, to find the distribution of when it finishes."""

from collections.abc import Iterator

import numpy as np
from numpy import uint64

from riddlewalk.chance.compiling import inlined, kernel
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.rules import STAYS

LEFT = 1e-12  # a token is followed until it is still on its way with less than this chance
MOST_TURNS = 65_536  # in one stretch, so that memory stays the same however long a game is

STILL_ROLLING = 1e-22  # a turn is over once no space has a greater chance of another roll
UNDERFLOW = 1e-280  # smaller chances become 0, since processors are slow on the tiniest floats

Rolls = tuple[np.ndarray, np.ndarray, np.ndarray]  # faces, their chances, and that of staying put
# The targets at which a token does not simply stop, where each leaves it, and `Race.halts`.
Moves = tuple[np.ndarray, np.ndarray, np.ndarray]
# The rolls that give another, the rolls that end the turn, the moves, and the delays. Each row of
# those is a space, the turns missed there, and where its queue begins in the array `waiting`.
Rules = tuple[Rolls, Rolls, Moves, np.ndarray]


def stretches(race: Race, rolls: int = 2**62) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield stretches of turns, with the chance of finishing in each turn and of needing more.

    The stretches stop early if following them would take more than `rolls` rolls.
    """
    rests, halts = np.array(race.rests()), np.array(race.halts())
    unusual = np.flatnonzero((rests != np.arange(len(rests))) | halts[rests])
    spaces, turns = np.array(race.miss_turns, np.int64).reshape(-1, 2).T
    delays = np.column_stack([spaces, turns, turns.cumsum() - turns])
    standing, waiting = np.zeros(race.length), np.zeros(turns.sum())
    standing[race.start], played = 1, 0
    moves = unusual, rests[unusual], halts
    rules = _rolls(race, again=True), _rolls(race, again=False), moves, delays
    while True:
        finishing = np.empty(min(MOST_TURNS, 128 + played // 8))
        rolls = follow(rules, (standing, waiting), played, finishing, rolls)
        if rolls < 0:
            return
        played += len(finishing)
        # Summed from the far end, so that small chances keep their digits.
        more = np.cumsum(np.append(standing.sum() + waiting.sum(), finishing[:0:-1]))[::-1]
        if more[-1] < LEFT:
            stop = np.argmax(more < LEFT) + 1
            yield finishing[:stop], more[:stop]
            return
        yield finishing, more


def _rolls(race: Race, again: bool) -> Rolls:
    """Return the rolls that give another roll, if `again`, or else those that end the turn."""
    die, spaces = race.die, race.length
    too_high = np.array(race.landings()) == STAYS
    chances = {
        face: weight / die.total for face, weight in die.pairs if (face in race.roll_again) == again
    }
    stays = np.full(spaces, chances.pop(0, 0.0))
    for face, chance in chances.items():
        stays += chance * too_high[face : face + spaces]
    return np.array(list(chances), np.int64), np.array(list(chances.values()), float), stays


@kernel
def follow(
    rules: Rules, token: tuple[np.ndarray, ...], first: int, finishing: np.ndarray, rolls: int
) -> int:
    """Fill in the chance of finishing in each turn from `first`, counting from 0.

    `token` has the chances of standing ready to roll on each space, and of waiting in each place
    of a queue. Returns how many of the allowed `rolls` are left, or less than 0 if it gave up.
    """
    (again, final, moves, delays), (standing, waiting) = rules, token
    spaces = len(standing)
    rolling, halted = np.empty(spaces), np.zeros(spaces + 1)
    reached = np.empty(spaces + len(moves[0]))
    repeats = len(again[0]) > 0 or again[2].max() > 0
    for turn in range(len(finishing)):
        # Add to `standing` every further roll that the token may get in this turn.
        for space in range(spaces):
            rolling[space] = standing[space]
        while repeats and rolls > 0 and _matters(rolling):
            rolls -= 1
            _roll(rolling, again, moves, reached, halted)
            for space in range(spaces):
                standing[space] += rolling[space]

        # Make the rolls that end the turn.
        rolls -= 1
        if rolls < 0:
            break
        _roll(standing, final, moves, reached, halted)
        finishing[turn], halted[spaces] = halted[spaces], 0

        # On each space that costs turns, this turn's arrivals replace those whose wait is over.
        for row in range(len(delays)):
            space, slot = delays[row, 0], delays[row, 2] + (first + turn) % delays[row, 1]
            standing[space] += waiting[slot]
            waiting[slot], halted[space] = halted[space], 0
    return rolls


@inlined
def _roll(
    token: np.ndarray, rolls: Rolls, moves: Moves, reached: np.ndarray, halted: np.ndarray
) -> None:
    """Carry the token's chances of being on each space through one roll, in place.

    Those whose turn the roll ends at once go to `halted`. `reached` is working space.
    """
    (faces, chances, stays), (targets, rests, halts) = rolls, moves
    for index in range(len(reached)):
        reached[index] = 0
    for index in range(len(faces)):
        face, chance = uint64(faces[index]), chances[index]
        for space in range(len(token)):
            reached[uint64(space) + face] += chance * token[space]
    for index in range(len(targets)):
        target, rest = uint64(targets[index]), rests[index]
        chance, reached[target] = reached[target], 0
        if rest != STAYS:
            if halts[uint64(rest)]:
                halted[uint64(rest)] += chance
            else:  # no such space is itself among `targets`
                reached[uint64(rest)] += chance
    for space in range(len(token)):
        chance = reached[space] + stays[space] * token[space]
        token[space] = chance if chance > UNDERFLOW else 0.0


@inlined
def _matters(chances: np.ndarray) -> bool:
    """Tell whether any chance is above STILL_ROLLING. Counting them lets the loop vectorise."""
    large = 0
    for space in range(len(chances)):
        large += chances[space] > STILL_ROLLING
    return large > 0
