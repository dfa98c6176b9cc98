"""People and their links: from pairs of names, a graph, or a file with two names a line."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from riddlewalk.config.spreadsheets.cells import LONGEST_NAME, Row, Sheet, in_columns, shown
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.config.spreadsheets.tables import headed, headings_and_records, read_table
from riddlewalk.config.values import exact_number
from riddlewalk.errors import RiddlewalkError
from riddlewalk.games.hot_potato.class_files import roles
from riddlewalk.games.hot_potato.class_files.cell_text import is_title
from riddlewalk.games.hot_potato.class_files.headings import counts_up, is_name_heading
from riddlewalk.games.hot_potato.rules import Pairs

ENDS = "from|to|source|target|src|dst"  # headings of the two columns of names


class Network(NamedTuple):
    """People in order of first appearance, and links between their places in that order."""

    names: tuple[str, ...]
    links: Pairs

    @classmethod
    def of(cls, pairs: Sequence[Sequence[str]]) -> "Network":
        """Link pairs of names. A name is one person in any case, and keeps its first spelling."""
        people: dict[str, tuple[int, str]] = {}
        for name in (name for pair in pairs for name in pair):
            people.setdefault(name.casefold(), (len(people), name))
        links = ((people[a.casefold()][0], people[b.casefold()][0]) for a, b in pairs)
        return cls(tuple(name for _, name in people.values()), tuple(links))

    def without_brackets(self, teacher: str) -> "Network":
        """Remove text in round brackets. A place in a grid, such as `(0, 1)`, is a name."""
        typed: dict[str, str] = {}
        names = []
        for name in roles.with_plain_teacher(self.names, teacher):
            plain = name if re.fullmatch(r"[-\d(), ]+", name) else roles.without_brackets(name)
            is_shared = typed.setdefault(plain.casefold(), name) != name
            if not plain or is_shared or roles.may_be_absent(name):
                raise RiddlewalkError(
                    f"links: round brackets are private, so `{name}` is unclear. Tell namesakes"
                    " apart by a letter, as in `Ash (A)`, and give those who are away in `absent`."
                )
            names.append(plain)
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
    """Read two names a line, from the columns headed `from` and `to` or else from the first two."""
    sheet = read_table(file, _words)
    if sheet.rows[0][0].text.startswith("%%MatrixMarket"):
        raise sheet.error("is a Matrix Market file. Delete the lines above its first link.")
    # A title or a heading shares no name with another line.
    uses = Counter([teacher.casefold(), *(cell.folded for row in sheet.rows for cell in row[:2])])

    def is_known(row: Row) -> bool:
        return any(uses[cell.folded] > 1 for cell in row[:2])

    def is_link(row: Row) -> bool:
        text = " ".join(cell.text for cell in row)
        # A lone cell with a name in it may be a link whose comma was forgotten.
        has_name = any(f" {n} " in f" {row[0].folded} " for n in uses if n != row[0].folded)
        return is_known(row) or ((len(row) > 1 or has_name) and not is_title(text))

    headings, rows = headings_and_records(
        sheet, lambda row: _is_heading(row) and not is_known(row), is_link
    )
    if len(ends := headed(headings, ENDS)) == 2:
        rows = [sorted(row, key=lambda cell: cell.column not in ends) for row in rows]
    for row in rows:
        names = {c.folded for c in row[:2] if len(ends) != 2 or c.column in ends}
        # If only spaces divide a line, a third word may be a part of a name.
        is_unclear = len(rows) == 1 or row[0].row in sheet.bare_lines
        has_words = any(c.text[0] != "{" and exact_number(c.text) is None for c in row[2:])
        if len(names) < 2 or (is_unclear and has_words) or max(map(len, names)) > LONGEST_NAME:
            raise sheet.error(
                f"`{shown(row)}` is not two different names of up to {LONGEST_NAME} characters. If"
                " a name has a space, put a comma between them. Start any other line with #.",
                row,
            )
    _check_further_columns(sheet, rows)
    return Network.of([[cell.text for cell in row[:2]] for row in rows])


def _words(line: str) -> list[str]:
    """Split a line at a dash or an arrow, or else at its spaces. networkx ends it with {...}."""
    text, brace, data = line.removesuffix(" {}").partition(" {")
    parts = re.split(r" ?(?:<?-+>|--|[↔→]) ?| [-–—] ", text)
    if len(parts) != 2:
        parts = [word.strip('"') for word in re.findall(r'"[^"]+"|\S+(?: \([^()]*\))?', text)]
    return [*parts, brace.strip() + data]


def _is_heading(row: Row) -> bool:
    """Whether a row has a word such as `from` or `Name`, or a pair such as `id1` and `id2`."""
    is_pair = len(row) > 1 and row[0].text[:-1] == row[1].text[:-1] and row[0].text[0].isalpha()
    return is_pair or bool(headed(row, ENDS)) or any(map(is_name_heading, row))


def _check_further_columns(sheet: Sheet, rows: list[Row]) -> None:
    """Refuse a column beyond the two names, unless it never varies or only numbers the lines."""
    last = max(cell.column for row in rows for cell in row)
    for column, cells in in_columns(cell for row in rows for cell in row[2:]).items():
        values = [exact_number(cell.text) or cell.text for cell in cells]
        is_constant = len(set(values)) == 1 and (len(cells) == len(rows) or values[0] == 1)
        # Weights may count up too, but they come last and do not start from 0.
        is_index = counts_up(cells) and (values[0] == "0" or column < last)
        if not (is_constant or is_index or column < rows[0][0].column):
            odd = next((c for c, v in zip(cells, values, strict=True) if v != values[0]), cells[0])
            raise sheet.error(
                f"has `{shown([odd])}` in column {column + 1}, which differs from line to line."
                " Give just two names: weights cannot be used, as the holder chooses evenly.",
                [odd],
            )
