"""Who sits where, on its way from what was given to a Room and a Classroom."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

from riddlewalk.config.spreadsheets.cells import LONGEST_NAME, Cell, in_rows
from riddlewalk.config.spreadsheets.files import remembered
from riddlewalk.games.hot_potato.class_files import roles
from riddlewalk.games.hot_potato.class_files.cell_text import FURNITURE
from riddlewalk.games.hot_potato.classroom import Classroom, Label, told_apart
from riddlewalk.games.hot_potato.rules import Pairs, grid_shape
from riddlewalk.wording import listed, shortened

MOST_LABELS = 1000
MOST_COVERED = 100_000  # cells under all the desks, when some are merged


def in_order(links: Iterable[tuple[int, int]]) -> Pairs:
    """Return each link once, from its lower seat, and sorted."""
    return tuple(sorted({(min(link), max(link)) for link in links}))


@dataclass(frozen=True)
class Seating:
    """A class in its room.

    As it is given, a plan has only cells, and a network has only links and names. `Seating.of`
    puts either in the order of the seats, from the teacher's.
    """

    links: str | Pairs = ()  # as a Room takes them. Empty for a plan that is not linked yet
    names: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()  # of a plan. One in square brackets, such as [Door], is a label
    students: int = 0  # 0 while nothing has fixed the size of the class
    absent: tuple[str, ...] = ()
    source: str = ""  # for messages: the file, or the key and its value

    @classmethod
    def network(cls, pairs: Sequence[Sequence[str]]) -> Self:
        """Link pairs of names. A name is one person in any case, and keeps its first spelling."""
        people: dict[str, tuple[int, str]] = {}
        for name in (name for pair in pairs for name in pair):
            people.setdefault(name.casefold(), (len(people), name))
        links = ((people[a.casefold()][0], people[b.casefold()][0]) for a, b in pairs)
        return cls(tuple(links), tuple(name for _, name in people.values()))

    @classmethod
    def of(cls, given: str | Pairs | Self, teacher: str, source: str) -> Self:
        """Seat a room as it was given. A ValueError says what is wrong with it."""
        if isinstance(given, str):
            rows, columns = grid_shape(given) or (1, 1)
            return cls(given, students=rows * columns - 1, source=source)
        if isinstance(given, tuple):
            if given[0][0] > 0:
                fix = "Number the seats from 0, or set `teacher` to the teacher's number"
                raise ValueError(f"leaves out the teacher, who has seat 0. {fix}")
            return cls(given, students=max(map(max, given)), source=source)
        given._check()
        if given.cells and given.links:  # from a table's recipe, which has its names in `names`
            return replace(given, students=len(given.desks) - 1, source=source)
        names = roles.with_plain_teacher(given.names or [d.text for d in given.desks], teacher)
        return replace(given, names=names, source=source)._only(roles.seat_order(names, teacher))

    def _check(self) -> None:
        if loops := [self.names[a] for a, b in self.pairs if a == b]:
            raise ValueError(f"links `{loops[0]}` to itself. Remove that link")
        if long := [desk for desk in self.desks if len(desk.text) > LONGEST_NAME]:
            raise ValueError(f"{long[0]} is too long. A name has 1 to {LONGEST_NAME} characters")
        if len(self.labels) > MOST_LABELS:
            raise ValueError(f"has too many labels in square brackets. Use up to {MOST_LABELS:,}")
        if sum(desk.height * desk.width for desk in self.desks) > MOST_COVERED:
            raise ValueError(f"its merged desks are too large. Use up to {MOST_COVERED:,} cells")

    def _only(self, seats: Sequence[int]) -> Self:
        """Return the class with just these seats, numbered anew in this order."""
        number = {seat: index for index, seat in enumerate(seats)}
        kept = ((number[a], number[b]) for a, b in self.pairs if a in number and b in number)
        links = self.links if isinstance(self.links, str) else in_order(kept)
        names = tuple(self.names[seat] for seat in seats)
        cells = (*(self.desks[seat] for seat in seats if self.cells), *self.labels)
        return replace(self, links=links, names=names, cells=cells, students=len(seats) - 1)

    @cached_property
    def desks(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if not cell.is_bracketed)

    @property
    def labels(self) -> tuple[Cell, ...]:
        bracketed = (cell for cell in self.cells if cell.is_bracketed)
        return tuple(cell for cell in bracketed if cell.text[0] == "[" and cell.text.strip("[ ]"))

    @property
    def pairs(self) -> Pairs:
        return () if isinstance(self.links, str) else self.links

    @property
    def is_grid(self) -> bool:
        """Whether it is a grid of at least two rows and two columns, and so has diagonals."""
        return min(grid_shape(self.links) or [1]) > 1

    @cached_property
    def seats_by_name(self) -> dict[str, list[int]]:
        """Map each case-folded name and printed name to its seats. Namesakes share a name."""
        seats: dict[str, list[int]] = {}
        for seat, names in enumerate(zip(self.names, told_apart(self.names), strict=True)):
            for name in dict.fromkeys(names):
                seats.setdefault(name.casefold(), []).append(seat)
        return seats

    def seat_of(self, name: str) -> int:
        """Return the seat of a name. A ValueError offers the names that may have been meant."""
        if len(seats := self.seats_by_name.get(name.casefold(), [])) == 1:
            return seats[0]
        printed = told_apart(self.names)
        if seats:
            choices = listed([f"`{printed[seat]}`" for seat in seats], 6, "or")
            raise ValueError(f"{len(seats):,} students are called `{name}`. Write {choices}")
        known = {each.casefold(): each for each in printed[1:]}
        # A part of a name is nearer than any misspelling.
        near = [each for each in known if name.casefold() in each.replace(",", " ").split()]
        near = near or get_close_matches(name.casefold(), known, n=3, cutoff=0)
        nearest = "The nearest name is" if len(near) == 1 else "The nearest names are"
        choices = listed([f"`{known[each]}`" for each in near], 5)
        raise ValueError(f"Nobody in this class is called `{name}`. {nearest} {choices}")

    def without_brackets(self, teacher: str) -> Self:
        """Return a plan or a network as given, without furniture or text in round brackets."""
        if self.links:
            return replace(self, names=roles.linked_names(self.names, teacher))
        cells = roles.present(self.cells, teacher)
        kept = (c for c in cells if c.text == teacher or not FURNITURE.fullmatch(c.text))
        return replace(self, cells=tuple(kept))

    def without(self, absent: Sequence[str]) -> Self:
        """Leave out students. A plan or a grid keeps their desks, and any other room closes up.

        A ValueError says why they cannot be left out.
        """
        if not self.names:
            fix = "Give `names` or a plan, or lower `students`"
            raise ValueError(f"these seats have no names, so nobody is called `{absent[0]}`. {fix}")
        if 0 in (gone := set(map(self.seat_of, absent))):
            fix = "To have someone else start, set `teacher`"
            raise ValueError(f"`{self.names[0]}` starts with the potato, so must be there. {fix}")
        if len(gone) == self.students:
            raise ValueError("leaves no student to play. Remove a name from it")
        seats, cells = range(len(self.names)), self.cells
        if shape := grid_shape(self.links):
            cells = tuple(Cell(*divmod(seat, shape[1]), self.names[seat]) for seat in seats)
        links, names = () if cells else self.links, roles.keeping_letters(self.names, gone)
        away = tuple(names[seat] for seat in sorted(gone))
        whole = replace(self, links=links, names=names, cells=cells, absent=away)
        return whole._only([seat for seat in seats if seat not in gone])

    def linked(self, reach: int | None, diagonals: bool) -> Self:
        """Give a plan its links. One that came with links keeps them, unless `reach` is set."""
        if not self.cells or (self.links and reach is None):
            return self
        from riddlewalk.games.hot_potato.class_files.desk_neighbours import link  # needs numpy

        plan = self._in_corner()
        return replace(plan, links=remembered(link, plan.desks, reach, diagonals))

    def _in_corner(self) -> Self:
        """Return the plan, moved to start in the first row and the first column."""
        cells = self.desks + self.labels
        top, left = min(cell.row for cell in cells), min(cell.column for cell in cells)
        moved = (Cell(c.row - top, c.column - left, c.text, c.height, c.width) for c in cells)
        return replace(self, cells=tuple(moved))

    def as_typed(self) -> Any:
        """Return a room as one might type it: its links, or else its plan.

        A plan is written in rows, or cell by cell if the rows would be mostly empty.
        """
        if self.links or not self.desks:
            return [[self.names[n] if self.names else n for n in pair] for pair in self.pairs]
        cells = sorted(self._in_corner().cells)
        setting: dict[str, Any] = {"cells": {cell.address: cell.text for cell in cells}}
        lengths = {row[0].row: row[-1].column + 1 for row in in_rows(cells)}
        if sum(lengths.values()) + cells[-1].row <= 4 * len(cells) + 100:
            rows = [[""] * lengths.get(row, 0) for row in range(cells[-1].row + 1)]
            for cell in cells:
                rows[cell.row][cell.column] = cell.text
            setting = {"rows": rows}
        ranges = [cell.span for cell in cells if cell.height * cell.width > 1]
        return setting | {"merged": ranges} if ranges else setting

    def classroom(self, tallies: tuple[int, ...]) -> Classroom:
        places = tuple((desk.row, desk.column) for desk in self.desks)
        sizes = ((seat, desk.height, desk.width) for seat, desk in enumerate(self.desks))
        merged = tuple(size for size in sizes if size[1:] != (1, 1))
        labels = [
            Label(shortened(c.text[1:-1].strip(), LONGEST_NAME), c.row, c.column, c.height, c.width)
            for c in self.labels
        ]
        return Classroom(self.names, places, tallies, merged, tuple(labels))
