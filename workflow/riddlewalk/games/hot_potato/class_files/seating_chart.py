"""A seating plan: the room seen from above, a cell a desk."""

from typing import Any, NamedTuple, Self

from riddlewalk.config.spreadsheets.cells import LONGEST_NAME, Cell, in_rows
from riddlewalk.games.hot_potato.class_files.roles import MOST_STUDENTS
from riddlewalk.games.hot_potato.rules import Pairs

MOST_LABELS = 1000
MOST_COVERED = 100_000  # cells under all the desks, when some are merged


class Chart(NamedTuple):
    """A plan's cells as they would be typed. One in square brackets, such as [Door], is a label."""

    cells: tuple[Cell, ...]
    links: Pairs = ()  # between the desks, if they have been worked out already

    @property
    def desks(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if not cell.is_bracketed)

    @property
    def labels(self) -> tuple[Cell, ...]:
        bracketed = (cell for cell in self.cells if cell.is_bracketed)
        return tuple(cell for cell in bracketed if cell.text[0] == "[" and cell.text.strip("[ ]"))

    def checked(self) -> Self:
        """Return the plan, or raise a ValueError if it is past a limit."""
        if not 1 <= len(desks := self.desks) <= MOST_STUDENTS + 1:
            raise ValueError(f"It has {len(desks):,} desks. Use 1 to {MOST_STUDENTS:,} students")
        if long := [desk for desk in desks if len(desk.text) > LONGEST_NAME]:
            raise ValueError(f"{long[0]} is too long. A name has 1 to {LONGEST_NAME} characters")
        if len(self.labels) > MOST_LABELS:
            raise ValueError(f"Use up to {MOST_LABELS:,} labels in square brackets")
        if sum(desk.height * desk.width for desk in desks) > MOST_COVERED:
            raise ValueError(f"Its merged desks are too large. Use up to {MOST_COVERED:,} cells")
        return self

    def in_corner(self) -> Self:
        """Return the desks and labels, moved to start in the first row and the first column."""
        cells = self.desks + self.labels
        top, left = min(cell.row for cell in cells), min(cell.column for cell in cells)
        moved = (Cell(c.row - top, c.column - left, c.text, c.height, c.width) for c in cells)
        return self._replace(cells=tuple(moved))

    def as_setting(self) -> dict[str, Any]:
        """Return a value of `seating`: in rows, or cell by cell if rows would be mostly empty."""
        cells = sorted(self.in_corner().cells)
        setting: dict[str, Any] = {"cells": {cell.address: cell.text for cell in cells}}
        lengths = {row[0].row: row[-1].column + 1 for row in in_rows(cells)}
        if sum(lengths.values()) + cells[-1].row <= 4 * len(cells) + 100:
            rows = [[""] * lengths.get(row, 0) for row in range(cells[-1].row + 1)]
            for cell in cells:
                rows[cell.row][cell.column] = cell.text
            setting = {"rows": rows}
        ranges = [cell.span for cell in cells if cell.height * cell.width > 1]
        return setting | {"merged": ranges} if ranges else setting
