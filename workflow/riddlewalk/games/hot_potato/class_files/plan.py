"""Read a seating plan: skip what is surely no student, and mark what may not be one."""

import re
from collections.abc import Iterator

from riddlewalk.config.spreadsheets.cells import Cell, Row, Sheet, in_rows
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.games.hot_potato.class_files.cell_text import FURNITURE, WORDY, is_title, objection
from riddlewalk.games.hot_potato.class_files.headings import name_headings, plan_headings
from riddlewalk.games.hot_potato.class_files.roles import present, teacher_first
from riddlewalk.wording import listed

MOST_CELLS = 60_000  # in a workbook's plan, counting dashes, labels and hidden cells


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
    empty_desks = [
        cell
        for cell in [*sheet.cells, *sheet.blanks]
        if re.fullmatch(r"\(.*\)|.*\(absent\)|absent|empty|spare|[-–—]", cell.text, re.IGNORECASE)
    ]
    apart = set(_apart(cells, teacher, empty_desks))
    return [
        cell._replace(doubt="lies apart from the other desks")
        if cell in apart and not cell.doubt
        else cell
        for cell in cells
    ]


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


def _apart(cells: list[Cell], teacher: Cell, empty_desks: list[Cell]) -> Iterator[Cell]:
    """Yield the cells that do not lie among the others, though each could be a name.

    They are a lone top row; a short top row behind the teacher; and an outermost row or column
    beyond an empty one, if it holds a lone cell or starts with a label such as `Helpers`.
    """
    rows = in_rows(sorted([teacher, *cells]))
    empty_rows = {cell.row for cell in empty_desks}
    is_lone = len(rows[0]) == 1 and rows[0][0].row not in empty_rows
    is_behind = rows[1:2] == [[teacher]] and 3 * len(rows[0]) <= len(cells)
    if (is_lone or is_behind) and any(len(row) > 1 for row in rows[1:]):
        yield from rows[0]
    room = sorted([teacher, *cells, *empty_desks])
    sideways = {cell._replace(row=cell.column, height=cell.width): cell for cell in room}
    for view in ({cell: cell for cell in room}, sideways):
        lines = in_rows(sorted(view))
        if sum(len(line) for line in lines) - len(lines) < 2:
            continue  # with about one desk to each line, a lone one is nothing special
        ends = [max(cell.row + cell.height for cell in line) for line in lines]
        outer = [lines[0]] if len(lines) > 1 and lines[1][0].row > ends[0] else []
        outer += [lines[-1]] if len(lines) > 1 and lines[-1][0].row > max(ends[:-1]) else []
        for line in ([view[cell] for cell in each] for each in outer):
            first = min(line)
            if len(line) == 1 or first.doubt == WORDY or first.text.casefold() == "absent":
                yield from line
