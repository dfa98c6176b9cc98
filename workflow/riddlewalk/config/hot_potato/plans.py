"""A seating plan: the room seen from above, a cell a desk."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from pathlib import Path

import numpy as np

from riddlewalk.config.hot_potato.named import MOST_STUDENTS, Network
from riddlewalk.config.hot_potato.sheets import Cell, Sheet, read_sheet
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.rules.room import Pairs
from riddlewalk.wording import listed

NOT_A_NAME = re.compile(
    r":|\d[-/.]\d+[-/.]\d|\b(class(room)?|room|seating|plan|chart|period|grade|year|form|term|"
    r"(white|black)?board|door|windows?|aisle|front|back|empty|total|exported)\b",
    re.IGNORECASE,
)


def read_plan(path: Path, teacher: str, diagonals: bool) -> Network:
    sheet = read_sheet(path)
    if not sheet.is_divided and sum(" " in row[0].text for row in sheet.rows) > len(sheet.rows) / 2:
        raise sheet.error(
            "only spaces stand between its words, and names can have those too. Put a comma "
            "between desks, or after each name if this is one column of desks."
        )
    cells = [cell for row in _below_title(sheet, teacher) for cell in row]
    if len(cells) > MOST_STUDENTS + 1:
        raise sheet.error(f"has {len(cells):,} desks. The limit is {MOST_STUDENTS:,} students.")
    teachers = [cell.address for cell in cells if cell.text.casefold() == teacher.casefold()]
    if teachers[1:]:
        raise sheet.error(f"`{teacher}` is in cells {listed(teachers)}. Keep one.")
    if odd := [
        cell for cell in cells if NOT_A_NAME.search(cell.text) and cell.address not in teachers
    ]:
        note(f"{path}: seated {listed(odd, 4)}. Empty any cell that is not a student's desk.")
    top, left = cells[0].row, min(cell.column for cell in cells)
    desks = tuple((cell.row - top, cell.column - left) for cell in cells)
    return Network(tuple(map(sheet.name, cells)), _links(desks, diagonals), desks)


def _below_title(sheet: Sheet, teacher: str) -> list[list[Cell]]:
    """A title is skipped if an empty row sets it off. One that is not is never seated silently."""
    rows = sheet.rows
    is_numbered = sum(bool(re.search(r" \d", cell.text)) for row in rows for cell in row) > 3

    def is_wordy(cell: Cell) -> bool:
        has_number = not is_numbered and " " in cell.text and re.search(r"\d", cell.text)
        return bool(NOT_A_NAME.search(cell.text) or has_number or cell.text.count(" ") > 3)

    def lacks_teacher(row: list[Cell]) -> bool:
        return all(cell.text.casefold() != teacher.casefold() for cell in row)

    while (block := _first_block(rows)) and all(map(lacks_teacher, block)):
        # Below a title, a cell on its own is a student's unless it reads like more of the title.
        is_lone = rows is sheet.rows and len(block) <= 3 and not any(row[1:] for row in block)
        if not (is_lone or all(any(map(is_wordy, row)) and len(row) < 4 for row in block)):
            break
        cells = listed([cell for row in block for cell in row], 4)
        note(
            f"{sheet.path}: skipped {cells} as a title. If that is a desk, remove the empty row"
            " below it."
        )
        rows = rows[len(block) :]
    if rows is sheet.rows and lacks_teacher(rows[0]):
        if all(map(is_wordy, rows[0])):
            raise sheet.error(
                f"{rows[0][0]} could be a title or a student. If it is a title, put an empty row "
                "below it. If it is a student, put a title and an empty row above the plan."
            )
        lone = [row[0] for row in takewhile(lambda row: lacks_teacher(row) and not row[1:], rows)]
        if lone and any(row[1:] for row in rows):
            note(
                f"{sheet.path}: seated {listed(lone, 4)} as a student. If it is a title, put an"
                " empty row below it."
            )
    return rows


def _first_block(rows: list[list[Cell]]) -> list[list[Cell]]:
    """The rows above the first empty one, if there are more below it."""
    gaps = (count for count, (a, b) in enumerate(pairwise(rows), 1) if b[0].row > a[0].row + 1)
    return rows[: next(gaps, 0)]


def _links(desks: Sequence[tuple[int, int]], diagonals: bool) -> Pairs:
    """Each desk to the next in each direction, across any gap; a lonely one to the closest."""
    links = []
    for down, across in [(0, 1), (1, 0), *([(1, 1), (1, -1)] if diagonals else [])]:
        last: dict[int, int] = {}  # on each line in this direction
        for desk, (row, column) in enumerate(desks):
            line = row * across - column * down
            links += [(last[line], desk)] if line in last else []
            last[line] = desk
    return (*links, *_to_closest(desks, set(range(len(desks))).difference(*links)))


def _to_closest(desks: Sequence[tuple[int, int]], lonely: set[int]) -> Iterator[tuple[int, int]]:
    places = np.array(desks, float)
    for desk in sorted(lonely) if desks[1:] else ():
        apart = ((places - places[desk]) ** 2).sum(axis=1)
        apart[desk] = np.inf
        yield from ((desk, other) for other in np.flatnonzero(apart == apart.min()).tolist())
