"""The exact distribution of a game's length, by stepping its Markov chain pass by pass."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from riddlewalk.games.hot_potato.exact import small_room
from riddlewalk.games.hot_potato.exact.methods import SMALL, Plain
from riddlewalk.games.hot_potato.rules import Room

MOST_STUDENTS = 150  # a larger class has too many states
NEGLIGIBLE = 1e-13  # the chain is stepped until a game is still in play with less than this chance
BUDGET = 5e9  # the most transitions to apply, over all passes

# Source states, target states and chances. State 0 is the start, and the target END ends the game.
Transitions = tuple[np.ndarray, np.ndarray, np.ndarray]
END = -1


def length_chances(room: Room, plain: Plain | None) -> tuple[np.ndarray, float] | None:
    """Return the chance of each length from 0 and of all longer ones, or None if it is too slow."""
    if room.goal == 0:
        return np.ones(1), 0.0
    if room.students > MOST_STUDENTS or (found := _transitions(room, plain)) is None:
        return None
    # Number the states from 0, and make the matrix of one pass.
    sources, targets, chances = found
    states, sources = np.unique(sources, return_inverse=True)
    size = len(states) + 1  # the last state receives the games that end
    targets = np.where(targets == END, size - 1, np.searchsorted(states, targets))
    step = csr_array((chances, (targets, sources)), shape=(size, size))
    if plain and plain.moving < 1:
        pauses = np.append(np.full(size - 1, float(1 - plain.moving)), 0)
        step = csr_array(step * float(plain.moving) + diags_array(pauses))
    # Pass until almost no game is left in play. On ARM, scipy's product fuses each multiply with
    # its add, so the last digits there can differ from those on x86.
    state, ended = np.eye(1, size)[0], [0.0]
    for _ in range(int(BUDGET / (step.nnz + 10_000))):
        state = step @ state
        ended.append(state[-1])
        if state[-1] < NEGLIGIBLE and (playing := state[:-1].sum()) < NEGLIGIBLE:
            return np.trim_zeros(np.array(ended), "b"), playing
    return None


def _transitions(room: Room, plain: Plain | None) -> Transitions | None:
    """Return the smallest chain that decides a game's length, or None if it would be too large."""
    if plain and plain.shape == "circle":
        return _circle(room.goal, float(plain.heads), float(1 - plain.heads))
    if plain and plain.shape == "complete":
        return _complete(room.students, room.goal)
    if plain and plain.order[0] == 0:
        return _line(room.goal)
    return _room(room) if room.seats <= SMALL else None


def _circle(goal: int, left: float, right: float) -> Transitions:
    """Build a circle's chain. A state is the arc of past holders, and the holder's place in it."""
    span, place = np.tril_indices(goal)
    spans = np.concatenate([span + (place == 0), span + (place == span)])
    places = np.concatenate([np.maximum(place - 1, 0), place + 1])
    targets = np.where(spans == goal, END, spans * goal + places)
    return np.tile(span * goal + place, 2), targets, np.repeat([left, right], len(span))


def _complete(n: int, goal: int) -> Transitions:
    """Build a complete room's chain. A state is how many students have held the potato."""
    held = np.arange(goal)
    targets = np.concatenate([held, held[1:], [END]])
    return np.tile(held, 2), targets, np.concatenate([held, n - held]) / n


def _line(goal: int) -> Transitions:
    """Build the chain of a line with the teacher at one end. A state is the holder's place."""
    place = np.arange(goal)
    targets = np.concatenate([np.abs(place - 1), place + 1])
    return np.tile(place, 2), np.where(targets == goal, END, targets), np.full(2 * goal, 0.5)


def _room(room: Room) -> Transitions:
    """Build any small room's chain. A state is the set of past holders, and the holder."""
    chances, seats = small_room.pass_chances(room).astype(float), room.seats
    sets = np.concatenate(small_room.holder_sets(chances, room.goal)).astype(np.int32)
    parts = []
    for holder, receiver in np.argwhere(chances).tolist():
        before = sets[(sets >> holder) & 1 == 1]
        after = before | (1 << receiver)
        targets = np.where(np.bitwise_count(after) > room.goal, END, after * seats + receiver)
        chance = np.full(len(before), chances[holder, receiver])
        parts.append((before * seats + holder, targets, chance))
    sources, targets, weights = map(np.concatenate, zip(*parts, strict=True))
    return sources, targets, weights
