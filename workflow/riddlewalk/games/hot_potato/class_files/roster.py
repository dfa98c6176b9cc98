"""Read a class list: a name a line, or a school's roster with a column of names among others."""

import re

from riddlewalk.config.spreadsheets.cells import Cell, Row, Sheet, in_blocks, in_columns, in_rows
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.games.hot_potato.class_files import cell_text, headings
from riddlewalk.games.hot_potato.class_files.cell_text import APART, WORDY, is_title, objection
from riddlewalk.games.hot_potato.class_files.headings import is_name_heading, name_headings
from riddlewalk.games.hot_potato.class_files.roles import present

MOST_ABOVE = 8  # lines above the headings
# Gradebooks put these in the column of names.
NOT_A_STUDENT = re.compile(
    r"points possible|max(imum)? points|(class )?(total|average)\b[\d :]*"
    r"|student, test|test student",
    re.IGNORECASE,
)
# `4B`, `Table 1` or `x` is a student only in a class whose students have numbers.
CODE = re.compile(rf"x|(?i:[1-9]\d? ?[^\W\d]|(19|20)\d\d|{cell_text.PLACE.pattern})")
# A column's heading and a student's cell in it, joined by `: `, that say that the student is away.
AWAY = re.compile(
    r".*: \(?(absen(t|ce)\b.*|abs|away|ill|(off )?sick|withdrawn|inactive|transferred|dropped)\)?"
    r"|(absent\b.*|(away|left|withdrawn)\??): (?!(no?|false|0)$).+"
    r"|(present|here|attending|active|enrolled)\b.*: (no?|false|0|)"
    r"|.*(status|attendance): (a|no?|not .*|left.*|moved.*|off|out|gone|excused)",
    re.IGNORECASE,
)


def read_names(file: File, teacher: str) -> list[Cell]:
    """Return a cell for each name, with any doubts marked."""
    sheet = file.open(comments=True).without_comments()
    if not (cells := _under_headings(sheet)):
        if file.path.suffix.lower() == ".txt":  # typed by hand, so `Oak, Red` is one name
            sheet = file.open(comments=True, whole_lines=True).without_comments()
        names = [cell for cell in sheet.cells if not objection(cell.text)]
        cells = headings.without_titles(sheet.cells, names)
        cells = cells if len(in_rows(cells)) == 1 else _one_column(sheet, [], in_rows(cells))
    cells = [
        cell
        for cell in present(cells, teacher)
        if not (cell.is_bracketed or cell_text.FURNITURE.fullmatch(cell.text))
        and not NOT_A_STUDENT.fullmatch(cell.text)
    ]
    lines = {cell.row for cell in cells}
    is_one_line = len(lines) == 1 < len(cells)
    sheet.note_skipped([cells] if is_one_line else [r for r in sheet.rows if r[0].row in lines])
    is_numbered = 2 * sum(bool(re.search(r"\d", cell.text)) for cell in cells) > len(cells)
    # One word above a list of full names, such as `Robins`, may be what the class is called.
    has_full_names = len(cells) > 3 and all(" " in cell.text for cell in cells[1:])

    def doubt(cell: Cell) -> str:
        is_label = is_name_heading(cell) or (CODE.fullmatch(cell.text) and not is_numbered)
        is_label = is_label or (has_full_names and " " not in cell.text)
        return cell.doubt or (WORDY if is_label else objection(cell.text))

    return [c._replace(doubt="" if c.folded == teacher.casefold() else doubt(c)) for c in cells]


def _under_headings(sheet: Sheet) -> list[Cell]:
    """Return the names in the column that is headed as theirs, if there is one."""
    rows = sheet.rows
    for index in range(min(MOST_ABOVE, len(rows) - 1)):
        if not (found := name_headings(sheet, rows, index)):
            continue
        below = rows[index + 1 :]
        if len(rows[index]) == 1 and found[0].column == below[0][0].column:
            if len(below) > 1 and name_headings(sheet, rows, index + 1):
                continue  # `Students` over `Name` is a title
            above = [row[0] for row in rows[:index] if not is_name_heading(row[0])]
            strays = [c._replace(doubt=APART) for c in above if not is_title(c.text)]
            if len(strays) > 1:
                continue  # a heading among the names
            return strays + _one_column(sheet, rows[index], below)
        picked = ([c for h in found for c in row if c.column == h.column] for row in below)
        return _one_column(sheet, rows[index], [[_joined(row)] for row in picked if row])
    return []


def _joined(parts: Row) -> Cell:
    """Return one cell for a first and a last name, which spans the two."""
    left, right = min(parts), max(parts)
    text = " ".join(cell.text for cell in parts)
    if any(map(is_name_heading, parts)):  # the headings again, over a second class
        left = left._replace(doubt=WORDY)
    width = right.place[1] - left.place[1] + 1
    return left._replace(text=text, width=width, doubt=left.doubt or right.doubt)


def _one_column(sheet: Sheet, top: Row, rows: list[Row]) -> list[Cell]:
    """Return the cells of the rows, which are under the headings `top` if there are any.

    A cell is in doubt if it is beside the names, beyond an empty row, or marked as absent.
    """
    cells = [cell for row in rows for cell in row if not cell.is_bracketed or cell is row[0]]
    columns = list(in_columns(cells).values())
    if len(columns) > 1 and headings.counts_up(columns[0]) and columns[0][0].text[0].isdecimal():
        cells = [cell for cell in cells if cell.column != columns[0][0].column]
    rows = in_rows(cells)
    if 2 * len(wide := [row for row in rows if len(row) > 1]) > len(rows):
        raise sheet.error(
            f"has more than one name, such as {wide[0][1]}. Head the column of names `Name`, or two"
            " columns `First name` and `Last name`. Put quotes around a name with a comma. A"
            " plan of the room goes in `seating`.",
            wide[0],
        )
    usual = max(in_columns(cells).values(), key=len, default=cells)
    beside = {cell for row in wide for cell in row} - set(usual)
    set_off, away = _set_off(sheet, usual), _marked_away(sheet, top)
    doubts = {cell: APART for cell in cells if cell in beside or cell.row in set_off}
    doubts |= {cell: "may be absent, to judge by its row" for cell in usual if cell.row in away}
    return [cell._replace(doubt=cell.doubt or doubts.get(cell, "")) for cell in cells]


def _set_off(sheet: Sheet, cells: list[Cell]) -> set[int]:
    """Return the rows that an empty row parts from a run of at least twice as many names.

    So a list may be double-spaced, or come in groups of about one size.
    """
    names = {cell.row for cell in cells if not objection(cell.text)}
    runs = [{cell.row for cell in block} for block in in_blocks(sheet.cells + sheet.blanks)]
    longest = max(len(run & names) for run in runs)
    return {row for run in runs if 2 * len(run) <= longest for row in run}


def _marked_away(sheet: Sheet, top: Row) -> set[int]:
    """Return the rows in which a column, such as `Status` or `Present`, marks an absence."""
    above, lines = {cell.column: cell.text for cell in top}, [row[0].row for row in sheet.rows]
    away: set[int] = set()
    for column, cells in in_columns(set(sheet.cells).difference(top)).items():
        heading, texts = above.get(column, ""), {cell.row: cell.text for cell in cells}
        away.update(row for row in lines if AWAY.fullmatch(f"{heading}: {texts.get(row, '')}"))
    return away
