"""Parse hot potato's own kinds of setting. A ValueError says what is allowed."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from riddlewalk.config import values
from riddlewalk.config.spreadsheets.cells import LONGEST_NAME, Cell, block, merged, tidied
from riddlewalk.config.spreadsheets.files import MOST_CELLS, named_file
from riddlewalk.config.values import is_list, items, whole
from riddlewalk.games.hot_potato.class_files.roles import MOST_STUDENTS, present, without_brackets
from riddlewalk.games.hot_potato.class_files.seating import Seating, in_order
from riddlewalk.games.hot_potato.class_files.tallies import Tally, one_win_each
from riddlewalk.games.hot_potato.rules import Pairs
from riddlewalk.wording import as_typed

MOST_LINKS = 100_000  # each of which may be given both ways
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
    if (count := values.exact_number(value)) not in (4, 8):
        raise ValueError("Use 4, or 8 to add the diagonals")
    return int(count)


def seating(value: Any) -> str | Pairs | Path | Seating:
    if hasattr(value, "nodes") and hasattr(value, "edges"):
        return _graph(value)
    if isinstance(value, Mapping):
        return _written_out(value)
    if is_list(value):
        pairs = _pairs(value)
        is_numbered = all(values.exact_number(each) is not None for pair in pairs for each in pair)
        return _numbered(pairs) if is_numbered else _named(pairs)
    if path := named_file(value):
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


def links(value: Any) -> Path | Seating:
    if is_list(value):
        return _named(_pairs(value))
    if not isinstance(value, str | os.PathLike) or not str(value).strip():
        raise ValueError("Use a file with two names a line")
    return Path(str(os.fspath(value)).strip())


def names(value: Any) -> Path | tuple[str, ...]:
    if path := named_file(value):
        return path
    if not 1 <= len(listing := items(value)) <= MOST_STUDENTS + 1 or None in listing:
        raise ValueError(f"Use a file, or 1 to {MOST_STUDENTS:,} names. Put `null` in quotes")
    return tuple(map(name, listing))


def absent(value: Any) -> tuple[str, ...] | None:
    listing = [each for each in items(value) if each != ""]
    if len(listing) > MOST_STUDENTS or None in listing or isinstance(value, Mapping):
        raise ValueError("Use a name, or a list of names such as [Ash, Birch]")
    return tuple(map(name, listing)) or None


def tallies(value: Any) -> Path | tuple[Tally, ...]:
    if hasattr(value, "items"):  # a map, or a pandas Series
        return tuple(Tally(name(who), wins) for who, wins in value.items())
    if path := named_file(value):
        return path
    if not (winners := items(value)) or any(is_list(w) or w in (None, "") for w in winners):
        raise ValueError(
            "Use each game's winner, such as Ash,Birch,Ash; wins by name or seat, such as"
            " {Ash: 2, Birch: 1}; or a file of either"
        )
    return one_win_each(Tally(name(who), 1) for who in winners)


def without_private_text(key: str, value: Any, teacher: str) -> Any:
    """Return the parsed value of a key that holds names, without its text in round brackets."""
    if isinstance(value, Seating):
        return value.without_brackets(teacher)
    if key == "teacher":
        return without_brackets(value) or value
    if key in ("seating", "links") or not isinstance(value, tuple):
        return value
    if key == "names":
        return tuple(cell.text for cell in present([Cell(0, 0, each) for each in value], teacher))
    if key == "absent":
        return tuple(without_brackets(each) or each for each in value)
    return tuple(each._replace(who=without_brackets(each.who) or each.who) for each in value)


def _written_out(value: Mapping[Any, Any]) -> Seating:
    """Parse the forms in which recipes and tables keep a room that came from a file or a graph."""
    if value.keys() - {"merged"} in ({"rows"}, {"cells"}):
        return _typed_plan(value)
    if value.keys() - {"merged", "labels"} == {"pairs", "desks"}:
        return _linked_plan(value)
    if value.keys() == {"pairs", "names"}:
        people = tuple(map(name, items(value["names"])))
        pairs = tuple((seat(a), seat(b)) for a, b in _pairs(value["pairs"]))
        if max(map(max, pairs)) >= len(people):
            raise ValueError("Give a name for each number in the pairs, counting from 0")
        return Seating(pairs, people)
    raise ValueError('Write a plan as {rows: [[Ash, "", Teacher], [Birch, Cedar, Elm]]}')


def _typed_plan(value: Mapping[Any, Any]) -> Seating:
    """Parse a plan in a config. It has no title or headings, so none of its cells is in doubt."""
    if "rows" in value:
        if not all(map(is_list, rows := items(value["rows"]))):
            raise ValueError('Write each row as a list, such as [Ash, "", Teacher]')
        typed = (
            (Cell(row, column, ""), text)
            for row, texts in enumerate(rows)
            for column, text in enumerate(items(texts))
        )
    elif isinstance(value["cells"], Mapping):
        typed = ((block(str(at).partition(":")[0]), text) for at, text in value["cells"].items())
    else:
        raise ValueError("Write the cells as {A1: Teacher, C2: Ash}")
    if len(entries := list(islice(typed, MOST_CELLS + 1))) > MOST_CELLS:
        raise ValueError(f"Use up to {MOST_CELLS:,} cells")
    cells = tidied(cell._replace(text=_cell_text(text)) for cell, text in entries if text != "")
    if len({(cell.row, cell.column) for cell in cells}) < len(cells):
        raise ValueError("Give each cell once")
    desks = (cell for cell in cells if not cell.is_blank)
    return Seating(cells=tuple(sorted(merged(desks, map(str, items(value.get("merged")))))))


def _cell_text(value: Any) -> str:
    if is_list(value):  # without quotes, YAML reads [Door] as a list
        return f"[{', '.join(map(name, items(value)))}]"
    if value is None or value != value:  # pandas has NaN for an empty cell
        return ""
    return value if isinstance(value, str) else name(value)


def _linked_plan(value: Mapping[Any, Any]) -> Seating:
    """Parse a plan with its links, as `Classroom.settings` writes it."""
    place, size = whole(0, 2**30, "rows and columns"), whole(1, 2**30, "sizes")
    pairs = _numbered(_pairs(value["pairs"]))
    desks = [Cell(row, column, "") for row, column in _records(value["desks"], place, place)]
    if len(desks) != max(map(max, pairs)) + 1 or len(set(desks)) < len(desks):
        raise ValueError("Give each seat a desk of its own")
    desk = whole(0, len(desks) - 1, "seats")
    for index, height, width in _records(value.get("merged"), desk, size, size):
        desks[index] = desks[index]._replace(height=height, width=width)
    signs = _records(value.get("labels"), name, place, place, size, size)
    labels = [Cell(row, column, f"[{text}]", *sizes) for text, row, column, *sizes in signs]
    return Seating(pairs, cells=(*desks, *labels))


def _records(value: Any, *fields: Callable[[Any], Any]) -> list[list[Any]]:
    """Parse a list of lists, each of which has one item for each of the parsers in `fields`."""
    if any(len(each) != len(fields) for each in map(items, items(value))):
        raise ValueError(f"Give {len(fields)} values in each entry of {as_typed(value)}")
    return [[f(x) for f, x in zip(fields, items(each), strict=True)] for each in items(value)]


def _pairs(value: Any) -> list[list[Any]]:
    listing = items(value)
    pairs = list(map(items, listing)) if len(listing) <= 2 * MOST_LINKS else []
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise ValueError(f"Use 1 to {MOST_LINKS:,} pairs of different seats: [[0, 1], [1, 2]]")
    return pairs


def _numbered(pairs: list[list[Any]]) -> Pairs:
    links = in_order((seat(a), seat(b)) for a, b in pairs)
    if any(a == b for a, b in links):
        raise ValueError("Use pairs of different seats: [[0, 1], [1, 2]]")
    return links


def _named(pairs: list[list[Any]]) -> Seating:
    return Seating.network([list(map(name, pair)) for pair in pairs])


def _graph(graph: Any) -> Seating:
    if graph.is_directed():
        raise ValueError("Links go both ways. Use graph.to_undirected()")
    weights: dict[frozenset[Any], Any] = defaultdict(int)
    for a, b, weight in graph.edges(data="weight", default=1):
        weights[frozenset([a, b])] += values.exact_number(weight) or 0
    if len(set(weights.values())) > 1:
        raise ValueError(
            "Its edges have unequal weights, or some are repeated, but the holder chooses a"
            " neighbour evenly. To play without them, give networkx.Graph(graph.edges())"
        )
    place = {node: index for index, node in enumerate(graph.nodes)}
    pairs = tuple((place[a], place[b]) for a, b in _pairs(list(graph.edges())))
    return Seating(pairs, tuple(name(str(node)) for node in place))
