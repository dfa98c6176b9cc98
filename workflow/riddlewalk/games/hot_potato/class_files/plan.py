"""Read a seating plan: skip what is surely no student, and mark what may not be one."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from riddlewalk.config.spreadsheets.cells import (
    Cell,
    Row,
    Sheet,
    in_columns,
    in_rows,
    is_blank,
    is_set_off,
)
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.games.hot_potato.class_files.cell_text import (
    APART,
    FURNITURE,
    SIDE_LIST,
    WORDY,
    is_title,
    objection,
)
from riddlewalk.games.hot_potato.class_files.headings import name_headings, plan_headings
from riddlewalk.games.hot_potato.class_files.roles import present, teacher_first
from riddlewalk.wording import listed

MOST_CELLS = 60_000  # in a workbook's plan, counting dashes, labels and hidden cells
EMPTY_DESK = re.compile(r"\(.*\)|.*\(absent\)|absent|empty|spare", re.IGNORECASE)


def read_plan(file: File, teacher: str) -> list[Cell]:
    """Return the cells of the teacher, the students and the labels, with any doubts marked."""
    sheet = file.open(most=MOST_CELLS)
    cells = present(sheet.cells, teacher)
    labels = [cell for cell in cells if cell.is_bracketed]
    cells = [cell for cell in cells if not cell.is_bracketed]
    _check_is_plan(sheet, in_rows(cells))
    teachers = [cell for cell in cells if cell.text.casefold() == teacher.casefold()]
    if len(teachers) > 1:
        where = listed([cell.address for cell in teachers])
        raise sheet.error(f"`{teacher}` is in cells {where}. Keep one.")
    teacher_first([cell.text for cell in cells], teacher, str(sheet.path))  # there must be one
    students = [cell for cell in cells if cell not in teachers]
    # One word on every desk, such as `x`, stands for students without names.
    if len(students) == 1 or len({cell.text.casefold() for cell in students}) > 1:
        students = _students(sheet, students, teachers[0])
    sheet.note_skipped([*teachers, *students])
    return sorted([*students, *(cell._replace(doubt="") for cell in [*teachers, *labels])])


def _check_is_plan(sheet: Sheet, rows: list[Row]) -> None:
    if not sheet.is_divided and sum(" " in row[0].text for row in rows) > len(rows) / 2:
        raise sheet.error(
            "only spaces stand between its words, and names can have those too. Put a comma "
            "between desks, or after each name if this is one column of desks."
        )
    signs = [c for row in rows for c in row if re.fullmatch(r"TRUE|FALSE|\S+@\S+\.\S+", c.text)]
    below = [row for row in rows if not is_title(row[0].text)]
    if found := (below and name_headings(sheet, below, 0)) or (signs if len(signs) > 2 else []):
        raise sheet.error(
            f"is a list of the class and not a plan of the room, to judge by {found[0]}. Give it"
            " as `names` in place of `seating`."
        )


def _students(sheet: Sheet, cells: list[Cell], teacher: Cell) -> list[Cell]:
    """Return the cells without furniture, headings and titles, and with their doubts."""
    cells = [cell for cell in cells if not FURNITURE.fullmatch(cell.text)]
    headings, doubts = plan_headings(cells, teacher)
    cells = [
        cell._replace(doubt=cell.doubt or doubts.get(cell) or objection(cell.text))
        for cell in cells
        if cell not in headings
    ]
    titles = set(_titles(cells, teacher))
    cells = [cell for cell in cells if cell not in titles]
    # An empty or ignored desk still keeps its neighbours company.
    empty = [cell for cell in sheet.cells if EMPTY_DESK.fullmatch(cell.text)]
    ignored = [cell for cell in sheet.blanks if not is_blank(cell)]
    apart = _apart([teacher, *cells, *ignored], [*empty, *sheet.blanks], teacher)
    return [c._replace(doubt=c.doubt or APART) if c in apart else c for c in cells]


def _titles(cells: list[Cell], teacher: Cell) -> Iterator[Cell]:
    """Yield the titles that are set off above the desks by an empty row, or merged across them."""
    desks = [teacher, *(cell for cell in cells if not cell.doubt)]
    top, left = min(cell.row for cell in desks), min(cell.column for cell in desks)
    right = max(cell.column + cell.width for cell in desks)
    filled = {cell.row + down for cell in cells for down in range(cell.height)}
    gap = next((row for row in reversed(range(top)) if row not in filled), -1)
    for cell in cells:
        is_across = cell.width > 1 and cell.column <= left < right <= cell.column + cell.width
        is_above = cell.row < gap and not cell.text.isalpha()  # a lone word is always in doubt
        if (is_above or (is_across and cell.row < top)) and is_title(cell.text):
            yield cell


def _apart(cells: list[Cell], empty: list[Cell], teacher: Cell) -> set[Cell]:
    """Return the cells that do not lie among the others, by peeling lines off the plan's edges."""
    used = {cell.row for cell in cells}
    rows = in_rows(sorted({*cells, *(cell for cell in empty if cell.row in used)}))
    apart: set[Cell] = set()
    while len(rows) > 1 and teacher not in rows[0] and _is_above(rows[0], rows[1:], teacher):
        apart.update(rows.pop(0))
    while len(rows) > 1 and _is_aside(rows[-1], rows[:-1], _ends_after_gap(rows)):
        apart.update(rows.pop())
    columns = list(in_columns(cell for row in rows for cell in row).values())
    for lines in (columns, columns[::-1]):
        while len(lines) > 1 and _is_aside(lines[-1], lines[:-1], _has_aisle(*lines[-2:])):
            apart.update(lines.pop())
    return apart


def _is_above(row: Row, below: list[Row], teacher: Cell) -> bool:
    """Whether a top row is one cell, a few behind the teacher, or set off with a title in it."""
    is_behind = below[0] == [teacher] and 2 * len(row) < sum(map(len, below))
    has_title = (
        is_set_off(row, below[0]) and len(row) < 4 and any(cell.doubt == WORDY for cell in row)
    )
    return (len(row) == 1 or is_behind or has_title) and any(len(each) > 1 for each in below)


def _is_aside(line: Row, others: list[Row], has_gap: bool) -> bool:
    """Whether an outer line is headed like `Notes`, or lies beyond a gap and is lone or wordy."""
    is_lone = len(line) == 1 and sum(len(each) - 1 for each in others) > 1
    is_wordy = 2 * sum(cell.doubt == WORDY for cell in line) >= len(line)
    is_list = line[0].text.casefold() == "absent"
    return bool(SIDE_LIST.fullmatch(line[0].text)) or (has_gap and (is_lone or is_wordy or is_list))


def _ends_after_gap(rows: list[Row]) -> bool:
    """Whether an empty row lies above the last row, or above the lone cells that end the plan."""
    lone = len(list(takewhile(lambda row: len(row) == 1, reversed(rows))))
    return any(is_set_off(*pair) for pair in pairwise(rows[-max(lone, 1) - 1 :]))


def _has_aisle(*pair: Row) -> bool:
    left, right = sorted(pair, key=lambda column: column[0].column)
    return right[0].column > max(cell.column + cell.width for cell in left)
