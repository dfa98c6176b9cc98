"""People and their links: from pairs of names, a graph, or a file with two names a line."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from riddlewalk.config.spreadsheets.cells import (
    Cell,
    Row,
    Sheet,
    in_columns,
    is_set_off,
    shown,
    skipped,
    without_comments,
)
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.values import exact_number
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.class_files.headings import counts_up
from riddlewalk.games.hot_potato.rules import Pairs

MOST_STUDENTS = 10_000
MOST_LINKS = 100_000  # each of which may be given both ways

ENDS = re.compile(r"from|to|source|target|src|dst", re.IGNORECASE)


class Network(NamedTuple):
    """People in order of first appearance, and links between their places in that order."""

    names: tuple[str, ...]
    links: Pairs

    @classmethod
    def of(cls, pairs: Iterable[Sequence[Hashable]], names: Mapping[Any, str]) -> "Network":
        place = {person: index for index, person in enumerate(names)}
        return cls(tuple(names.values()), tuple((place[a], place[b]) for a, b in pairs))

    @classmethod
    def of_names(cls, pairs: Sequence[Sequence[str]]) -> "Network":
        """A name is the same person in any case, and keeps its first spelling."""
        names: dict[str, str] = {}
        for name in (name for pair in pairs for name in pair):
            names.setdefault(name.casefold(), name)
        return cls.of([[name.casefold() for name in pair] for pair in pairs], names)

    @property
    def named_pairs(self) -> list[list[str]]:
        return [[self.names[a], self.names[b]] for a, b in self.links]


def renumbered(links: Pairs, order: Sequence[int]) -> Pairs:
    """The links among those in `order`, by their places in it, and in the standard spelling."""
    seat = {index: number for number, index in enumerate(order)}
    kept = ((seat[a], seat[b]) for a, b in links if a in seat and b in seat)
    return tuple(sorted({(min(link), max(link)) for link in kept}))


def read_links(file: File, teacher: str) -> Network:
    sheet = file.open(comments=True, zeros=True)
    if sheet.rows[0][0].text.startswith("%%MatrixMarket"):
        raise sheet.error(
            "is a Matrix Market file. Delete its first line and the line with its three sizes, so"
            " that each line is one link."
        )
    rows = without_comments(sheet, [_words(row) if len(row) == 1 else row for row in sheet.rows])
    headings, rows = _split_headings(sheet, rows, teacher)
    ends = [cell.column for cell in headings if ENDS.fullmatch(cell.text)]
    if len(ends) == 2 and len(headings) > 2:  # the two need not be the first columns
        rows = [sorted(row, key=lambda cell: cell.column not in ends) for row in rows]
    elif len(headings) == 2 == len(ends) and all(row[0].column < ends[0] for row in rows):
        rows = [[*row[1:], row[0]] for row in rows]  # pandas numbers the lines, with no heading
    _check_further_columns(sheet, rows)
    for row in rows:
        if row[0].text.casefold() == row[1].text.casefold():
            raise sheet.error(f"links `{shown(row[:1])}` to itself. Give two different names.", row)
    return Network.of_names([[sheet.name(cell) for cell in row[:2]] for row in rows])


def _words(row: Row) -> Row:
    """Names with spaces or a dash between them. networkx ends each line with {...}."""
    (cell,) = row
    text, brace, data = cell.text.removesuffix(" {}").partition(" {")
    parts = re.split(r" ?(?:<?-+>|--|[↔→]) ?| [-–—] ", text)
    if len(parts) != 2:
        parts = [quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+)', text)]
    parts = [part for part in [*parts, brace.strip() + data] if part]
    return [cell._replace(column=column, text=part) for column, part in enumerate(parts)] or row


def _split_headings(sheet: Sheet, rows: list[Row], teacher: str) -> tuple[Row, list[Row]]:
    """A first line that shares no name with the rest cannot be a link that the potato reaches."""
    uses = Counter(cell.text.casefold() for row in rows for cell in row[:2])
    uses[teacher.casefold()] += 1
    headings: Row = []
    for index, row in enumerate(rows[:-1]):
        is_apart = all(uses[cell.text.casefold()] == 1 for cell in row[:2])
        # After a title there may be headings, but after those there are only links.
        may_follow = not headings or len(headings) != 2 or is_set_off(headings, row)
        is_numbered = any(exact_number(c.text) for c in row[:2]) and not is_set_off(
            row, rows[index + 1]
        )
        if is_numbered or not (is_apart and may_follow and index < 4):
            return headings, rows[index:]
        is_plain = any(ENDS.fullmatch(cell.text) for cell in row) or (
            len(row) > 1 and row[0].text[:-1] == row[1].text[:-1]
        )
        kind = "a heading" if is_plain else "a heading, since no other line has those names"
        skipped(sheet, headings := row, kind, warning=not is_plain)
    return headings, rows[-1:]


def _check_further_columns(sheet: Sheet, rows: list[Row]) -> None:
    """One that never varies, or that only numbers the lines, says nothing about the links."""
    further = in_columns(cell for row in rows for cell in row[2:])
    for row in rows:
        is_more_names = not all(map(_is_weight, row[2:])) and (
            not sheet.is_divided
            or len(rows) == 1
            or any(len(further[cell.column]) < len(rows) for cell in row[2:])
        )
        if len(row) < 2 or is_more_names:
            raise sheet.error(
                f"has {len(row)} {'name' if len(row) == 1 else 'names'}: `{shown(row)}`. Give two,"
                " with a comma between them if a name has a space. A line that starts with # is"
                " skipped.",
                row,
            )
    for cells in further.values():
        values = [exact_number(cell.text) or cell.text for cell in cells]
        is_constant = len(set(values)) == 1 and (len(cells) == len(rows) or values[0] == 1)
        # Only a line's own number starts from 0, or stands before other columns.
        is_index = counts_up(cells) and (values[0] == "0" or cells[0].column < max(further))
        if not (is_constant or is_index or cells[0].column < rows[0][0].column):
            odd = next((c for c, v in zip(cells, values, strict=True) if v != values[0]), cells[0])
            raise sheet.error(
                f"has `{shown([odd])}` in column {odd.column + 1}, which differs from line to line."
                " If those are weights, they cannot be used: the holder chooses a neighbour"
                " evenly. Keep only the two columns of names.",
                [odd],
            )
    if further:
        note(f"{sheet.path.name}: read two names a line, and ignored the rest.", warning=False)


def _is_weight(cell: Cell) -> bool:
    return cell.text.startswith("{") or exact_number(cell.text) is not None
