"""A seating plan: the room seen from above, a cell a desk."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import Any, NamedTuple, Self

from riddlewalk.config.spreadsheets.cells import (
    LONGEST_NAME,
    Cell,
    Row,
    Sheet,
    address,
    in_rows,
    is_set_off,
)
from riddlewalk.config.spreadsheets.files import File
from riddlewalk.errors import note
from riddlewalk.games.hot_potato.class_files.headings import PLACE, name_headings, plan_headings
from riddlewalk.games.hot_potato.class_files.links import MOST_STUDENTS
from riddlewalk.games.hot_potato.class_files.roles import (
    around_brackets,
    teacher_in,
    with_plain_teacher,
)
from riddlewalk.games.hot_potato.rules import Pairs
from riddlewalk.wording import listed, shortened

MOST_CELLS = 60_000  # in a workbook's plan, counting dashes, labels and hidden cells
MOST_LABELS = 1000
MOST_COVERED = 100_000  # cells under all the desks, when some are merged
NOT_A_NAME = re.compile(
    r":|\d[-/.]\d+[-/.]\d|\b(class(room)?|room|seating|plan|chart|period|grade|year|form|term|"
    r"(white|black)?board|door|windows?|aisle|front|back|empty|total|exported|s desk)\b",
    re.IGNORECASE,
)


class Chart(NamedTuple):
    desks: tuple[Cell, ...]
    labels: tuple[Cell, ...] = ()  # such as a door. Their text is without its brackets
    links: Pairs = ()  # if they have been worked out already

    @classmethod
    def of(cls, cells: list[Cell]) -> Self:
        desks = [cell for cell in cells if not cell.is_bracketed]
        labels = [
            cell._replace(text=shortened(cell.text[1:-1].strip(), LONGEST_NAME))
            for cell in cells
            if cell.is_bracketed and cell.text[0] == "[" and cell.text[1:-1].strip()
        ]
        return cls(tuple(desks), tuple(labels)).checked()

    def checked(self) -> Self:
        if not self.desks:
            raise ValueError("It has no desks. Type a name into each")
        if len(self.desks) > MOST_STUDENTS + 1:
            raise ValueError(
                f"It has {len(self.desks):,} desks. The limit is {MOST_STUDENTS:,} students"
            )
        if len(self.labels) > MOST_LABELS:
            raise ValueError(f"Use up to {MOST_LABELS:,} labels in square brackets")
        if sum(desk.height * desk.width for desk in self.desks) > MOST_COVERED:
            raise ValueError(f"Its merged desks are too large. Use up to {MOST_COVERED:,} cells")
        return self

    def in_corner(self) -> Self:
        """Moved to start in the first row and the first column."""
        top = min(cell.row for cell in self.desks + self.labels)
        left = min(cell.column for cell in self.desks + self.labels)

        def moved(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
            return tuple(
                Cell(c.row - top, c.column - left, c.text, c.height, c.width) for c in cells
            )

        return self._replace(desks=moved(self.desks), labels=moved(self.labels))

    def as_setting(self) -> dict[str, Any]:
        """A value of `seating`: in rows, or cell by cell if the rows would be mostly empty."""
        desks, labels, _ = self.in_corner()
        cells = sorted([*desks, *(label._replace(text=f"[{label.text}]") for label in labels)])
        setting: dict[str, Any] = {"cells": {cell.address: cell.text for cell in cells}}
        lengths = {row[0].row: row[-1].column + 1 for row in in_rows(cells)}
        if sum(lengths.values()) + cells[-1].row <= 4 * len(cells) + 100:
            rows = [[""] * lengths.get(row, 0) for row in range(cells[-1].row + 1)]
            for cell in cells:
                rows[cell.row][cell.column] = cell.text
            setting = {"rows": rows}
        ranges = [
            f"{cell.address}:{address(cell.row + cell.height - 1, cell.column + cell.width - 1)}"
            for cell in cells
            if cell.height * cell.width > 1
        ]
        return setting | {"merged": ranges} if ranges else setting


def read_chart(file: File, teacher: str) -> Chart:
    sheet = file.open(most=MOST_CELLS)
    cells = around_brackets([cell for row in sheet.rows for cell in row])
    texts = with_plain_teacher([cell.text for cell in cells], teacher)
    cells = [cell._replace(text=text) for cell, text in zip(cells, texts, strict=True)]
    bracketed = [cell for cell in cells if cell.is_bracketed]
    rows = in_rows(cell for cell in cells if not cell.is_bracketed)
    if not sheet.is_divided and sum(" " in row[0].text for row in rows) > len(rows) / 2:
        raise sheet.error(
            "only spaces stand between its words, and names can have those too. Put a comma "
            "between desks, or after each name if this is one column of desks."
        )
    if 0 < len(cells) - len(bracketed) <= 3 * MOST_STUDENTS:  # more are refused just below
        rows = _only_desks(sheet, rows, teacher)
    try:
        chart = Chart.of(sorted([*(cell for row in rows for cell in row), *bracketed]))
    except ValueError as error:
        raise sheet.error(f"{error}.") from None
    teachers = [cell for cell in chart.desks if sheet.name(cell).casefold() == teacher.casefold()]
    if len(teachers) > 1:
        raise sheet.error(
            f"`{teacher}` is in cells {listed([c.address for c in teachers])}. Keep one."
        )
    for cell in bracketed:
        if not teachers and teacher_in(cell.text[1:-1].strip(), teacher):
            raise sheet.error(f"{cell} counts as empty. Remove its brackets.")
    _note_odd_names(sheet, [cell for cell in chart.desks if cell not in teachers])
    return chart


def _only_desks(sheet: Sheet, rows: list[Row], teacher: str) -> list[Row]:
    """Without a title, and without the headings of rows and columns."""
    below = _below_title(sheet, rows, teacher)
    _refuse_list(sheet, below)
    if headings := plan_headings(below, teacher):
        note(f"{sheet.path.name}: skipped {listed(headings, 4)} as headings of rows or columns.")
        skipped = set(headings)
        desks = in_rows(cell for row in below for cell in row if cell not in skipped)
        if below is not rows:
            return desks
        rows, below = desks, _below_title(sheet, desks, teacher)  # headings set a title off too
    if below is rows:
        _question_top_row(sheet, rows, teacher)
    return below


def _refuse_list(sheet: Sheet, rows: list[Row]) -> None:
    cells = [cell for row in rows for cell in row]
    signs = [cell for cell in cells if re.fullmatch(r"TRUE|FALSE|\S+@\S+\.\S+", cell.text)]
    is_a_column = len(signs) > 1 and len(signs) < len(cells) - 1
    if found := name_headings(sheet, rows, 0) or (signs if is_a_column else []):
        raise sheet.error(
            f"is a list of the class and not a plan of the room, to judge by {found[0]}. Give it"
            " as `names` in place of `seating`."
        )


def _below_title(sheet: Sheet, rows: list[Row], teacher: str) -> list[Row]:
    """A title is a few lines that an empty row sets off, or that are merged across the plan."""
    whole, is_numbered = rows, _is_numbered(rows)
    while block := _banners(rows, teacher) or _first_block(rows):
        if not all(_lacks(teacher, row) for row in block):
            break
        # Below a title, a cell on its own is a student's unless it reads like more of the title.
        is_lone = rows is whole and len(block) <= 3 and all(len(row) == 1 for row in block)
        is_wordy = all(
            len(row) < 4
            and any(_is_wordy(cell, is_numbered) for cell in row)
            and not re.fullmatch(r"row \d+", row[0].text, re.IGNORECASE)
            for row in block
        )
        if not (is_lone or is_wordy):
            break
        cells = listed([cell for row in block for cell in row], 4)
        note(
            f"{sheet.path.name}: skipped {cells} as a title. If that is a desk, put a title and an"
            " empty row above it."
        )
        rows = rows[len(block) :]
    return rows


def _question_top_row(sheet: Sheet, rows: list[Row], teacher: str) -> None:
    """What may be a title, and is not set off, is never seated silently."""
    is_numbered = _is_numbered(rows)
    if _lacks(teacher, rows[0]) and all(_is_wordy(cell, is_numbered) for cell in rows[0]):
        raise sheet.error(
            f"{rows[0][0]} could be a title or a student. If it is a title or a label, put it in"
            " square brackets, or put an empty row below it. If it is a student, put a title and"
            " an empty row above the plan."
        )
    lone = [row[0] for row in takewhile(lambda row: _lacks(teacher, row) and len(row) == 1, rows)]
    if lone and any(len(row) > 1 for row in rows):
        note(
            f"{sheet.path.name}: seated {listed(lone, 4)} as a student. If it is a title, put an"
            " empty row below it."
        )


def _note_odd_names(sheet: Sheet, students: list[Cell]) -> None:
    uses = Counter(cell.text.casefold() for cell in students)
    places = sum(bool(PLACE.fullmatch(cell.text)) for cell in students)
    odd = [
        cell
        for cell in students
        if NOT_A_NAME.search(cell.text)
        or (uses[cell.text.casefold()] > 2 and len(uses) > 1)
        or (PLACE.fullmatch(cell.text) and places < len(students) / 2)
    ]
    if odd:
        note(
            f"{sheet.path.name}: seated {listed(odd, 4)}. Put square brackets around anything that"
            " is not a student, as in [Door]."
        )
    if joined := [cell for cell in students if re.fullmatch(r"\w*\d( \w*\d)+|.*\w;.+", cell.text)]:
        note(
            f"{sheet.path.name}: seated {listed(joined, 4)} as one student a cell. If there are"
            " several in a cell, give each a cell: a space does not divide them."
        )


def _banners(rows: list[Row], teacher: str) -> list[Row]:
    """The first few rows, if each is one cell that is merged across all the desks below."""
    merged = takewhile(lambda row: len(row) == 1 < row[0].width and _lacks(teacher, row), rows[:3])
    banners = list(merged)
    desks = [cell for row in rows[len(banners) :] for cell in row if not PLACE.fullmatch(cell.text)]
    if not banners or not desks:
        return []
    left, right = min(c.column for c in desks), max(c.column + c.width for c in desks)
    return list(
        takewhile(
            lambda row: row[0].column <= left < right <= row[0].column + row[0].width, banners
        )
    )


def _first_block(rows: list[Row]) -> list[Row]:
    """The rows above the first empty one, if there are more below it."""
    gaps = (count for count, (a, b) in enumerate(pairwise(rows), 1) if is_set_off(a, b))
    return rows[: next(gaps, 0)]


def _lacks(teacher: str, row: Row) -> bool:
    return all(cell.text.casefold() != teacher.casefold() for cell in row)


def _is_numbered(rows: list[Row]) -> bool:
    """Whether the students have numbers, so that a number is no sign of a title."""
    return sum(bool(re.search(r" \d", cell.text)) for row in rows for cell in row) > 3


def _is_wordy(cell: Cell, is_numbered: bool) -> bool:
    has_number = not is_numbered and " " in cell.text and re.search(r"\d", cell.text)
    return bool(NOT_A_NAME.search(cell.text) or has_number or cell.text.count(" ") > 3)
