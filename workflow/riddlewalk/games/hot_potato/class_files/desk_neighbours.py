"""Who passes to whom in a plan. The three steps are those of docs/classroom.md."""

from collections.abc import Iterator, Sequence

import numpy as np

from riddlewalk.config.spreadsheets.cells import Cell
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.class_files.links import renumbered
from riddlewalk.games.hot_potato.rules import Pairs, Room

LONG_GAP = 3  # empty cells


def link(desks: Sequence[Cell], reach: int | None, diagonals: bool) -> Pairs:
    cells = sorted((place, seat) for seat, desk in enumerate(desks) for place in desk.covered)
    gaps = _in_line(cells, diagonals)
    if reach is None:
        _note_longest(desks, gaps)
    links = [pair for pair, gap in gaps.items() if reach is None or gap < reach]
    # Most plans are in one piece by now, and so need not wait for scipy to be imported.
    if not Room(len(desks) - 1, tuple(links)).unreachable():
        return renumbered(tuple(links), range(len(desks)))
    places, seats = (np.array(each) for each in zip(*cells, strict=True))
    if lonely := set(range(len(desks))).difference(*links):
        links += _shortest_out(places, seats, seats, np.isin(seats, list(lonely)))
    while (groups := _groups(len(desks), links)).any():
        links += _shortest_out(places, seats, groups[seats], np.full(len(seats), True))
    return renumbered(tuple(links), range(len(desks)))


def _in_line(
    cells: list[tuple[tuple[int, int], int]], diagonals: bool
) -> dict[tuple[int, int], int]:
    """Each desk and the next in each direction, with the number of empty cells between them."""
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


def _groups(count: int, links: list[tuple[int, int]]) -> np.ndarray:
    """For each desk, a number from 0 that it shares with those it can reach."""
    from scipy.sparse import coo_array, csgraph

    graph = coo_array((np.ones(len(links)), np.transpose(links)), shape=(count, count))
    return csgraph.connected_components(graph, directed=False)[1]


def _shortest_out(
    places: np.ndarray, seats: np.ndarray, groups: np.ndarray, asks: np.ndarray
) -> Iterator[tuple[int, int]]:
    """Each asking group's shortest links to desks outside it, ties included. All are by cell.

    Two groups' numbers differ in some bit. So splitting the cells in two by each bit in turn, and
    searching each half from the other, finds the nearest outsider without trying every pair.
    (A Delaunay triangulation has these links too, but its rounding loses some in a very wide plan.)
    """
    from scipy.spatial import KDTree

    searches = []
    shortest = np.full(groups.max() + 1, np.iinfo(np.int64).max)  # squared, and so exact
    for bit in range(int(groups.max()).bit_length()):
        for side in (0, 1):
            is_here = (groups >> bit) & 1 == side
            here, there = np.flatnonzero(is_here & asks), np.flatnonzero(~is_here)
            if len(here):
                tree = KDTree(places[there], balanced_tree=False, compact_nodes=False)
                furthest = np.sqrt(shortest[groups[here]].max()) + 1  # that could still matter
                nearest = tree.query(places[here], distance_upper_bound=furthest)[1]
                here, nearest = here[nearest < len(there)], nearest[nearest < len(there)]
                squares = _squares(places[here], places[there[nearest]])
                np.minimum.at(shortest, groups[here], squares)
                searches.append((tree, here, there, squares))
    # Go back to the cells that came closest, for every outsider at just that distance.
    for tree, here, there, squares in searches:
        closest = here[squares == shortest[groups[here]]]
        radii = np.sqrt(shortest[groups[closest]]) * (1 + 1e-12)
        found = tree.query_ball_point(places[closest], radii)
        starts = np.repeat(closest, [len(each) for each in found])
        ends = there[[index for each in found for index in each]]
        is_tied = _squares(places[starts], places[ends]) == shortest[groups[starts]]
        yield from zip(seats[starts[is_tied]].tolist(), seats[ends[is_tied]].tolist(), strict=True)


def _squares(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return ((starts - ends) ** 2).sum(axis=1)
