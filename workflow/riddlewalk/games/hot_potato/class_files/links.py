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
    shown,
    without_comments,
)
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.values import exact_number
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.class_files.cell_text import is_title
from riddlewalk.games.hot_potato.class_files.headings import counts_up, is_name_heading
from riddlewalk.games.hot_potato.class_files.roles import with_plain_teacher, without_brackets
from riddlewalk.games.hot_potato.rules import Pairs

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
        """Link pairs of names. A name is one person in any case, and keeps its first spelling."""
        names: dict[str, str] = {}
        for name in (name for pair in pairs for name in pair):
            names.setdefault(name.casefold(), name)
        return cls.of([[name.casefold() for name in pair] for pair in pairs], names)

    def without_brackets(self, teacher: str) -> "Network":
        """Remove text in round brackets. A place in a grid, such as `(0, 1)`, is a name."""
        typed: dict[str, str] = {}
        names = []
        for name in with_plain_teacher(self.names, teacher):
            names.append(name if re.fullmatch(r"[-\d(), ]+", name) else without_brackets(name))
            if not names[-1] or typed.setdefault(names[-1].casefold(), name) != name:
                raise RiddlewalkError(
                    f"links: round brackets are private, and without them `{name}` is no name of"
                    " its own. Use a single letter, as in `Ash (A)`, or `absent` for those away."
                )
        return self._replace(names=tuple(names))

    @property
    def named_pairs(self) -> list[list[str]]:
        return [[self.names[a], self.names[b]] for a, b in self.links]


def renumbered(links: Pairs, order: Sequence[int]) -> Pairs:
    """Return the links among those in `order`, numbered by their places in it, and sorted."""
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
    sheet.check_records()
    rows = without_comments(sheet, [_words(row) if len(row) == 1 else row for row in sheet.rows])
    headings, rows = _split_headings(sheet, rows, teacher)
    lines = {row[0].row for row in rows}
    sheet.note_skipped(cell for cell in sheet.cells if cell.row in lines)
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
    """Split a line at its spaces, or at a dash. networkx ends each line with {...}."""
    (cell,) = row
    text, brace, data = cell.text.removesuffix(" {}").partition(" {")
    parts = re.split(r" ?(?:<?-+>|--|[↔→]) ?| [-–—] ", text)
    if len(parts) != 2:
        parts = [
            quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+(?: \([^()]*\))?)', text)
        ]
    parts = [part for part in [*parts, brace.strip() + data] if part]
    return [cell._replace(column=column, text=part) for column, part in enumerate(parts)] or row


def _split_headings(sheet: Sheet, rows: list[Row], teacher: str) -> tuple[Row, list[Row]]:
    """Return the headings, if there are any, and the rows below them and below any title.

    A title or a heading shares no name with another line, so as a link it could not be reached.
    """
    uses = Counter(cell.text.casefold() for row in rows for cell in row[:2])
    uses[teacher.casefold()] += 1
    headings: Row = []
    for index, row in enumerate(rows[:-1]):
        if any(uses[cell.text.casefold()] > 1 for cell in row[:2]):
            return headings, rows[index:]
        is_heading = any(ENDS.fullmatch(cell.text) or is_name_heading(cell) for cell in row)
        is_pair = len(row) > 1 and row[0].text[:-1] == row[1].text[:-1] and row[0].text[0].isalpha()
        if not (len(row) == 1 or is_heading or is_pair or is_title(" ".join(c.text for c in row))):
            raise sheet.error(
                f"no other line has the names `{shown(row)}`, so the potato can never reach them."
                " If this is a title or a heading, start the line with #.",
                row,
            )
        headings = row
    return headings, rows[-1:]


def _check_further_columns(sheet: Sheet, rows: list[Row]) -> None:
    """Refuse a column beyond the two names, unless it never varies or only numbers the lines."""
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


def _is_weight(cell: Cell) -> bool:
    return cell.text.startswith("{") or exact_number(cell.text) is not None
