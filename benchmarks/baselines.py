"""The plain ways to do each job, written to be as quick as they plainly can."""

import random
import tempfile
from collections.abc import Sequence

import icepool
import numba
import numpy as np
import stormpy
from numpy import int64, uint64

from riddlewalk.chance.sfc64 import next_word, opening


def python_circle(students: int) -> int:
    """A list of seats, and random.choice for each toss."""
    seats, holder, waiting = students + 1, 0, students
    held = [True] + [False] * students
    while waiting > 1:
        holder = (holder + random.choice((-1, 1))) % seats
        if not held[holder]:
            held[holder] = True
            waiting -= 1
    return held.index(False)


def python_room(neighbours: list[list[int]]) -> int:
    holder, waiting = 0, len(neighbours) - 1
    held = [True] + [False] * waiting
    while waiting > 1:
        holder = random.choice(neighbours[holder])
        if not held[holder]:
            held[holder] = True
            waiting -= 1
    return held.index(False)


@numba.njit
def bit_per_toss(start: np.ndarray, students: int, games: int) -> np.ndarray:
    """Compiled, with the kernel's own generator in registers and no list of seats."""
    state, wins = opening(start, 0), np.zeros(students + 1, int64)
    word, bits = uint64(0), 0
    for _ in range(games):
        holder = low = high = 0
        while high - low < students - 1:
            if bits == 0:
                word, state = next_word(state)
                bits = 64
            holder += 1 - 2 * int(int64(word & uint64(1)))
            word, bits = word >> uint64(1), bits - 1
            low, high = min(low, holder), max(high, holder)
        wins[high + 1] += 1
    return wins


@numba.njit
def only_bits(start: np.ndarray, bits: int) -> uint64:
    state, mixed = opening(start, 0), uint64(0)
    for _ in range(bits // 64):
        word, state = next_word(state)
        mixed ^= word
    return mixed


@numba.njit
def integers_per_roll(generator: np.random.Generator, length: int, walks: int) -> np.ndarray:
    landings = np.zeros(length + 7, int64)
    for _ in range(walks):
        space = 0
        while space < length:
            space += int(generator.integers(1, 7))
            landings[space] += 1
    return landings


def icepool_circle(students: int) -> list[float]:
    """Win chances, from the absorbing chain on (lowest, highest, holder)."""

    def step(low: int, high: int, holder: int) -> icepool.Die:
        if high - low == students - 1:
            return icepool.Die([(low, high, holder)])
        return icepool.Die([(min(low, s), max(high, s), s) for s in (holder - 1, holder + 1)])

    ends = icepool.Die([(0, 0, 0)]).map(step, star=True, repeat="inf")
    return [float(chance) for chance in ends.marginals[1].probabilities()]


def icepool_survival(placement: tuple[int, ...]) -> float:
    def step(space: int) -> icepool.Die | int:
        return space if space in placement or space > placement[-1] else space + icepool.d6

    ends = icepool.Die([0]).map(step, repeat="inf")
    return float(sum(ends.probability(coin) for coin in placement))


def storm_room(links: Sequence[tuple[int, int]]) -> list[float]:
    """Win chances from the Storm model checker, on the chain of (holder, past holders)."""
    students = range(1, max(map(max, links)) + 1)
    lines = [
        "dtmc",
        f"formula held = {' + '.join(f'h{seat}' for seat in students)};",
        "module room",
    ]
    lines += [f"at : [0..{students[-1]}];", *(f"h{seat} : [0..1];" for seat in students)]
    for seat in (0, *students):
        others = [sum(link) - seat for link in links if seat in link]
        moves = [
            f"1/{len(others)} : (at'={other})" + (f" & (h{other}'=1)" if other else "")
            for other in others
        ]
        lines.append(f"[] at={seat} & held<{len(students) - 1} -> {' + '.join(moves)};")
    with tempfile.NamedTemporaryFile("w", suffix=".pm") as file:
        file.write("\n".join([*lines, "endmodule"]))
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    ends = ";".join(f"P=? [F held={len(students) - 1} & h{seat}=0]" for seat in students)
    questions = stormpy.parse_properties(ends, program)
    model = stormpy.build_model(program, questions)
    start = model.initial_states[0]
    return [
        stormpy.model_checking(model, each, only_initial_states=True).get_value(start)
        for each in questions
    ]
