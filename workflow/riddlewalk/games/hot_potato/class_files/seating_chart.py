"""A seating plan: the room seen from above, a cell a desk."""

from typing import Any, NamedTuple, Self

from riddlewalk.config.spreadsheets.cells import LONGEST_NAME, Cell, in_rows
from riddlewalk.games.hot_potato.class_files.roles import MOST_STUDENTS
from riddlewalk.games.hot_potato.rules import Pairs
from riddlewalk.wording import shortened

MOST_LABELS = 1000
MOST_COVERED = 100_000  # cells under all the desks, when some are merged


class Chart(NamedTuple):
    desks: tuple[Cell, ...]
    labels: tuple[Cell, ...] = ()  # such as a door. Their text is without its brackets
    links: Pairs = ()  # if they have been worked out already

    @classmethod
    def of(cls, cells: list[Cell]) -> Self:
        """Take each cell as a desk, or as a label if it is in square brackets."""
        desks = [cell for cell in cells if not cell.is_bracketed]
        labels = [
            cell._replace(text=shortened(cell.text[1:-1].strip(), LONGEST_NAME))
            for cell in cells
            if cell.is_bracketed and cell.text[0] == "[" and cell.text[1:-1].strip()
        ]
        return cls(tuple(desks), tuple(labels)).checked()

    def checked(self) -> Self:
        """Return the plan, or raise a ValueError if it is past a limit."""
        if not self.desks:
            raise ValueError("It has no desks. Type a name into each")
        if len(self.desks) > MOST_STUDENTS + 1:
            raise ValueError(
                f"It has {len(self.desks):,} desks. The limit is {MOST_STUDENTS:,} students"
            )
        if long := [desk for desk in self.desks if len(desk.text) > LONGEST_NAME]:
            raise ValueError(f"{long[0]} is too long. A name has 1 to {LONGEST_NAME} characters")
        if len(self.labels) > MOST_LABELS:
            raise ValueError(f"Use up to {MOST_LABELS:,} labels in square brackets")
        if sum(desk.height * desk.width for desk in self.desks) > MOST_COVERED:
            raise ValueError(f"Its merged desks are too large. Use up to {MOST_COVERED:,} cells")
        return self

    def in_corner(self) -> Self:
        """Return the plan, moved to start in the first row and the first column."""
        top = min(cell.row for cell in self.desks + self.labels)
        left = min(cell.column for cell in self.desks + self.labels)

        def moved(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
            return tuple(
                Cell(c.row - top, c.column - left, c.text, c.height, c.width) for c in cells
            )

        return self._replace(desks=moved(self.desks), labels=moved(self.labels))

    @property
    def cells(self) -> list[Cell]:
        """The desks and the labels, as they would be typed."""
        labels = (label._replace(text=f"[{label.text}]") for label in self.labels)
        return sorted([*self.desks, *labels])

    def as_setting(self) -> dict[str, Any]:
        """Return a value of `seating`: in rows, or cell by cell if rows would be mostly empty."""
        cells = self.in_corner().cells
        setting: dict[str, Any] = {"cells": {cell.address: cell.text for cell in cells}}
        lengths = {row[0].row: row[-1].column + 1 for row in in_rows(cells)}
        if sum(lengths.values()) + cells[-1].row <= 4 * len(cells) + 100:
            rows = [[""] * lengths.get(row, 0) for row in range(cells[-1].row + 1)]
            for cell in cells:
                rows[cell.row][cell.column] = cell.text
            setting = {"rows": rows}
        ranges = [cell.span for cell in cells if cell.height * cell.width > 1]
        return setting | {"merged": ranges} if ranges else setting
