"""Push one token's chances along the track, turn by turn."""

import numpy as np
from numpy import uint64

from riddlewalk.chance.compiling import inlined, kernel
from riddlewalk.games.track.rules import STAYS

STILL_ROLLING = 1e-22  # a turn is over once no space has a greater chance of another roll
UNDERFLOW = 1e-280  # smaller chances become 0, since processors are slow on the tiniest floats

Rolls = tuple[np.ndarray, np.ndarray, np.ndarray]  # faces, their chances, and that of staying put
Moves = tuple[np.ndarray, np.ndarray, np.ndarray]  # the unusual targets, their rests, and halts


@kernel
def follow(
    again: Rolls,
    final: Rolls,
    moves: Moves,
    delays: np.ndarray,
    standing: np.ndarray,
    waiting: np.ndarray,
    played: int,
    finishing: np.ndarray,
) -> None:
    """Fill in the chance of finishing in each of the turns after the first `played`.

    `again` is the rolls that give another, and `final` is the rest. `standing` is the chance of
    being ready to roll on each space. Each row of `delays` is a space, the turns missed there, and
    where its queue begins in `waiting`, which holds the chances of sitting out.
    """
    spaces = len(standing)
    rolling, moved = np.empty(spaces), np.empty(spaces)
    reached, halted = np.empty(spaces + len(moves[0])), np.zeros(spaces + 1)
    repeats = len(again[0]) > 0 or again[2].max() > 0
    for turn in range(len(finishing)):
        # Add to `standing` every further roll that the token may get in this turn.
        _copy(standing, rolling)
        while repeats and _matters(rolling):
            _roll(rolling, again, moves, reached, moved, halted)
            for space in range(spaces):
                rolling[space] = moved[space]
                standing[space] += moved[space]

        # Make the rolls that end the turn.
        _roll(standing, final, moves, reached, moved, halted)
        _copy(moved, standing)
        finishing[turn], halted[spaces] = halted[spaces], 0

        # On each space that costs turns, this turn's arrivals replace those whose wait is over.
        for row in range(len(delays)):
            space, slot = delays[row, 0], delays[row, 2] + (played + turn) % delays[row, 1]
            standing[space] += waiting[slot]
            waiting[slot], halted[space] = halted[space], 0


@inlined
def _roll(
    before: np.ndarray,
    rolls: Rolls,
    moves: Moves,
    reached: np.ndarray,
    after: np.ndarray,
    halted: np.ndarray,
) -> None:
    """Set `after` and add to `halted`. `reached` is room for the chance of each target."""
    (faces, chances, stays), (targets, rests, halts) = rolls, moves
    for index in range(len(reached)):
        reached[index] = 0
    for index in range(len(faces)):
        face, chance = uint64(faces[index]), chances[index]
        for space in range(len(before)):
            reached[uint64(space) + face] += chance * before[space]
    for index in range(len(targets)):
        target, rest = uint64(targets[index]), rests[index]
        chance, reached[target] = reached[target], 0
        if rest != STAYS:
            if halts[uint64(rest)]:
                halted[uint64(rest)] += chance
            else:  # no such space is itself among `targets`
                reached[uint64(rest)] += chance
    for space in range(len(before)):
        after[space] = reached[space] + stays[space] * before[space]


@inlined
def _copy(source: np.ndarray, copy: np.ndarray) -> None:
    for space in range(len(source)):
        copy[space] = source[space] if source[space] > UNDERFLOW else 0.0


@inlined
def _matters(chances: np.ndarray) -> bool:
    large = 0
    for space in range(len(chances)):
        large += chances[space] > STILL_ROLLING
    return large > 0
