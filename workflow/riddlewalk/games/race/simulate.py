"""Play races roll by roll, with each player's token in turn.

Many games run side by side, each in a lane with its own random stream. A word serves four turns,
whose rolls are nearly always settled by the top 12 bits of their quarter. An ordinary turn is then
one look-up in a table, with no branch for the processor to guess. Any other is played by the rules:
a win, another roll, a missed turn, or a roll that needs more bits.
"""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy import int32, int64, uint16, uint32, uint64

from riddlewalk.chance.batches import Counts, Simulator
from riddlewalk.chance.bins import by_bin
from riddlewalk.chance.compiling import kernel
from riddlewalk.chance.dealing import cut_points, outcome_table
from riddlewalk.chance.sfc64 import deal, draw_in_lane, ones, opening, store_lane
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.rules import STAYS

LANES = 64
TOP_BITS = 12
SPARE_BITS = uint16(16 - TOP_BITS)  # the other bits of a quarter of a word


class Rules(NamedTuple):
    """The race as arrays for the kernel.

    A roll's outcome is the index of its face. A token's place is its space times `stride`.
    The last space is also the place of all tokens in an idle lane, and the one after it is that of
    a token that is missing turns.
    """

    faces: np.ndarray
    cuts: np.ndarray
    rolls_again: np.ndarray  # by outcome
    rests: np.ndarray  # by target
    misses: np.ndarray  # by space
    start: int
    stride: int  # there is one more outcome than faces, for a roll that needs more bits
    outcomes: np.ndarray  # by top bits
    moves: np.ndarray  # by place + outcome: the next place, or ~space if the turn is not ordinary


def simulator(settings: dict[str, Any], seed: int) -> Simulator:
    """Return a function that plays a range of games of this race."""
    return partial(count, Race.from_settings(settings), seed)


def count(race: Race, seed: int, games: range) -> Counts:
    """Count the wins by player, the games by length, and the rounds of all games together."""
    wins, rounds = np.zeros(race.players, np.int64), np.empty(len(games), np.int64)
    dealt = deal(seed, race.settings(), games.start, games.stop)
    play(dealt, _rules(race), wins, rounds)
    return {"wins": wins, "lengths": by_bin(rounds), "rounds": np.array([rounds.sum()])}


@lru_cache(maxsize=1)
def _rules(race: Race) -> Rules:
    """Arrange a race for the kernel, with a table of all its ordinary moves."""
    last = race.length
    faces, cuts = np.array(race.die.faces), np.array(cut_points(race.die.weights), np.uint64)
    again, rests, stride = np.isin(faces, race.roll_again), np.array(race.rests()), len(faces) + 1

    settled = outcome_table(cuts.tolist(), TOP_BITS)
    outcomes = np.where(settled < 0, len(faces), settled).astype(np.int16)

    moves = np.repeat(~np.arange(last + 2, dtype=np.int32)[:, None], stride, axis=1)
    moves[last] = last * stride
    spaces, halts = np.arange(last), np.array(race.halts())
    for outcome in np.flatnonzero(~again):
        rest = rests[spaces + faces[outcome]]
        moved = np.where(halts[rest], ~spaces, rest * stride)
        stays = (rest == STAYS) | (faces[outcome] == 0)
        moves[:last, outcome] = np.where(stays, spaces * stride, moved)
    misses = np.array(race.misses())
    return Rules(faces, cuts, again, rests, misses, race.start, stride, outcomes, moves.ravel())


@kernel
def play(dealt: np.ndarray, rules: Rules, wins: np.ndarray, rounds: np.ndarray) -> None:
    """Play a game for each row of `dealt`: add to the winner's `wins`, and fill in its `rounds`."""
    faces, cuts, rolls_again, rests, misses, start, stride, outcomes, moves = rules
    players, last = len(wins), len(misses) - 1
    streams, words = np.zeros(4 * LANES, uint64), np.zeros(LANES, uint64)
    places = np.full((players, LANES), last * stride, int32)
    waits, waiting_on = np.zeros((players, LANES), int64), np.zeros((players, LANES), int64)
    game_in, idle = np.zeros(LANES, int64), np.arange(LANES)
    quarters = words.view(uint16).reshape(LANES, 4)
    idle_lanes, started, clock, quarter = LANES, 0, 0, uint64(0)
    while started < len(dealt) or idle_lanes < LANES:
        # Start new games in the idle lanes, whenever a round begins with a new word.
        while quarter == 0 and idle_lanes and started < len(dealt):
            idle_lanes -= 1
            lane = idle[idle_lanes]
            store_lane(streams, lane, LANES, opening(dealt, started))
            for each in range(players):
                places[each, lane] = start * stride
            game_in[lane], rounds[started], started = started, -clock, started + 1
        clock += 1

        for player in range(players):
            # Roll in every lane, and make the ordinary moves.
            if quarter == 0:
                for lane in range(LANES):
                    words[lane] = draw_in_lane(streams, lane, LANES)
            for lane in range(LANES):
                outcome = outcomes[quarters[lane, quarter] >> SPARE_BITS]
                places[player, lane] = moves[uint32(places[player, lane] + outcome)]
            unusual = uint64(0)  # a bit for each lane
            for lane in range(LANES):
                unusual |= uint64(places[player, lane] < 0) << uint64(lane)

            while unusual:
                lane = ones(~unusual & (unusual - uint64(1)))
                unusual &= unusual - uint64(1)
                space = int64(~places[player, lane])
                if space > last:  # The player misses this turn.
                    waits[player, lane] -= 1
                    back = space if waits[player, lane] else waiting_on[player, lane]
                    places[player, lane] = back * stride
                    continue

                # Play the turn by the rules.
                word = uint64(quarters[lane, quarter]) << uint64(48)
                if outcomes[word >> uint64(64 - TOP_BITS)] == len(faces):
                    word |= draw_in_lane(streams, lane, LANES) >> uint64(16)
                while True:
                    outcome = outcomes[word >> uint64(64 - TOP_BITS)]
                    if outcome == len(faces):
                        outcome = np.searchsorted(cuts, word, side="right")
                    roll = faces[outcome]
                    if roll != 0 and rests[space + roll] != STAYS:
                        space = rests[space + roll]
                        if space == last:
                            break
                        if misses[space]:
                            waits[player, lane], waiting_on[player, lane] = misses[space], space
                            space = int64(last + 1)
                            break
                    if not rolls_again[outcome]:
                        break
                    word = draw_in_lane(streams, lane, LANES)
                places[player, lane] = space * stride

                # A win ends the game at once.
                if space == last:
                    wins[player] += 1
                    rounds[game_in[lane]] += clock
                    for each in range(players):
                        places[each, lane] = last * stride
                    idle[idle_lanes], idle_lanes = lane, idle_lanes + 1
            quarter = (quarter + uint64(1)) % uint64(4)
