"""A lone token's mean turns, with every jump and without each one.

The token only goes forward until it lands on a *junction*: the start of a jump, or a space that it
can bounce back to. A *row* says what happens from somewhere until the next junction or the end. It
holds the mean turns and rolls, then the chance of the end, then that of each junction. Junctions
are then eliminated one by one, in the way of Grassmann, Taksar and Heyman, which never subtracts.
So a mean of 10^50 turns is as accurate as one of 50. A token that cannot finish takes infinity.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.ending import reached
from riddlewalk.games.track.rules import STAYS

TURNS, ROLLS = 0, 1


class Means(NamedTuple):
    """A lone token's mean turns and rolls: from the start, and at most from anywhere."""

    turns: float
    rolls: float
    slowest_space: int  # of those that the token can get to, the one with the most turns to go
    most_turns: float
    most_rolls: float
    turns_left: np.ndarray  # by space, for a token that is about to roll there


@lru_cache(maxsize=512)
@np.errstate(over="ignore", invalid="ignore")
def means(race: Race) -> Means:
    """Return a lone token's exact means, on the board with all its jumps."""
    rows = _Rows(race)
    junctions = rows.with_jumps.copy()
    rows.eliminate(junctions, junctions[:0], keep=0)
    onward = np.zeros((len(junctions), 2))  # the turns and rolls from each junction to the end

    def to_the_end(row: np.ndarray) -> np.ndarray:
        following = np.flatnonzero(row[rows.first :])
        later = (row[rows.first + following, None] * onward[following]).sum(axis=0)
        return later + np.array([rows.turns(row), row[ROLLS]])

    for index, row in enumerate(junctions):
        onward[index] = to_the_end(row[: rows.first + index])
    spaces = np.flatnonzero(reached(race, race.start))
    found = np.array([to_the_end(row) for row in rows.landing[: race.length + 1]])
    turns, rolls = to_the_end(rows.start).tolist()
    most_turns, most_rolls = found[spaces].max(axis=0).tolist()
    slowest = int(spaces[found[spaces, TURNS].argmax()])
    return Means(turns, rolls, slowest, most_turns, most_rolls, found[:, TURNS] - race.misses())


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def jump_effects(race: Race) -> list[tuple[float, float | None]]:
    """Return each jump's chance of being taken, and the mean turns without it if finite."""
    rows, can_land, found = _Rows(race), reached(race, race.start), []
    ends, watched = dict(race.jumps), np.vstack([rows.start, rows.without_jumps])
    for space, start, row in rows.each_alone(rows.junctions, rows.with_jumps, watched):
        if space not in ends:
            continue
        # From the start, the token either ends or lands here. From here it does the same again.
        ending, landing = start[-2:]
        turns = rows.turns(start)
        if can_land[space]:
            turns = rows.turns(start, space) + landing * rows.turns(row, space) / row[-2]
        found.append((float(landing / (ending + landing)), turns if np.isfinite(turns) else None))
    return found


class _Rows:
    """The rows of one race, and the elimination of junctions from them."""

    def __init__(self, race: Race) -> None:
        ends = dict(race.jumps)
        self.halts, self.ends = race.halts(), ends
        bounced_to = set(race.landings()[race.length + 1 :]) - {STAYS, race.length}
        self.junctions = sorted({*ends, *bounced_to})
        # Whether a `roll_again` total ends the turn on one of these spaces depends on whether its
        # jump is there. So each has a column of its own, for the mean number of such landings.
        differing = [space for space in ends if self.halts[space] != self.halts[ends[space]]]
        self.undecided = differing if race.roll_again else []
        self.end = 2 + len(self.undecided)  # the column of the end
        self.first = self.end + 1  # that of the first junction
        self.landing, self.start, self.without_jumps = self._work_back(race)
        self.with_jumps = self.without_jumps.copy()
        for index, space in enumerate(self.junctions):
            if space in ends:
                self.with_jumps[index] = self.landing[ends[space]]

    def turns(self, row: np.ndarray, without: int | None = None) -> float:
        """Return a row's mean turns, on the board that lacks the jump from `without`."""
        total = float(row[TURNS])
        for column, space in enumerate(self.undecided, 2):
            if self.halts[space if space == without else self.ends[space]]:
                total += row[column]
        return total

    def _work_back(self, race: Race) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the rows for landing on each target, for the start, and for each junction."""
        misses, width = race.misses(), self.first + len(self.junctions)
        landings, places = np.array(race.landings()), {s: i for i, s in enumerate(self.junctions)}
        chances = np.array([weight / race.die.total for _, weight in race.die.pairs])
        faces = np.array(race.die.faces)
        again = np.isin(faces, race.roll_again)

        # The column that counts each target's landings by a `roll_again` total, or −1 for none.
        columns = {space: column for column, space in enumerate(self.undecided, 2)}
        usual = [TURNS if self.halts[rest] else -1 for rest in race.rests()]
        counted_in = np.array(list(map(columns.get, race.landings(), usual)))

        landing, resting = np.zeros((len(landings), width)), np.zeros((len(places), width))
        landing[landings == race.length, self.end] = 1
        for space, index in places.items():
            landing[landings == space, self.first + index] = 1
        for space in reversed(range(race.length)):
            moves = (faces > 0) & (landings[space + faces] != STAYS)
            targets, weights = space + faces[moves], chances[moves]
            row = (weights[:, None] * landing[targets]).sum(axis=0)
            row[TURNS] += chances[~again].sum()
            row[ROLLS] += 1
            halting = again[moves] & (counted_in[targets] >= 0)
            np.add.at(row, counted_in[targets[halting]], weights[halting])
            self._go_on(row, weights.sum())
            if space == race.start:
                start = row.copy()
            row[TURNS] += misses[space]
            if space in places:
                resting[places[space]] = row
            else:
                landing[space] = row
        return landing, start, resting

    def _go_on(self, row: np.ndarray, leaving: float) -> None:
        """Make a row last until the token leaves its space, given the chance that it does."""
        if leaving:
            row /= leaving
        else:
            row[[TURNS, ROLLS, self.end]] = np.inf, np.inf, 1

    def eliminate(self, rows: np.ndarray, watched: np.ndarray, keep: int) -> None:
        """Take all but the first `keep` junctions out of their own rows and the watched ones."""
        for index in reversed(range(keep, len(rows))):
            column = self.first + index
            row = rows[index, :column]
            self._go_on(row, row[self.end :].sum())
            for others in (rows[:index], watched):
                added = others[:, column, None] * row
                added[others[:, column] == 0] = 0  # and not 0 × infinity
                others[:, :column] += added

    def each_alone(
        self, junctions: list[int], rows: np.ndarray, watched: np.ndarray
    ) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """Yield each junction, with the start's row and its own once all others are eliminated.

        `watched` is the start's row, and then each junction's without its jump. One half is
        eliminated once for all of the other, so n junctions take n³ steps and not n⁴.
        """
        if len(junctions) == 1:
            yield junctions[0], watched[0], watched[1]
            return
        lower, upper = np.array_split(np.arange(len(junctions)), 2)
        for kept, dropped in ((lower, upper), (upper, lower)):
            order = np.append(kept, dropped)
            columns = np.append(np.arange(self.first), self.first + order)
            own = rows[np.ix_(order, columns)]
            seen = watched[np.ix_(np.append(0, 1 + kept), columns)]
            self.eliminate(own, seen, keep=len(kept))
            width, spaces = self.first + len(kept), [junctions[index] for index in kept]
            yield from self.each_alone(spaces, own[: len(kept), :width], seen[:, :width])
