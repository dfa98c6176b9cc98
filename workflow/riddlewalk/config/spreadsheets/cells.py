"""The filled cells of a spreadsheet or a text file, and the comments and title among its rows."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from riddlewalk.config.values import tidy
from riddlewalk.errors import RiddlewalkError, note
from riddlewalk.wording import shortened

LONGEST_NAME = 60
MOST_MERGED = 1_000_000  # cells under all of a sheet's merged ranges


class Cell(NamedTuple):
    row: int  # from 0, and not counting hidden ones
    column: int
    text: str
    height: int = 1  # more than 1 if it is merged
    width: int = 1
    true_place: tuple[int, int] | None = None  # its row and column when hidden ones are counted

    @property
    def address(self) -> str:
        return address(*self.true_place or (self.row, self.column))

    @property
    def line(self) -> int:
        return (self.true_place[0] if self.true_place else self.row) + 1

    @property
    def covered(self) -> Iterable[tuple[int, int]]:
        return product(
            range(self.row, self.row + self.height), range(self.column, self.column + self.width)
        )

    @property
    def is_bracketed(self) -> bool:
        """`(absent)` and `[Door]` are, but `(a) Ash (b)` is not."""
        return bool(re.fullmatch(r"\(([^()]|\([^()]*\))*\)|\[[^\[\]]*\]", self.text))

    def __str__(self) -> str:
        return f"`{shortened(self.text, 40)}` in cell {self.address}"


Row = list[Cell]


class Sheet(NamedTuple):
    path: Path
    rows: list[Row]  # only those with something in them
    is_divided: bool = True  # False for text without commas, semicolons or tabs

    def error(self, problem: str, row: Row | None = None) -> RiddlewalkError:
        where = f", line {row[0].line}" if row else ""
        return RiddlewalkError(f"{self.path}{where}: {problem}")

    def name(self, cell: Cell) -> str:
        if len(cell.text) > LONGEST_NAME:
            raise self.error(f"{cell} is too long for a name. Use up to {LONGEST_NAME} characters.")
        return cell.text


def address(row: int, column: int) -> str:
    """As a spreadsheet shows it: C3."""
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def block(addresses: str) -> Cell:
    """The empty cell that `C3` or `C3:D4` stands for."""
    corners = []
    for corner in addresses.upper().split(":", 1):
        if not (found := re.fullmatch(r"([A-Z]{1,6})([1-9]\d{0,7})", corner.strip())):
            raise ValueError("Write a cell as C3, and merged cells as C3:D4")
        column = sum((ord(c) - ord("A") + 1) * 26**n for n, c in enumerate(found[1][::-1]))
        corners.append((int(found[2]) - 1, column - 1))
    rows, columns = zip(*corners, strict=True)
    top, left = min(rows), min(columns)
    return Cell(top, left, "", max(rows) - top + 1, max(columns) - left + 1)


def merged(cells: Iterable[Cell], blocks: Sequence[Cell]) -> list[Cell]:
    """Each block shows its top left cell, and hides the others."""
    if sum(each.height * each.width for each in blocks) > MOST_MERGED:
        raise ValueError(f"Merge no more than {MOST_MERGED:,} cells in all")
    over = {place: each for each in blocks for place in each.covered}
    shown = []
    for cell in cells:
        if not (each := over.get((cell.row, cell.column))):
            shown.append(cell)
        elif (each.row, each.column) == (cell.row, cell.column):
            shown.append(each._replace(text=cell.text))
    return shown


def filled(cells: Iterable[Cell]) -> list[Cell]:
    """With tidy text. A cell with only a dash is empty."""
    tidied = (cell._replace(text=tidy(cell.text[:1000])) for cell in cells)
    return [cell for cell in tidied if cell.text.strip("-–—._ ")]


def in_rows(cells: Iterable[Cell]) -> list[Row]:
    rows: dict[int, Row] = {}
    for cell in cells:
        rows.setdefault(cell.row, []).append(cell)
    return list(rows.values())


def in_columns(cells: Iterable[Cell]) -> dict[int, list[Cell]]:
    """From left to right."""
    columns: dict[int, list[Cell]] = {}
    for cell in cells:
        columns.setdefault(cell.column, []).append(cell)
    return dict(sorted(columns.items()))


def is_set_off(row: Row, below: Row) -> bool:
    """Whether an empty row lies between the two."""
    return below[0].row > max(cell.row + cell.height for cell in row)


def without_comments(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """A line that starts with # is a comment, unless other lines use its first cell as a name."""
    names = {cell.text.casefold() for row in rows if row[0].text[0] != "#" for cell in row}
    kept: list[Row] = []
    for row in rows:
        first = row[0].text
        if first[0] != "#" or first.casefold() in names:
            kept.append(row)
        elif re.match(r"#\w", first):
            skipped(sheet, row, "a comment", warning=True)
    if not kept:
        raise sheet.error("is empty, apart from comments. Check that it was saved.")
    return kept


def below_title(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """A lone first cell is a title if it is merged, or set off by an empty line, as no other is."""
    if len(rows) < 3 or len(rows[0]) > 1:
        return rows
    if rows[0][0].width > rows[1][0].width or (
        is_set_off(*rows[:2]) and not is_set_off(*rows[1:3])
    ):
        skipped(sheet, rows[0])
        return rows[1:]
    return rows


def skipped(sheet: Sheet, row: Row, kind: str = "a heading", warning: bool = False) -> None:
    text = f"{sheet.path.name}: skipped line {row[0].line}, `{shown(row)}`, as {kind}."
    note(text, warning=warning)


def shown(row: Row) -> str:
    return shortened(", ".join(cell.text for cell in row), 60)
