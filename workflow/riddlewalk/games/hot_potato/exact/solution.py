"""A room's exact answer, by whichever method fits it."""

from collections.abc import Sequence
from decimal import MIN_EMIN, localcontext
from fractions import Fraction
from math import fsum
from typing import Any, NamedTuple

import numpy as np

from riddlewalk.chance.bins import bin_of
from riddlewalk.chance.fraction_text import fraction_text
from riddlewalk.games.hot_potato.exact import gamblers_ruin, large_room, small_room
from riddlewalk.games.hot_potato.exact.lengths import length_chances
from riddlewalk.games.hot_potato.exact.methods import Plain, is_large, recognise
from riddlewalk.games.hot_potato.rules import Room

MOST_HARMONIC = 100  # in a complete room of more students, the mean is too long as a fraction


class Exact(NamedTuple):
    """A room's whole exact answer."""

    chances: list[float]  # by seat from 1
    fractions: list[str | None]
    mean_by_winner: list[float]  # NaN for a seat that cannot win, or too seldom to say
    mean: float
    fractions_by_winner: list[str | None]  # those same means, where they are exact and short
    mean_fraction: str | None = None
    lengths: list[float] | None = None  # the chance of each bin of lengths, from the first
    longer: float = 0  # and of all longer games


def solve(problem: dict[str, Any], part: int, parts: int) -> Any:
    """Return one piece: a large room's share of the sums, or any other room's whole answer."""
    room = Room.from_settings(problem)
    return large_room.solve_part(room, part, parts) if is_large(room) else _solve_whole(room)


def whole_answer(room: Room, parts: Sequence[Any]) -> Exact | None:
    """Put the answer together from its solved pieces.

    A room without pieces is either quick enough to solve here, or over its budget and has none.
    """
    if not is_large(room):
        return Exact(*parts[0]) if parts else _solve_whole(room)
    if not parts:
        return None
    chances, by_winner, mean = large_room.merge(room, parts)
    nothing: list[str | None] = [None] * room.students
    return Exact(chances, nothing, by_winner, mean, nothing)


def _solve_whole(room: Room) -> Exact:
    """Solve a plain room, or a small one."""
    plain = recognise(room)
    chances, passes = _closed_form(room, plain) if plain else small_room.solve(room)
    pace = float(1 / plain.moving) if plain else 1  # pauses stretch every game alike
    with localcontext(Emin=MIN_EMIN):  # a biased circle's chances may be tiny Decimals
        means = [pace * float(t / p) if p else np.nan for t, p in zip(passes, chances, strict=True)]
    # Floats are added by fsum, because how sum() adds them changed in Python 3.12.
    mean = float(sum(passes)) if isinstance(passes[0], Fraction | int) else fsum(passes)
    floats, texts = list(map(float, chances)), list(map(fraction_text, chances))
    exact = Exact(floats, texts, means, pace * mean, *_mean_fractions(room, plain, chances, passes))
    if found := length_chances(room, plain):
        by_length, longer = found
        bins = bin_of(np.arange(len(by_length)))
        return exact._replace(lengths=np.bincount(bins, by_length).tolist(), longer=float(longer))
    return exact


def _mean_fractions(
    room: Room, plain: Plain | None, chances: list[Any], passes: list[Any]
) -> tuple[list[str | None], str | None]:
    """Return the mean length of each seat's wins, and of all games, as fractions in text."""
    n = room.students
    if plain and plain.shape == "complete" and n <= MOST_HARMONIC:
        passes = [sum(Fraction(1, k) for k in range(n + 1 - room.goal, n + 1))] * n
    if not isinstance(passes[0], Fraction | int):
        return [None] * n, None
    pace = 1 / plain.moving if plain else Fraction(1)
    by_winner = [pace * t / p if p else None for t, p in zip(passes, chances, strict=True)]
    return list(map(fraction_text, by_winner)), fraction_text(pace * sum(passes))


def _closed_form(room: Room, plain: Plain) -> tuple[list[Any], list[Any]]:
    """Return, by seat from 1, the chance of winning and that times the mean moves of its wins."""
    n, order = room.students, plain.order
    if plain.shape == "complete":
        # With k students waiting, a move reaches one of them with chance k/n.
        return [Fraction(1, n)] * n, [fsum(1 / k for k in range(n + 1 - room.goal, n + 1))] * n
    chances, moves = np.full((2, room.seats), Fraction(0))
    if plain.shape == "circle":
        chances[order[1:]], moves[order[1:]] = gamblers_ruin.circle(n, plain.heads, room.everyone)
    else:  # only the two ends of a line can win
        for end, ahead in ((order[0], order.index(0)), (order[-1], n - order.index(0))):
            chances[end], moves[end] = gamblers_ruin.far_end(n - ahead, ahead, room.everyone)
    return list(chances[1:]), list(moves[1:])
