"""Read a seating plan: skip what is surely no student, and mark what may not be one."""

import re
from collections import Counter

from riddlewalk.config.spreadsheets.cells import Cell, Row, Sheet, in_blocks, in_columns, in_rows
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.errors import refused_in
from riddlewalk.games.hot_potato.class_files import cell_text, headings
from riddlewalk.games.hot_potato.class_files.cell_text import APART, FURNITURE, SIDE_LIST, WORDY
from riddlewalk.games.hot_potato.class_files.roles import present, seat_order
from riddlewalk.wording import listed

MOST_CELLS = 60_000  # in a workbook's plan, counting dashes, labels and hidden cells
ROWS, COLUMNS = 0, 1  # the two axes
EMPTY_DESK = re.compile(r"\(.*\)|.*\(absent\)|absent|empty|spare", re.IGNORECASE)


def read_plan(file: File, teacher: str) -> list[Cell]:
    """Return the cells of the teacher, the students and the labels, with any doubts marked."""
    sheet = file.open(most=MOST_CELLS)
    cells = present(sheet.cells, teacher)
    labels = [cell for cell in cells if cell.is_bracketed]
    cells = [cell for cell in cells if not cell.is_bracketed]
    _check_is_plan(sheet, in_rows(cells))
    teachers = [cell for cell in cells if cell.folded == teacher.casefold()]
    if len(teachers) > 1:
        where = listed([cell.address for cell in teachers])
        raise sheet.error(f"`{teacher}` is in cells {where}. Keep one.")
    with refused_in(sheet.path):
        seat_order([cell.text for cell in cells], teacher)  # there must be a teacher
    students = [cell for cell in cells if cell not in teachers]
    # One word on every desk, such as `x`, stands for students without names.
    if len(students) == 1 or len({cell.folded for cell in students}) > 1:
        students = _students(sheet, students, teachers[0])
    sheet.note_skipped([teachers, students])
    return sorted([*students, *(cell._replace(doubt="") for cell in [*teachers, *labels])])


def _check_is_plan(sheet: Sheet, rows: list[Row]) -> None:
    is_bare = all(row[0].row in sheet.bare_lines for row in rows)
    if is_bare and sum(" " in row[0].text for row in rows) > len(rows) / 2:
        raise sheet.error(
            "only spaces stand between its words, and names can have those too. Put a comma "
            "between desks, or after each name if this is one column of desks."
        )
    signs = [c for row in rows for c in row if re.fullmatch(r"TRUE|FALSE|\S+@\S+\.\S+", c.text)]
    below = [row for row in rows if not cell_text.is_title(row[0].text)]
    found = below and headings.name_headings(sheet, below, 0)
    if found := found or (signs if len(signs) > 2 else []):
        raise sheet.error(
            f"is a list of the class and not a plan of the room, to judge by {found[0]}. Give it"
            " as `names` in place of `seating`."
        )


def _students(sheet: Sheet, cells: list[Cell], teacher: Cell) -> list[Cell]:
    """Return the cells without furniture, headings and titles, and with their doubts."""
    cells = [cell for cell in cells if not FURNITURE.fullmatch(cell.text)]
    numbering, doubts = headings.plan_headings(cells, teacher)
    cells = [
        cell._replace(doubt=cell.doubt or doubts.get(cell) or cell_text.objection(cell.text))
        for cell in cells
        if cell not in numbering
    ]
    cells = headings.without_titles(cells, [teacher, *(c for c in cells if not c.doubt)])
    # An empty or ignored desk still keeps its neighbours company, and `Absent` may head a list.
    used = {cell.row for cell in [teacher, *cells, *(c for c in sheet.blanks if not c.is_blank)]}
    empty = [*sheet.blanks, *(cell for cell in sheet.cells if EMPTY_DESK.fullmatch(cell.text))]
    empty = [cell for cell in empty if cell.row in used or cell.folded == "absent"]
    among = _among_the_others(sorted({teacher, *cells, *empty}), teacher)
    return [cell if cell in among else cell._replace(doubt=cell.doubt or APART) for cell in cells]


def _among_the_others(cells: list[Cell], teacher: Cell) -> set[Cell]:
    """Return the cells that are left when anything like a note is peeled off the plan's edges."""
    rows = in_rows(cells)
    while len(rows) > 1 and teacher not in rows[0] and _is_above(rows[0], rows[1:], teacher):
        rows.pop(0)
    cells = [cell for row in rows for cell in row]
    uses = Counter(cell.folded for cell in cells)
    for axis, edge in (ROWS, -1), (COLUMNS, 0), (COLUMNS, -1):
        blocks = in_blocks(cells, axis)
        # If most lines hold one desk, as in a single file, a lone desk is nothing odd.
        has_pairs = len(cells) - len({cell[axis] for cell in cells}) > 1
        while teacher not in blocks[edge] and _is_aside(blocks[edge], axis, has_pairs, uses):
            blocks.pop(edge)
        cells = sorted(cell for block in blocks for cell in block)
    columns = list(in_columns(cells).values())
    edges = [in_rows(cells)[-1], columns[0], columns[-1]]
    lists = [line for line in edges if SIDE_LIST.fullmatch(line[0].text) and line[0].doubt]
    return set(cells).difference(*lists)


def _is_above(row: Row, below: list[Row], teacher: Cell) -> bool:
    """Whether a top row is one cell, a few behind the teacher, or set off with a title in it."""
    is_behind = below[0] == [teacher] and 2 * len(row) < sum(map(len, below))
    is_set_off = len(in_blocks(row + below[0])) > 1
    has_title = is_set_off and len(row) < 4 and any(cell.doubt == WORDY for cell in row)
    return (len(row) == 1 or is_behind or has_title) and any(len(each) > 1 for each in below)


def _is_aside(block: list[Cell], axis: int, has_pairs: bool, uses: Counter[str]) -> bool:
    """Whether a block beyond a gap repeats other names, or is a lone, wordy or headed line."""
    first, *rest = block
    is_lone = len(in_columns(block) if axis == ROWS else block) == 1 and has_pairs
    is_wordy = 2 * sum(cell.doubt == WORDY for cell in block) >= len(block)
    is_line = len(in_rows(rest)) <= 1 or len(in_columns(block)) == 1
    is_repeated = bool(rest) and all(uses[cell.folded] > 1 for cell in block)
    return is_repeated or (
        is_line and (is_lone or is_wordy or bool(SIDE_LIST.fullmatch(first.text)))
    )
