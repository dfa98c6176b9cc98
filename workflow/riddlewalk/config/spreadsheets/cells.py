"""The filled cells of a spreadsheet or a text file, with their addresses."""

import re
from bisect import bisect
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from riddlewalk.config.values import items, tidy
from riddlewalk.errors import RiddlewalkError, note
from riddlewalk.wording import as_typed, listed, shortened

LONGEST_NAME = 60
MOST_COVERED = 1_000_000  # cells under all of a sheet's merged or ignored ranges
STRUCK = "is struck through"
COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]$)")


class Cell(NamedTuple):
    """A cell, or a range of merged cells. Rows and columns count from 0, and skip hidden ones."""

    row: int
    column: int
    text: str
    height: int = 1
    width: int = 1
    true_place: tuple[int, int] | None = None  # its row and column when hidden ones are counted
    doubt: str = ""  # why its text may not be meant, such as STRUCK

    @property
    def place(self) -> tuple[int, int]:
        """Its row and column in the file."""
        return self.true_place or (self.row, self.column)

    @property
    def folded(self) -> str:
        """Its text in the form in which names are compared, which ignores case."""
        return self.text.casefold()

    @property
    def address(self) -> str:
        """The address that a spreadsheet shows, such as C3."""
        letters, rest = "", self.place[1] + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.place[0] + 1}"

    @property
    def span(self) -> str:
        """Its address, or its range if it is merged: C3 or C3:D4."""
        last = Cell(self.place[0] + self.height - 1, self.place[1] + self.width - 1, "").address
        return last if last == self.address else f"{self.address}:{last}"

    @property
    def covered(self) -> Iterable[tuple[int, int]]:
        return product(
            range(self.row, self.row + self.height), range(self.column, self.column + self.width)
        )

    @property
    def is_bracketed(self) -> bool:
        """Whether all its text is in one pair of brackets, as `(absent)` and `[Door]` are."""
        return bool(re.fullmatch(r"\(([^()]|\([^()]*\))*\)|\[[^\[\]]*\]", self.text))

    @property
    def is_blank(self) -> bool:
        """Whether it counts as empty, because it holds only a dash or a Markdown fence."""
        return bool(re.fullmatch(r"[-–—._ ]+|(```+|~~~+) ?\w*", self.text))

    def __str__(self) -> str:
        return f"`{shortened(self.text, 40)}` in cell {self.address}"


Row = list[Cell]


class Sheet(NamedTuple):
    path: Path
    rows: list[Row]  # only those with something in them
    bare_lines: set[int]  # the lines of a text file without commas, semicolons or tabs, from 0
    blanks: list[Cell]  # filled cells that count as empty: dashes, comments and ignored ones
    hidden: list[Cell]  # filled cells in hidden rows and columns

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    def line_of(self, row: Row) -> str:
        return f"{self.path}, line {row[0].place[0] + 1}"

    def error(self, problem: str, row: Row | None = None) -> RiddlewalkError:
        return RiddlewalkError(f"{self.line_of(row) if row else self.path}: {problem}")

    def without_comments(self) -> "Sheet":
        """Drop each line that starts with #, unless other lines use its first cell as a name.

        A lone # heads a column of numbers, and `#REF!` is a broken formula. Neither is a comment.
        """
        rows = [row[1:] if row[0].text == "#" and len(row) > 1 else row for row in self.rows]
        names = {cell.folded for row in rows if not COMMENT.match(row[0].text) for cell in row}
        if kept := [row for row in rows if row[0].folded in names]:
            comments = [row[0] for row in rows if row[0].folded not in names]
            return self._replace(rows=kept, blanks=self.blanks + comments)
        raise self.error("is empty, apart from comments. Check that it was saved.")

    def note_skipped(self, used: Iterable[Row]) -> None:
        """Say in one line which cells were not used. Their text may be private, and is left out."""
        places = {cell.place for row in used for cell in row}
        unused = (cell for cell in sorted(self.cells + self.blanks) if cell.place not in places)
        skipped = list(dict.fromkeys(cell.address for cell in unused))
        if self.hidden:
            skipped.append(f"what is hidden ({listed([cell.address for cell in self.hidden], 4)})")
        if skipped:
            note(f"{self.path.name}: skipped {listed(skipped, 20)}.", warning=False)


def block(addresses: str) -> Cell:
    """Return an empty cell that covers `C3` or `C3:D4`."""
    corners = []
    for corner in addresses.upper().split(":", 1):
        if not (found := re.fullmatch(r"([A-Z]{1,6})([1-9]\d{0,7})", corner.strip())):
            raise ValueError("Write a cell as C3, and a range of cells as C3:D4")
        column = sum((ord(c) - ord("A") + 1) * 26**n for n, c in enumerate(found[1][::-1]))
        corners.append((int(found[2]) - 1, column - 1))
    rows, columns = zip(*corners, strict=True)
    top, left = min(rows), min(columns)
    return Cell(top, left, "", max(rows) - top + 1, max(columns) - left + 1)


def covered_by(ranges: Iterable[str]) -> dict[tuple[int, int], Cell]:
    """Map each row and column that lies in one of the ranges to that range."""
    blocks = list(map(block, ranges))
    if sum(each.height * each.width for each in blocks) > MOST_COVERED:
        raise ValueError(f"Use ranges of no more than {MOST_COVERED:,} cells in all")
    return {place: each for each in blocks for place in each.covered}


def parse_ranges(value: Any) -> tuple[str, ...]:
    """Parse a setting such as `A1,H2:H9`."""
    ranges = tuple(as_typed(each).upper() for each in items(value) if each != "")
    covered_by(ranges)  # which refuses anything but cells and ranges
    return ranges


def merged(cells: Iterable[Cell], ranges: Iterable[str]) -> list[Cell]:
    """Merge ranges as a spreadsheet does: each shows its top left cell, and hides the others."""
    over = covered_by(ranges)
    pairs = ((cell, over.get(cell.place, cell)) for cell in cells)
    return [each._replace(text=cell.text) for cell, each in pairs if each.place == cell.place]


def tidied(cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells that have any text, with that text tidied."""
    tidy_cells = (cell._replace(text=tidy(cell.text[:1000])) for cell in cells)
    return [cell for cell in tidy_cells if cell.text]


def in_rows(cells: Iterable[Cell]) -> list[Row]:
    rows: dict[int, Row] = {}
    for cell in cells:
        rows.setdefault(cell.row, []).append(cell)
    return list(rows.values())


def in_columns(cells: Iterable[Cell]) -> dict[int, list[Cell]]:
    """Group cells by their column, from left to right."""
    columns: dict[int, list[Cell]] = {}
    for cell in cells:
        columns.setdefault(cell.column, []).append(cell)
    return dict(sorted(columns.items()))


def in_blocks(cells: list[Cell], axis: int = 0) -> list[list[Cell]]:
    """Split the cells at each empty row, or at each empty column if `axis` is 1."""
    filled = {place[axis] for cell in cells for place in cell.covered}
    starts = sorted(line for line in filled if line - 1 not in filled)
    blocks: list[list[Cell]] = [[] for _ in starts]
    for cell in cells:
        blocks[bisect(starts, (cell.row, cell.column)[axis]) - 1].append(cell)
    return blocks


def shown(row: Row) -> str:
    return shortened(", ".join(cell.text for cell in row), 60)
