"""Parse hot potato's own kinds of setting. A ValueError says what is allowed."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from riddlewalk.config import values
from riddlewalk.config.hot_potato.named import MOST_LINKS, MOST_STUDENTS, Network
from riddlewalk.config.hot_potato.sheets import LONGEST_NAME, OTHER_SUFFIXES, SUFFIXES
from riddlewalk.config.values import is_list, items, whole
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.rules.room import Pairs

WIDEST_ODDS = 10**6  # between two passes; rarer ones can make a game all but endless

name = values.line(LONGEST_NAME)
seat = whole(0, MOST_STUDENTS, "seats")


def passes(value: Any) -> Pairs:
    if not isinstance(value, Mapping):
        raise ValueError("Use weights by offset, such as {-2: 1, -1: 1, 1: 1, 2: 1}")
    weights = values.weights("passes", value, whole(-MOST_STUDENTS, MOST_STUDENTS, "offsets"))
    is_coin = weights.keys() <= {-1, 1}
    if not is_coin and max(weights.values()) > WIDEST_ODDS * min(weights.values()):
        raise ValueError(f"Keep the largest weight within {WIDEST_ODDS:,} times the smallest")
    return tuple(weights.items())


def neighbours(value: Any) -> int:
    if (count := values.number(value)) not in (4, 8):
        raise ValueError("Use 4, or 8 to add the diagonals")
    return int(count)


def seating(value: Any) -> str | Pairs | Path | Network:
    if hasattr(value, "nodes") and hasattr(value, "edges"):
        return _graph(value)
    # A plan, as tables keep it.
    if isinstance(value, Mapping) and value.keys() == {"pairs", "desks"}:
        place = whole(0, 2**31, "rows and columns")
        desks = tuple((place(row), place(column)) for row, column in _pairs(value["desks"]))
        return Network((), _numbered(_pairs(value["pairs"])), desks)
    if is_list(value):
        pairs = _pairs(value)
        is_numbered = all(values.number(each) is not None for pair in pairs for each in pair)
        return _numbered(pairs) if is_numbered else _named(pairs)
    if path := _file(value):
        return path
    if grid := re.fullmatch(r"grid\s*(\d{1,9})\s*[x×]\s*(\d{1,9})", values.word(value)):
        rows, columns = int(grid[1]), int(grid[2])
        if not 2 <= rows * columns <= MOST_STUDENTS + 1:
            raise ValueError(f"Use a grid of 2 to {MOST_STUDENTS + 1:,} seats")
        return f"grid {rows}x{columns}"
    if values.word(value) not in ("circle", "line", "complete"):
        raise ValueError(
            "Use circle, line, complete, grid 5x6, a plan such as class.xlsx or class.csv, or pairs"
            " such as [[0, 1], [1, 2]]"
        )
    return values.word(value)


def links(value: Any) -> Path | Network:
    if is_list(value):
        return _named(_pairs(value))
    if not isinstance(value, str | os.PathLike) or not str(value).strip():
        raise ValueError("Use a file with two names a line")
    return Path(str(os.fspath(value)).strip())


def names(value: Any) -> Path | tuple[str, ...]:
    if path := _file(value):
        return path
    if not 1 <= len(listing := items(value)) <= MOST_STUDENTS or None in listing:
        raise ValueError(
            f"Use a file, or a list of 1 to {MOST_STUDENTS:,} names. Put `null` in quotes"
        )
    return tuple(map(name, listing))


def tallies(value: Any) -> Path | tuple[tuple[str, Any], ...]:
    if hasattr(value, "items"):  # a map, or a pandas Series
        return tuple((name(who), wins) for who, wins in value.items())
    if not (path := _file(value)):
        raise ValueError("Use wins by name or seat, such as {Ash: 2, Birch: 1}, or a file of them")
    return path


def _file(value: Any) -> Path | None:
    if isinstance(value, os.PathLike):
        return Path(value)
    if isinstance(value, str) and value.strip().lower().endswith(SUFFIXES + OTHER_SUFFIXES):
        return Path(value.strip())
    return None


def _pairs(value: Any) -> list[list[Any]]:
    listing = items(value)
    pairs = list(map(items, listing)) if len(listing) <= MOST_LINKS else []
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise ValueError(f"Use 1 to {MOST_LINKS:,} pairs of different seats: [[0, 1], [1, 2]]")
    return pairs


def _numbered(pairs: list[list[Any]]) -> Pairs:
    links = {(min(seats), max(seats)) for seats in ([seat(a), seat(b)] for a, b in pairs)}
    if any(a == b for a, b in links):
        raise ValueError("Use pairs of different seats: [[0, 1], [1, 2]]")
    return tuple(sorted(links))


def _named(pairs: list[list[Any]]) -> Network:
    return _without_loops(Network.of_names([list(map(name, pair)) for pair in pairs]))


def _graph(graph: Any) -> Network:
    if graph.is_directed():
        raise ValueError(
            "Links go both ways. Use an undirected graph, such as graph.to_undirected()"
        )
    if graph.is_multigraph() or any(
        weight != 1 for *_, weight in graph.edges(data="weight", default=1)
    ):
        note(
            "seating: the graph's weights and repeated edges are left out. Neighbours are chosen"
            " evenly."
        )
    return _without_loops(
        Network.of(graph.edges(), {node: name(str(node)) for node in graph.nodes})
    )


def _without_loops(network: Network) -> Network:
    for a, b in network.links:
        if a == b:
            raise ValueError(
                f"`{network.names[a]}` is linked to itself. Use pairs of different names"
            )
    return network
