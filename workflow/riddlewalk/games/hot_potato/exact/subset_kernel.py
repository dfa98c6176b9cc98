"""Sum the terms of many blocks side by side, in loops that LLVM vectorises.

B is a set of seats at which the walk stops, and a block is a subtree of such sets: see subsets.py.

Every entry of a chain is a pair: a chance, and that chance times the mean passes that it takes.
Pairs multiply as (p, t)(q, u) = (pq, pu + tq). Each block has a lane, so a stored pair is LANES
chances and then LANES times, and is known by where it starts in the flat array `work`. Lanes never
mix, so the last digits are the same whatever the width of the processor's vectors.

A node with m seats undecided decides seat m. Its chain has a row for each of those seats, and row 0
for the start. Column 0 is all of B. What the walk does within B is not carried down the tree.
A subtree gives back the signed sum of its visits to each undecided seat, and the flow into a seat
of B is those visits times that seat's column. So the many nodes at the bottom are tiny.
"""

import numpy as np
from numpy import uint64

from riddlewalk.chance.compiling import inlined, kernel
from riddlewalk.games.hot_potato.exact.subsets import BLOCK

LANES = 64
PAIR = 2 * LANES
SIDE = BLOCK + 1

# Each level of the tree has these pairs in `work`, in this order. The first of VISITS is not a
# seat's: it holds the subtree's signed sum of the mean passes until the walk stops.
INVERSE, SCRATCH, FLOW, STOPPING, STOPPED = range(5)
VISITS = STOPPED + SIDE
CHAIN = VISITS + SIDE
LEVEL = CHAIN + SIDE * SIDE


@kernel
def sum_blocks(chances: np.ndarray, blocks: np.ndarray, sums: np.ndarray) -> None:
    """Add to `sums`, by seat v, the sums over B ∋ v of (−1)^|B| times three things.

    They are the chance of stopping at v, that times its mean passes, and the mean passes until B.
    """
    seats = len(chances)
    size = min(BLOCK, seats - 1)
    work = np.zeros(SIDE * LEVEL * PAIR)
    rows = np.empty((LANES, size + 1, 2, seats))  # of the start and the undecided seats
    undecided = np.zeros((LANES, size + 1), np.int64)
    for first in range(0, len(blocks), LANES):
        lanes = min(LANES, len(blocks) - first)
        # Reduce each block's chain to its undecided seats, and copy that into the block's lane.
        for lane in range(lanes):
            eliminated, stops = blocks[first + lane]
            _reduce(chances, eliminated, stops, rows[lane], undecided[lane])
            for i in range(size + 1):
                for half in range(2):
                    row, at = rows[lane, i, half], half * LANES + lane
                    stopped = 0.0
                    for seat in range(seats):
                        stopped += row[seat] * _has(stops, seat)
                    work[_at(size, STOPPED + i) + uint64(at)] = stopped
                    for j in range(1, size + 1):
                        work[_entry(size, i, j) + uint64(at)] = row[undecided[lane, j]]
        # Sum all the lanes' subtrees at once, and then add each lane's share to the seats' totals.
        _sum_subtree(work, size)
        for lane in range(lanes):
            sums += _collect(work, lane, blocks[first + lane, 1], rows[lane], undecided[lane])


@inlined
def _has(mask: uint64, seat: int) -> np.int64:
    return np.int64((mask >> uint64(seat)) & uint64(1))


@inlined
def _scale(stops: uint64, seat: int) -> float:
    """Return an arbitrary factor from 1 to 2 for a row, which changes nothing but the rounding.

    In a room with many symmetries, millions of terms would otherwise all be rounded the same way.
    """
    mixed = (stops * uint64(0x9E3779B97F4A7C15) + uint64(seat + 1)) * uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> uint64(31))) * uint64(0x94D049BB133111EB)
    return 1 + float(mixed >> uint64(12)) * 2.0**-52


@inlined
def _reduce(
    chances: np.ndarray, eliminated: uint64, stops: uint64, rows: np.ndarray, undecided: np.ndarray
) -> None:
    """Fold each eliminated seat's row into those that lead to it. Nothing is subtracted."""
    seats = len(chances)
    chain = np.empty((seats, 2, seats))
    for i in range(seats):
        scale = _scale(stops, i)
        for j in range(seats):
            chain[i, 0, j] = chain[i, 1, j] = scale * chances[i, j]
    live = ~stops
    for k in range(seats - 1, -1, -1):  # the teacher is eliminated last; that row is the start
        if not _has(eliminated, k):
            continue
        live &= ~(uint64(1) << uint64(k))
        # Take out seat k's passes back to itself, so that its row says where the walk goes next.
        p, t = chain[k, 0], chain[k, 1]
        waiting, p[k], t[k] = t[k], 0.0, 0.0
        inverse = 1 / p.sum()
        for j in range(seats):
            p[j] *= inverse
            t[j] = (t[j] + p[j] * waiting) * inverse
        # Whatever led to seat k now leads there directly.
        for i in range(seats):
            if _has(live, i) and chain[i, 0, k] > 0:
                into, taking = chain[i, 0, k], chain[i, 1, k]
                chain[i, 0, k] = chain[i, 1, k] = 0.0
                for j in range(seats):
                    chain[i, 0, j] += into * p[j]
                for j in range(seats):
                    chain[i, 1, j] += taking * p[j] + into * t[j]
    # Keep the rows of the start and of the undecided seats.
    kept = 0
    for i in range(seats):
        if i == 0 or _has(live, i):
            undecided[kept], scale = i, 1.0 if i else _scale(stops, seats)
            for j in range(seats):
                rows[kept, 0, j], rows[kept, 1, j] = scale * chain[i, 0, j], scale * chain[i, 1, j]
            kept += 1


@inlined
def _collect(
    work: np.ndarray, lane: int, stops: uint64, rows: np.ndarray, undecided: np.ndarray
) -> np.ndarray:
    """Return one lane's share of the three sums, by seat."""
    size, sums = len(undecided) - 1, np.zeros((3, rows.shape[2]))
    p, t = uint64(lane), uint64(LANES + lane)
    # The sign is (−1)^|B|, divided by the factor that `_reduce` put on the start's row.
    sign = 1 / _scale(stops, sums.shape[1])
    for seat in range(sums.shape[1]):
        sign *= 1 - 2 * _has(stops, seat)
    # The subtree has already summed the flow into each seat that it decided.
    for m in range(1, size + 1):
        sums[0, undecided[m]] += sign * work[_at(m, FLOW) + p]
        sums[1, undecided[m]] += sign * work[_at(m, FLOW) + t]
        sums[2, undecided[m]] += sign * work[_at(m, STOPPING) + t]
    # For a seat that was in B from the outset, the flow is the visits times that seat's column.
    for seat in range(sums.shape[1]):
        if _has(stops, seat):
            chance = passes = 0.0
            for i in range(1, size + 1):
                visits, timed = work[_at(size, VISITS + i) + p], work[_at(size, VISITS + i) + t]
                chance += visits * rows[i, 0, seat]
                passes += visits * rows[i, 1, seat] + timed * rows[i, 0, seat]
            sums[0, seat] += sign * chance
            sums[1, seat] += sign * passes
            sums[2, seat] += sign * work[_at(size, VISITS) + t]
    return sums


@inlined
def _sum_subtree(work: np.ndarray, size: int) -> None:
    """Sum each lane's subtree, depth first. A seat is first eliminated, and then put in B."""
    # home[m] is the level that holds node m's chain. Putting a seat in B changes no entry of the
    # chain, so that child shares its parent's.
    home = np.full(SIDE, size)
    in_b = np.zeros(SIDE, np.bool_)
    for m in range(1, size + 1):
        _clear(work, _at(m, FLOW))
        _clear(work, _at(m, STOPPING))
    m, sign = size, 1.0
    while True:
        # Go down to the last seat, eliminating each seat on the way.
        while m > 1:
            _eliminate(work, m, home[m])
            home[m - 1], in_b[m] = m - 1, False
            m -= 1
        _last_seat(work, home[1], sign)
        # Go up through the nodes whose two children are both done, and add the second to the first.
        m = 2
        while m <= size:
            scratch = _at(m, SCRATCH)
            _clear(work, scratch)
            for i in range(1, m):
                _fold(work, scratch, scratch, _at(m - 1, VISITS + i), _entry(home[m], i, m))
            if not in_b[m]:
                break
            _add(work, _at(m, FLOW), scratch, sign)
            _add(work, _at(m, STOPPING), _at(m - 1, VISITS), sign)
            for i in range(m):
                _add(work, _at(m, VISITS + i), _at(m - 1, VISITS + i), -1.0)
            m, sign = m + 1, -sign
        if m > size:
            return
        # Node m's first child is done. Keep its visits, and start the second, with seat m in B.
        _product(work, _at(m, VISITS + m), _at(m, SCRATCH), _at(m, INVERSE))
        for i in range(m):
            _copy(work, _at(m, VISITS + i), _at(m - 1, VISITS + i))
            _sum(work, _at(m - 1, STOPPED + i), _at(m, STOPPED + i), _entry(home[m], i, m))
        home[m - 1], in_b[m] = home[m], True
        m, sign = m - 1, -sign


@inlined
def _eliminate(work: np.ndarray, m: int, home: int) -> None:
    """Write the chain without seat m into level m − 1."""
    inverse, through, own = _at(m, INVERSE), _at(m, SCRATCH), _entry(home, m, m)
    _sum(work, inverse, _at(m, STOPPED + m), _entry(home, m, 1))
    for j in range(2, m):
        _add(work, inverse, _entry(home, m, j), 1.0)
    # Each arrival at seat m makes 1 / (the chance of leaving it) visits.
    for p in range(uint64(LANES)):
        t = p + uint64(LANES)
        visits = 1 / work[inverse + p]
        work[inverse + p], work[inverse + t] = visits, work[own + t] * visits * visits
    for i in range(m):
        _product(work, through, _entry(home, i, m), inverse)
        _fold(work, _at(m - 1, STOPPED + i), _at(m, STOPPED + i), through, _at(m, STOPPED + m))
        for j in range(1, m):
            _fold(work, _entry(m - 1, i, j), _entry(home, i, j), through, _entry(home, m, j))


@inlined
def _last_seat(work: np.ndarray, home: int, sign: float) -> None:
    """Sum both leaves of a node that has one seat undecided."""
    start, own = _entry(home, 0, 1), _entry(home, 1, 1)
    stopped, leaving, visits = _at(1, STOPPED), _at(1, STOPPED + 1), _at(1, VISITS + 1)
    for p in range(uint64(LANES)):
        t = p + uint64(LANES)
        inverse = 1 / work[leaving + p]
        count = work[start + p] * inverse
        work[visits + t] = (work[start + t] + count * work[own + t]) * inverse
        work[visits + p] = count
        work[_at(1, VISITS) + t] = count * (work[own + t] + work[leaving + t])
        work[_at(1, FLOW) + p] -= sign * work[start + p]
        work[_at(1, FLOW) + t] -= sign * work[start + t]
        work[_at(1, STOPPING) + t] -= sign * (work[stopped + t] + work[start + t])


@inlined
def _at(level: int, pair: int) -> uint64:
    """Return where one of a level's pairs starts in `work`."""
    return uint64((level * LEVEL + pair) * PAIR)


@inlined
def _entry(level: int, row: int, column: int) -> uint64:
    """Return where an entry of a level's chain starts in `work`."""
    return _at(level, CHAIN + row * SIDE + column)


@inlined
def _clear(work: np.ndarray, into: uint64) -> None:
    for i in range(uint64(PAIR)):
        work[into + i] = 0


@inlined
def _copy(work: np.ndarray, into: uint64, a: uint64) -> None:
    for i in range(uint64(PAIR)):
        work[into + i] = work[a + i]


@inlined
def _sum(work: np.ndarray, into: uint64, a: uint64, b: uint64) -> None:
    for i in range(uint64(PAIR)):
        work[into + i] = work[a + i] + work[b + i]


@inlined
def _add(work: np.ndarray, into: uint64, a: uint64, sign: float) -> None:
    for i in range(uint64(PAIR)):
        work[into + i] += sign * work[a + i]


@inlined
def _times(work: np.ndarray, a: uint64, b: uint64, p: uint64, t: uint64) -> tuple[float, float]:
    return work[a + p] * work[b + p], work[a + p] * work[b + t] + work[a + t] * work[b + p]


@inlined
def _product(work: np.ndarray, into: uint64, a: uint64, b: uint64) -> None:
    for p in range(uint64(LANES)):
        t = p + uint64(LANES)
        work[into + p], work[into + t] = _times(work, a, b, p, t)


@inlined
def _fold(work: np.ndarray, into: uint64, base: uint64, a: uint64, b: uint64) -> None:
    """Set into = base + a × b, for a pair in every lane. Each argument is a place in `work`."""
    for p in range(uint64(LANES)):
        t = p + uint64(LANES)
        chance, passes = _times(work, a, b, p, t)
        work[into + p], work[into + t] = work[base + p] + chance, work[base + t] + passes
