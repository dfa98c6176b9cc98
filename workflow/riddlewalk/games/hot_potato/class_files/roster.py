"""A class list: a name a line, or a school's roster with a column of names among others."""

import re

from riddlewalk.config.spreadsheets.cells import (
    Row,
    Sheet,
    below_title,
    in_columns,
    in_rows,
    shown,
    skipped,
    without_comments,
)
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.class_files.headings import counts_up, name_headings
from riddlewalk.games.hot_potato.class_files.roles import around_brackets
from riddlewalk.wording import listed

MOST_ABOVE = 8  # lines above the headings
# Gradebooks put these in the column of names.
NOT_A_STUDENT = re.compile(
    r"points possible|max(imum)? points|(class )?(total|average)\b[\d :]*"
    r"|student, test|test student",
    re.IGNORECASE,
)


def read_names(file: File) -> tuple[str, ...]:
    sheet = file.open(comments=True)
    rows = _under_headings(sheet)
    if not rows:
        if file.path.suffix.lower() == ".txt":  # typed by hand, so `Oak, Red` is one name
            sheet = file.open(comments=True, whole_lines=True)
        rows = _without_headings(sheet)
    names = []
    cells = [row[0]._replace(text=" ".join(cell.text for cell in row)) for row in rows]
    for row, cell in zip(rows, around_brackets(cells), strict=True):
        if cell.is_bracketed or NOT_A_STUDENT.fullmatch(cell.text):
            skipped(sheet, row, "it is not a student")
        else:
            names.append(sheet.name(cell))
    return tuple(names)


def _under_headings(sheet: Sheet) -> list[Row]:
    """Each student's one or two cells, if some row heads a column as names."""
    # A lone # heads a column of numbers, and starts no comment.
    rows = without_comments(
        sheet, [row[1:] if row[0].text == "#" and len(row) > 1 else row for row in sheet.rows]
    )
    for index in range(min(MOST_ABOVE, len(rows) - 1)):
        if not (headings := name_headings(sheet, rows, index)):
            continue
        below = rows[index + 1 :]
        is_alone = len(rows[index]) == 1 and headings[0].column == below[0][0].column
        if is_alone and any(len(row) > 1 for row in below):
            continue  # one heading over several columns does not say which is meant
        if is_alone and len(below) > 1 and name_headings(sheet, rows, index + 1):
            continue  # `Students` over `Name` is a title
        for row in rows[:index]:
            skipped(sheet, row, "a title", warning=True)
        note(f"{sheet.path.name}: took the names below {listed(headings)}.", warning=False)
        if is_alone:
            return below
        picked = ([c for h in headings for c in row if c.column == h.column] for row in below)
        return [row for row in picked if row]
    return []


def _without_headings(sheet: Sheet) -> list[Row]:
    rows = below_title(sheet, without_comments(sheet, sheet.rows))
    if len(rows) == 1:  # a single row of names is as clear as a single column
        return [[cell] for cell in rows[0]]
    if len(rows[0]) == 1 and name_headings(sheet, rows, 0):
        skipped(sheet, rows.pop(0))
    cells = [cell for row in rows for cell in row]
    first = next(iter(in_columns(cells).values()))
    if all(len(row) > 1 for row in rows) and counts_up(first) and first[0].text[0].isdecimal():
        rows = in_rows(cell for cell in cells if cell.column != first[0].column)
    for row in rows:
        if len(row) > 1:
            raise sheet.error(
                f"has more than one name: `{shown(row)}`. Head the column of names `Name`, or two"
                " columns `First name` and `Last name`. Put quotes around a name with a comma. A"
                " plan of the room goes in `seating`.",
                row,
            )
    return rows
