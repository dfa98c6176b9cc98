"""Who passes to whom in a plan. The three steps are those of docs/classroom.md."""

from collections.abc import Sequence

import numpy as np

from riddlewalk.config.spreadsheets.cells import Cell
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.rules import Pairs, Room

LONG_GAP = 3  # empty cells
FAR = 2**62  # more than any squared distance


def link(desks: Sequence[Cell], reach: int | None, diagonals: bool) -> Pairs:
    """Return the pairs of seats that can pass to each other."""
    cells = sorted((place, seat) for seat, desk in enumerate(desks) for place in desk.covered)
    gaps = _in_line(cells, diagonals)
    if reach is None:
        _note_longest(desks, gaps)
    links = [pair for pair, gap in gaps.items() if reach is None or gap < reach]
    # Most plans are in one piece by now, and so need not wait for scipy to be imported.
    if Room(len(desks) - 1, tuple(links)).unreachable():
        from scipy.cluster.hierarchy import DisjointSet

        edges = np.array(
            [(d.row, d.column, d.row + d.height - 1, d.column + d.width - 1) for d in desks],
            order="F",
        ).T
        asking = [[seat] for seat in set(range(len(desks))).difference(*links)]
        groups = DisjointSet(range(len(desks)))
        while groups.n_subsets > 1:
            links += [pair for group in asking for pair in _shortest_out(edges, group)]
            for a, b in links:
                groups.merge(a, b)
            asking = list(map(list, groups.subsets()))
    return tuple(sorted({(min(pair), max(pair)) for pair in links}))


def _in_line(
    cells: list[tuple[tuple[int, int], int]], diagonals: bool
) -> dict[tuple[int, int], int]:
    """Pair each desk with the next in each direction, and count the empty cells between them."""
    gaps: dict[tuple[int, int], int] = {}
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)][: 4 if diagonals else 2]:
        last: dict[int, tuple[int, int]] = {}  # on each line: how far along, and whose desk
        for (row, column), seat in cells:
            line, along = row * across - column * down, row if down else column
            before, other = last.get(line, (0, seat))
            if other != seat:
                pair, gap = (min(seat, other), max(seat, other)), along - before - 1
                gaps[pair] = min(gap, gaps.get(pair, gap))
            last[line] = along, seat
    return gaps


def _note_longest(desks: Sequence[Cell], gaps: dict[tuple[int, int], int]) -> None:
    if gaps and gaps[pair := max(gaps, key=gaps.__getitem__)] >= LONG_GAP:
        a, b = (desks[seat].text or f"seat {seat}" for seat in pair)
        note(
            f"The potato can be thrown across the room: the longest pass is between {a} and {b},"
            f" over {gaps[pair]:,} empty cells. Set reach=1 to pass only to the next desk, or"
            " reach=2 to cross an aisle too."
        )


def _shortest_out(edges: np.ndarray, group: list[int]) -> list[tuple[int, int]]:
    """Return a group's shortest links to desks outside it, with all ties.

    `edges` has the first and the last row and column of every desk. Distances are between the
    closest cells of two desks. They are squared whole numbers, so ties are exact.
    """
    top, left, bottom, right = edges
    members, shortest = np.array(group), FAR
    links: list[tuple[int, int]] = []
    for seat in group:
        down = np.maximum(top - bottom[seat], top[seat] - bottom).clip(0)
        across = np.maximum(left - right[seat], left[seat] - right).clip(0)
        squares = down * down + across * across
        squares[members] = FAR
        if (least := squares.min()) < shortest:
            shortest, links = least, []
        if least == shortest:
            links += [(seat, other) for other in np.flatnonzero(squares == least).tolist()]
    return links
