"""The games as their rules read, and brute force. Nothing here is shared with the product."""

from collections import defaultdict
from fractions import Fraction
from itertools import accumulate, combinations, pairwise

import numpy as np


def words(dealt):
    """numpy's own SFC64, started from a game's three words."""
    stream = np.random.SFC64()
    state = stream.state
    state["state"]["state"] = np.array([*dealt, 1], np.uint64)
    stream.state = state
    while True:
        yield from stream.random_raw(64).tolist()


def tosses(stream, heads):
    """True for heads. Each toss is a uniform number, spelled downward through successive words."""
    chance = f"{min(int(heads * 2**64), 2**64 - 1):064b}"
    while True:
        if heads == Fraction(1, 2):
            word = next(stream)
            yield from (word >> bit & 1 == 1 for bit in range(64))
            continue
        numbers, digits = [""] * 64, 0
        while digits < 12 or (chance[:digits] in numbers and "1" in chance[digits:]):
            word, digits = next(stream), digits + 1
            numbers = [number + "10"[word >> bit & 1] for bit, number in enumerate(numbers)]
        yield from (number < chance[:digits] for number in numbers)


def chooser(stream):
    """Chooses by weight from one byte, or from 56 more bits when the byte is not enough."""
    pending = []

    def choose(weights):
        if not pending:
            pending.extend(next(stream).to_bytes(8, "big"))
        total = sum(weights.values())
        limits = [partial * 2**64 // total for partial in accumulate(weights.values())]

        def outcome(draw):
            return next(key for key, limit in zip(weights, limits, strict=True) if draw < limit)

        draw = pending.pop() << 56
        if outcome(draw) != outcome(draw + 2**56 - 1):
            draw += next(stream) >> 8
        return outcome(draw)

    return choose


def hot_potato(students, receiver):
    """The winner, and the holders in turn."""
    holders, waiting = [0], set(range(1, students + 1))
    while len(waiting) > 1:
        holders.append(receiver(holders[-1]) % (students + 1))
        waiting.discard(holders[-1])
    return waiting.pop(), holders


def potato_by_brute_force(students, moves):
    """The chance of each (winner, length). `moves(seat)` is the weight of each offset."""
    seats, ends = set(range(students + 1)), defaultdict(float)
    states, passes = {(frozenset([0]), 0): 1.0}, 0
    while sum(states.values()) > 1e-15:
        following = defaultdict(float)
        for (held, holder), chance in states.items():
            if len(held) == students:
                ends[min(seats - held), passes] += chance
                continue
            weights = moves(holder)
            for offset, weight in weights.items():
                seat = (holder + offset) % len(seats)
                following[held | {seat}, seat] += chance * weight / sum(weights.values())
        states, passes = following, passes + 1
    return ends


def survival(weights, placement):
    """Push the token's chances along the board, taking out whatever lands on a coin."""
    total = sum(weights.values())
    at = defaultdict(Fraction, {0: Fraction(1)})
    for space in range(max(placement)):
        if space not in placement:
            for face, weight in weights.items():
                at[space + face] += at[space] * weight / total
    return sum(at[coin] for coin in placement)


def ranking(weights, length, coins, gap, objective, top):
    """(rank, placement) rows, from scoring every placement."""
    sign = -1 if objective == "best" else 1
    scored = sorted(
        (sign * round(survival(weights, placement), 12), placement)
        for placement in combinations(range(1, length + 1), coins)
        if all(b - a >= gap for a, b in pairwise(placement))
    )[:top]
    values = [value for value, _ in scored]
    return [(values.index(value) + 1, placement) for value, placement in scored]


def board_move(space, roll, length, jumps, overshoot):
    """The spaces that one roll lands on, in order."""
    target = space + roll
    if target > length:
        target = {"leave": target, "stay": space, "bounce": 2 * length - target}[overshoot]
    return [target, jumps[target]] if target in jumps else [target]


def board_by_brute_force(weights, length, jumps, overshoot, placement):
    """The chance of hitting each number of the coins, and the mean rolls.

    One linear system, over the token's space and the set of coins that it has hit.
    """
    total, states, moves = sum(weights.values()), [(0, frozenset())], []
    for index, (space, hit) in enumerate(states):
        for face, weight in weights.items() if space < length else ():
            landed = board_move(space, face, length, jumps, overshoot)
            state = (min(length, landed[-1]), hit | (set(landed) & set(placement)))
            if state not in states:
                states.append(state)
            moves.append((states.index(state), index, weight / total))
    system = np.eye(len(states))
    for target, source, chance in moves:
        system[target, source] -= chance
    visits, ends, rolls = (
        np.linalg.solve(system, np.eye(len(states))[0]),
        np.zeros(len(placement) + 1),
        0,
    )
    for (space, hit), count in zip(states, visits, strict=True):
        if space < length:
            rolls += count
        else:
            ends[len(hit)] += count
    return ends, rolls
