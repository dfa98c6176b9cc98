"""Play a puzzle step by step: in a kernel over listed states, and by its methods beyond them.

Both make each choice from one word of the game's own stream, by Walker's alias method. The word's
low bits pick a column. The move is the column's own if the word is below its threshold, and
otherwise its alias. So the counts do not depend on how many states are listed, and more are listed
only once enough steps have been played beyond them to pay for it.
"""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy import int64, uint32, uint64

from riddlewalk.chance.batches import Counts
from riddlewalk.chance.bins import by_bin
from riddlewalk.chance.compiling import kernel
from riddlewalk.chance.sfc64 import deal, load_lane, next_word, opening, store_lane
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.puzzle.chain.listing import Listing
from riddlewalk.games.puzzle.chain.rules import Outcome, Rules, randomness, size_of, whole
from riddlewalk.games.puzzle.errors import mistake, shown
from riddlewalk.games.puzzle.outcomes import check_few, counter_of

MOST_STEPS = 1_000_000
FIRST_LISTED, GROWTH = 1000, 4
LANES = 16
# A place is a state's first column, then 5 bits for the log of its number of columns. With the bit
# STOP it is instead the number of a state that is not listed, or with ENDED too that of an outcome.
STOP, ENDED = 1 << 31, 1 << 30


class ChainSimulator:
    def __init__(self, settings: dict[str, Any], seed: int) -> None:
        # The stream does not depend on the file's text, so a new comment keeps the counts.
        self.seed, self.stream_key = seed, {"puzzle": settings["fields"]}
        self.rules, self.is_solved = Rules(settings), settings["is_solved"]
        self.listing = Listing(self.rules)
        self.stream = np.random.SFC64(0)
        self.seen: set[Any] = set()
        self._list(FIRST_LISTED)

    def __call__(self, games: range) -> Counts:
        dealt = deal(self.seed, self.stream_key, games.start, games.stop)
        wins = Counter[Outcome]()
        lengths, waiting = np.empty(len(games), int64), np.arange(len(games))
        while len(waiting):
            waiting = self._play_some(dealt, waiting, lengths, wins)
        self.seen.update(value for _, value in wins)
        check_few(self.seen)
        counts = {counter_of(value): np.array([won]) for (_, value), won in wins.items()}
        return counts | {"lengths": by_bin(lengths), "steps": np.array([lengths.sum()])}

    def _play_some(
        self, dealt: np.ndarray, games: np.ndarray, lengths: np.ndarray, wins: Counter[Outcome]
    ) -> np.ndarray:
        """Play these games. Return those that must start again, once more states are listed."""
        stops, steps = np.zeros((2, len(games)), int64)
        if (late := _play(dealt[games], *self.table, MOST_STEPS, stops, steps)) >= 0:
            number = np.searchsorted(self.places[: self.listing.listed], late)
            raise self._too_long(self.listing.states[number])
        lengths[games], is_over = steps, stops & ENDED > 0
        ended = np.bincount(stops[is_over] % ENDED)
        wins.update({self.outcomes[number]: int(ended[number]) for number in np.flatnonzero(ended)})
        rest, before = np.flatnonzero(~is_over), randomness()
        starts = [self.listing.states[number] for number in (stops[rest] % ENDED).tolist()]
        played = 0
        while played < len(rest) and not self._is_worth_listing():
            game = games[rest[played]]
            outcome, length = self._play_on(starts[played], int(lengths[game]), dealt[game])
            self.steps_beyond += length - lengths[game]
            wins[outcome], lengths[game], played = wins[outcome] + 1, length, played + 1
        self.rules.check_unrandom(before, starts[:100])
        if played < len(rest):
            self._list(GROWTH * self.listing.listed)
        return games[rest[played:]]

    def _is_worth_listing(self) -> bool:
        return not self.listing.limit and GROWTH * self.steps_beyond > self.listing.listed

    def _play_on(self, state: Hashable, steps: int, dealt: np.ndarray) -> tuple[Outcome, int]:
        """Play the rest of a game by the user's methods, and return its outcome and length."""
        opened = {"state": np.array([*dealt, 1], uint64)}
        self.stream.state = {**self.stream.state, "state": opened}  # type: ignore[typeddict-item]
        self.stream.random_raw(1 + steps, output=False)
        while True:
            size_of(state)
            for word in self.stream.random_raw(256 if steps > 100 else 32).tolist():
                if (steps := steps + 1) > MOST_STEPS:
                    raise self._too_long(state)
                states, weights = self.rules.moves(state)
                columns = _columns(weights)
                threshold, own, alias = columns[word & (len(columns) - 1)]
                state = states[own if word < threshold else alias]
                if (outcome := self.rules.outcome(state)) is not None:
                    return outcome, steps

    def _too_long(self, state: Hashable) -> RiddlewalkError:
        return mistake(
            f"a game passed the limit of {MOST_STEPS:,} steps, at the state {shown(state)}. "
            + ("Use trials=0 for the exact answer alone." if self.is_solved else "End it sooner.")
        )

    def _list(self, wanted: int) -> None:
        """List more states, and build the kernel's table of their moves."""
        listing = self.listing
        listing.extend(wanted)
        self.steps_beyond, self.outcomes = 0, list(listing.outcomes)
        # Each different list of weights has its columns worked out once.
        cells = (cell for weights in listing.weights for each in _columns(weights) for cell in each)
        shared = np.fromiter(cells, uint64).reshape(-1, 3)
        lengths = [len(weights) for weights in listing.weights]
        widths, columns = listing.spread([1 << (length - 1).bit_length() for length in lengths])
        self.places = STOP + np.arange(len(listing.states))
        self.places[: len(widths)] = (_firsts(widths) << 5) + np.log2(widths).astype(int)
        # A target of ~n counts from the end of an array, so the outcomes follow in reverse.
        ends = STOP + ENDED + np.arange(len(self.outcomes))[::-1]
        targets = np.append(self.places, ends).astype(uint32)[listing.targets]
        moves = shared[:, 1:].astype(uint32)[columns]  # each column's two, among its state's moves
        first_moves = _firsts(np.take(lengths, listing.weights_of)).astype(uint32)
        moves += np.repeat(first_moves, widths)[:, None]
        self.table = self.places[0], shared[columns, 0], targets[moves.ravel()]


def _firsts(sizes: np.ndarray) -> np.ndarray:
    return np.cumsum(sizes) - sizes


@lru_cache(maxsize=4096)
def _columns(weights: tuple[Any, ...]) -> list[tuple[int, int, int]]:
    """Return an alias table: a power of two of columns, each with a threshold and two moves."""
    count, total = 1 << (len(weights) - 1).bit_length(), sum(numbers := whole(weights))
    left = [count * number for number in numbers] + [0] * (count - len(numbers))
    columns = [(0, move, move) for move in range(count)]  # a full one needs no threshold
    short = [move for move in range(count) if left[move] < total]
    over = [move for move in range(count) if left[move] > total]
    while short:
        move, alias = short.pop(), over[-1]
        columns[move] = (left[move] << 64) // total, move if left[move] else alias, alias
        left[alias] -= total - left[move]
        if left[alias] <= total:
            over.pop()
            short += [alias] * (left[alias] < total)
    return columns


@kernel
def _play(
    dealt: np.ndarray,
    start: int,
    thresholds: np.ndarray,
    onward: np.ndarray,
    most_steps: int,
    stops: np.ndarray,
    steps: np.ndarray,
) -> int:
    """Fill in where and when each game stops. Return the place of one that runs too long, or -1.

    Games run side by side, so that one's look-up in memory does not hold up the next one's.
    """
    streams, places = np.zeros(4 * LANES, uint64), np.full(LANES, start, uint64)
    lanes = started = min(LANES, len(dealt))
    games = np.arange(LANES)
    for lane in range(lanes):
        store_lane(streams, lane, LANES, opening(dealt, lane))
    while lanes:
        for lane in range(lanes - 1, -1, -1):
            at = uint64(lane)
            word, state = next_word(load_lane(streams, lane, LANES))
            width = uint64(1) << (places[at] & uint64(31))
            column = (places[at] >> uint64(5)) + (word & (width - uint64(1)))
            place = uint64(onward[column + column + uint64(word >= thresholds[column])])
            taken = int64(state[3]) - 2  # the stream counts from 1, and the start is no step
            if place >= STOP:
                stops[games[at]], steps[games[at]] = place, taken
                if started < len(dealt):
                    place, state, games[at] = uint64(start), opening(dealt, started), started
                    started += 1
                else:  # the last lane's game moves into this one
                    lanes -= 1
                    place, games[at] = places[lanes], games[lanes]
                    state = load_lane(streams, lanes, LANES)
            elif taken >= most_steps:
                return int(int64(place))
            places[at] = place
            store_lane(streams, lane, LANES, state)
    return -1
